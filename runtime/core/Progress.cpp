#include "core/Progress.h"

#include "platform/CallSite.h"

namespace mpi2gpu::core {

const char *CurrentCall;
void (*BackgroundWork)();
void (*DescribeWait)(abi::Position &At);

[[gnu::noinline]] void awaitValueSlowly(const Atomic<uint32_t> &Word,
                                        uint32_t Value) {
  await([&] { return Word.load(Acquire) == Value; });
}

void poll() {
  platform::notePoll();
  platform::yield();
  if (BackgroundWork)
    BackgroundWork();
}

} // namespace mpi2gpu::core

using namespace mpi2gpu;

void __mpi2gpu_locate_rank(abi::Whereabouts &Found) {
  Found.Call = core::CurrentCall;
  Found.Site = platform::callSite();
  if (Found.At.Is == abi::Position::State::Waiting && core::DescribeWait)
    core::DescribeWait(Found.At);
}
