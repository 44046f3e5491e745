#include "platform/Host.h"
#include "platform/Job.h"
#include "platform/Observation.h"
#include "platform/Platform.h"
#include "platform/Waiting.h"

using namespace mpi2gpu;

uint32_t platform::target::ThisSlot;

abi::HostReply platform::callHost(abi::HostCall Call, const abi::Bytes *Parts,
                                  size_t PartCount, void *Buffer,
                                  size_t Capacity) {
  abi::HostReply Reply;
  __mpi2gpu_cpu_call_host(Call, Parts, PartCount, Buffer, Capacity, &Reply);
  return Reply;
}

// The host sees for itself how much of a fiber's stack has been touched.
void observation::watchStack() {}
abi::StackPeaks observation::stackPeaks() { return {}; }

/// The link step inlines this wherever a rank's globals are used.
extern "C" char *__mpi2gpu_rank_globals() { return __mpi2gpu_cpu_globals; }

void __mpi2gpu_cpu_entry(uint32_t Slot) {
  platform::target::ThisSlot = Slot;
  platform::startRank();
}

bool __mpi2gpu_cpu_courier(bool First) {
  if (First) {
    platform::target::ThisSlot = platform::launch().DeviceRankCount;
    platform::initializeGlobals();
  }
  [[clang::noinline]] return __mpi2gpu_courier_step(0);
}

void __mpi2gpu_cpu_locate(abi::Whereabouts *Found) {
  __mpi2gpu_locate_rank(*Found);
}
