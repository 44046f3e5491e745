#include "support/System.h"

#include "platform/Heap.h"
#include "platform/Host.h"
#include "platform/Platform.h"
#include "platform/Report.h"

int errno;

namespace mpi2gpu::libc {

int unsupported(const char *Function) {
  platform::warn("%s cannot work in a rank, and fails with ENOSYS", Function);
  return fail(ENOSYS);
}

[[gnu::noinline]] int64_t callUntilServed(LibcCall Call,
                                          const abi::Bytes *Parts,
                                          size_t PartCount, Buffer Reply) {
  constexpr uint64_t LongestPause = 10'000'000;
  for (uint64_t Pause = 20'000;; Pause = smaller(2 * Pause, LongestPause)) {
    abi::HostReply Answer =
        platform::callHost(static_cast<abi::HostCall>(Call), Parts, PartCount,
                           Reply.Data, Reply.Capacity);
    if (Answer.Error != abi::NotYet)
      return Answer.Error ? fail(Answer.Error) : Answer.Value;
    platform::sleepFor(Pause);
  }
}

[[gnu::noinline]] int64_t callSystem(const SystemCall &Asked) {
  const abi::Bytes Parts[] = {platform::bytesOf(Asked.Numbers), Asked.Data[0],
                              Asked.Data[1], Asked.Data[2]};
  return callUntilServed(Asked.Call, Parts, sizeof Parts / sizeof *Parts,
                         Asked.Reply);
}

[[gnu::noinline]] char *intern(const char *Text) {
  struct Entry {
    Entry *Next;
    char *text() { return reinterpret_cast<char *>(this + 1); }
  };
  static Entry *Known;

  for (Entry *Each = Known; Each; Each = Each->Next)
    if (__builtin_strcmp(Each->text(), Text) == 0)
      return Each->text();
  size_t Size = __builtin_strlen(Text) + 1;
  auto *Added = static_cast<Entry *>(platform::allocate(sizeof(Entry) + Size));
  if (!Added)
    return const_cast<char *>("(out of memory)");
  Added->Next = Known;
  Known = Added;
  return static_cast<char *>(__builtin_memcpy(Added->text(), Text, Size));
}

} // namespace mpi2gpu::libc
