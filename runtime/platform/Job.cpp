#include "platform/Job.h"

#include "abi/Program.h"
#include "platform/CallSite.h"
#include "platform/Host.h"
#include "platform/Observation.h"
#include "platform/Platform.h"
#include "platform/Report.h"

/// Written by the link step.
extern "C" const mpi2gpu::abi::GlobalsImage __mpi2gpu_globals_image;

const char *__mpi2gpu_call_site;

namespace mpi2gpu::platform {

static Membership *Joined;
static bool HasLeft;

static char *ownGlobals() {
  return launch().Globals + target::slot() * launch().GlobalsStride;
}

void initializeGlobals() {
  char *Globals = ownGlobals();
  const abi::GlobalsImage &Image = __mpi2gpu_globals_image;
  __builtin_memcpy(Globals, Image.Data, Image.Size);
  for (uint64_t Index = 0; Index < Image.RelocationCount; ++Index) {
    abi::Relocation Relocation = Image.Relocations[Index];
    char *Address = Globals + Relocation.Target;
    __builtin_memcpy(Globals + Relocation.Place, &Address, sizeof Address);
  }
}

/// Programs write to their arguments, so each rank gets a copy.
static char **copyArguments(char *Room) {
  uint32_t Count = launch().ArgumentCount;
  auto **Arguments = reinterpret_cast<char **>(Room);
  auto *Text = reinterpret_cast<char *>(Arguments + Count + 1);
  const char *From = launch().Arguments;
  for (uint32_t Index = 0; Index < Count; ++Index) {
    Arguments[Index] = Text;
    do
      *Text++ = *From;
    while (*From++);
  }
  return Arguments;
}

void startRank() {
  const abi::Launch &Launch = launch();
  initializeGlobals();
  char **Arguments = copyArguments(ownGlobals() + Launch.ArgumentsOffset);
  if (observation::isOn())
    observation::beginRank();
  // The optimiser cannot tell that the lines above wrote the globals, and would
  // move the program's first accesses ahead of them.
  [[clang::noinline]] __mpi2gpu_start_main(Launch.ArgumentCount, Arguments,
                                           Launch.Environment);
}

void joinJob(Membership &Library) {
  Library.Next = Joined;
  Joined = &Library;
}

void leaveJob(Membership &Library) {
  Membership **Link = &Joined;
  while (*Link != &Library)
    Link = &(*Link)->Next;
  *Link = Library.Next;
  HasLeft = true;
}

void exitRank(int Status) {
  Status &= 0xff;
  if (Joined)
    abortJob(Status ? Status : 1, "left with status %d before calling %s",
             Status, Joined->LeavingCall);
  if (observation::isOn())
    observation::endRank();
  if (Status != 0) {
    // A rank that fails before it joins would leave the others waiting.
    abi::Ending Ending{Status, /*EndsJob=*/!HasLeft};
    callHost(abi::HostCall::EndRank, {bytesOf(Ending)});
  }
  target::stop();
}

} // namespace mpi2gpu::platform
