#include "core/Memory.h"

#include "core/Progress.h"
#include "platform/Report.h"

namespace mpi2gpu::core {

[[noreturn, gnu::noinline, gnu::cold]] static void abortForRoom(size_t Size) {
  platform::abortJob(1,
                     "%s: the heap has no room for %zu more bytes; make it "
                     "larger with --heap-size",
                     CurrentCall, Size);
}

[[gnu::noinline]] void *allocateOrAbort(size_t Size, size_t Alignment) {
  void *Block = platform::allocate(max<size_t>(Size, 1), Alignment);
  if (!Block)
    abortForRoom(Size);
  return Block;
}

[[gnu::noinline]] void *enlarge(void *Block, size_t Size, size_t NewSize) {
  void *Larger = allocateOrAbort(NewSize);
  platform::copy(Larger, Block, Size);
  platform::release(Block);
  return Larger;
}

} // namespace mpi2gpu::core
