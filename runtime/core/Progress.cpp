#include "core/Progress.h"

namespace mpi2gpu::core {

const char *CurrentCall;
void (*BackgroundWork)();

[[gnu::noinline]] void awaitValueSlowly(const Atomic<uint32_t> &Word,
                                        uint32_t Value) {
  await([&] { return Word.load(Acquire) == Value; });
}

void poll() {
  platform::yield();
  if (BackgroundWork)
    BackgroundWork();
}

} // namespace mpi2gpu::core
