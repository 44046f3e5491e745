#include "platform/Heap.h"
#include "platform/Platform.h"
#include "platform/Report.h"
#include "support/System.h"

#include <malloc.h>
#include <stdlib.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

[[gnu::noinline, gnu::cold]] static void reportNoRoom(size_t Size) {
  static bool HasWarned;
  if (!HasWarned)
    platform::warn("cannot allocate %zu bytes: the heap that all ranks share "
                   "has no room; raise rv1run's --heap-size",
                   Size);
  HasWarned = true;
  errno = ENOMEM;
}

static void *checked(void *Block, size_t Size) {
  if (!Block)
    reportNoRoom(Size);
  return Block;
}

/// A product that overflows gives a size that no heap has.
static size_t product(size_t Count, size_t Size) {
  size_t Total;
  return __builtin_mul_overflow(Count, Size, &Total) ? SIZE_MAX : Total;
}

static void *allocateAligned(size_t Alignment, size_t Size) {
  if (Alignment > SIZE_MAX / 2 + 1)
    return failNull(EINVAL);
  size_t PowerOfTwo = platform::HeapAlignment;
  while (PowerOfTwo < Alignment)
    PowerOfTwo *= 2;
  return checked(platform::allocate(Size, PowerOfTwo), Size);
}

void *malloc(size_t Size) { return checked(platform::allocate(Size), Size); }
void free(void *Block) { platform::release(Block); }

void *calloc(size_t Count, size_t Size) {
  size_t Total = product(Count, Size);
  void *Block = checked(platform::allocate(Total), Total);
  if (Block)
    platform::clear(Block, Total);
  return Block;
}

void *realloc(void *Block, size_t Size) {
  if (!Block || Size)
    return checked(platform::reallocate(Block, Size), Size);
  platform::release(Block);
  return nullptr;
}

void *reallocarray(void *Block, size_t Count, size_t Size) {
  return realloc(Block, product(Count, Size));
}

void *aligned_alloc(size_t Alignment, size_t Size) {
  return allocateAligned(Alignment, Size);
}
void *memalign(size_t Alignment, size_t Size) {
  return allocateAligned(Alignment, Size);
}
void *valloc(size_t Size) { return allocateAligned(PageSize, Size); }

int posix_memalign(void **Result, size_t Alignment, size_t Size) {
  if (Alignment < sizeof(void *) || (Alignment & (Alignment - 1)))
    return EINVAL;
  void *Block = allocateAligned(Alignment, Size);
  if (!Block)
    return ENOMEM;
  *Result = Block;
  return 0;
}

size_t malloc_usable_size(void *Block) {
  return Block ? platform::usableSize(Block) : 0;
}

/// The heap has no settings, and 0 says that this one was not taken.
int mallopt(int, int) { return 0; }
