// The kernel whose threads are ranks, and what the link step's passes call.

#include "abi/Program.h"
#include "platform/Host.h"
#include "platform/Job.h"
#include "platform/Platform.h"

using namespace mpi2gpu;
using namespace mpi2gpu::platform;

MPI2GPU_CONSTANT_BANK abi::Launch __mpi2gpu_gpu_launch;

extern "C" {

abi::StackState __mpi2gpu_stack;

/// The link step inlines this wherever a rank's globals are used.
char *__mpi2gpu_rank_globals() {
  // The casts tell the back end that this is global memory.
  auto *All = (__attribute__((address_space(1))) char *)launch().Globals;
  return (char *)(All + target::slot() * launch().GlobalsStride);
}

/// Needs no rank stack, and little of the hardware's.
[[noreturn, gnu::noinline]] void __mpi2gpu_stack_overflow() {
  callHost(abi::HostCall::StackOverflow, nullptr, 0, nullptr, 0);
  target::stop();
}

[[gnu::noinline, noreturn]] static void runRank() { startRank(); }

[[clang::nvptx_kernel]] void __mpi2gpu_kernel() {
  const abi::GpuLaunch &Gpu = launch().Gpu;
  if (target::lane() >= Gpu.Place.RanksPerWarp ||
      target::rankInBlock() >= Gpu.Place.RanksPerBlock ||
      target::slot() >= launch().DeviceRankCount)
    return;

  char Here;
  auto HardwareTop = reinterpret_cast<uintptr_t>(&Here);
  char *Bottom = Gpu.Stacks + target::slot() * Gpu.StackSize;
  __mpi2gpu_stack = {Bottom + Gpu.StackSize, Bottom,
                     HardwareTop - Gpu.RecursionLimit};
  runRank();
}
}
