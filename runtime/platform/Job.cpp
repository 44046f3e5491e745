#include "platform/Job.h"

#include "platform/Host.h"
#include "platform/Platform.h"
#include "platform/Report.h"

namespace mpi2gpu::platform {

static const char *AwaitedCall;
static bool HasLeft;

void startRank() {
  __mpi2gpu_initialize_globals();

  // Programs write to their arguments, so each rank gets a copy.
  const abi::Launch &Launch = launch();
  auto **Arguments = static_cast<char **>(__builtin_alloca(
      (Launch.ArgumentCount + 1) * sizeof(char *) + Launch.ArgumentBytes));
  auto *Text = reinterpret_cast<char *>(Arguments + Launch.ArgumentCount + 1);
  const char *From = Launch.Arguments;
  for (uint32_t Index = 0; Index < Launch.ArgumentCount; ++Index) {
    Arguments[Index] = Text;
    do
      *Text++ = *From;
    while (*From++);
  }
  Arguments[Launch.ArgumentCount] = nullptr;
  __mpi2gpu_start_main(Launch.ArgumentCount, Arguments, Launch.Environment);
}

void joinJob(const char *LeavingCall) { AwaitedCall = LeavingCall; }

void leaveJob() {
  AwaitedCall = nullptr;
  HasLeft = true;
}

void exitRank(int Status) {
  Status &= 0xff;
  if (AwaitedCall)
    abortJob(Status ? Status : 1, "left with status %d before calling %s",
             Status, AwaitedCall);
  if (Status != 0) {
    // A rank that fails before it joins would leave the others waiting.
    abi::Ending Ending{Status, /*EndsJob=*/!HasLeft};
    callHost(abi::HostCall::EndRank, {bytesOf(Ending)});
  }
  target::stop();
}

} // namespace mpi2gpu::platform
