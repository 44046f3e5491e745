// The kernel whose threads are ranks, couriers and copiers, and what the link
// step's passes call. All three are in one grid, because nothing promises that
// two kernels run at the same time.

#include "abi/Cells.h"
#include "abi/Program.h"
#include "platform/Host.h"
#include "platform/Job.h"
#include "platform/Observation.h"
#include "platform/Waiting.h"
#include "platform/gpu/Copier.h"

using namespace mpi2gpu;
using namespace mpi2gpu::platform;

MPI2GPU_CONSTANT_BANK abi::Launch __mpi2gpu_gpu_launch;

/// The ranks end first, then the couriers, and then the copiers that both use.
MPI2GPU_SHARED static Atomic<uint32_t> SlotsEnded, AreRanksOver, AreSlotsOver;

void target::stop() {
  uint32_t Ended = SlotsEnded.fetchAdd(1, AcquireRelease) + 1;
  if (Ended == launch().DeviceRankCount)
    AreRanksOver.store(1, Release);
  if (Ended == launch().DeviceRankCount + launch().RouteCount)
    AreSlotsOver.store(1, Release);
  leaveRollCall(AreRanksOver);
  __nvvm_exit();
}

[[gnu::noinline]] static bool step(uint32_t Route) {
  return __mpi2gpu_courier_step(Route);
}

static char *fromGlobals(int64_t Offset) {
  // The casts tell the back end that this is global memory.
  auto *All = (__attribute__((address_space(1))) char *)launch().Globals;
  return (char *)(All + Offset);
}

extern "C" {

abi::StackState __mpi2gpu_stack;

/// The link step inlines these two wherever a rank's globals are used.
char *__mpi2gpu_rank_globals() {
  return fromGlobals(target::slot() * launch().GlobalsStride);
}
char *__mpi2gpu_rank_cells() {
  return fromGlobals(abi::cells::offsetOf(target::slot()));
}

/// Needs no rank stack, and little of the hardware's.
[[noreturn, gnu::noinline]] void __mpi2gpu_stack_overflow() {
  callHost(abi::HostCall::StackOverflow, nullptr, 0, nullptr, 0);
  target::stop();
}

[[gnu::noinline, noreturn]] void __mpi2gpu_run_rank() { startRank(); }

[[gnu::noinline, noreturn]] void __mpi2gpu_serve_route(uint32_t Route) {
  initializeGlobals();
  for (bool IsOver = false; !IsOver;) {
    waitForOthers([&] {
      bool IsLastLook = AreRanksOver.load(Acquire);
      bool HasWorked = step(Route);
      IsOver = IsLastLook && !HasWorked;
      return HasWorked || IsOver;
    });
  }
  target::stop();
}

[[clang::nvptx_kernel]] void __mpi2gpu_kernel() {
  const abi::GpuLaunch &Gpu = launch().Gpu;
  uint32_t Service = target::serviceWarp();
  if (target::isRankBlock()) {
    if (target::lane() >= Gpu.Place.RanksPerWarp ||
        target::rankInBlock() >= Gpu.Place.RanksPerBlock ||
        target::slot() >= launch().DeviceRankCount)
      return;
  } else if (Service >= launch().RouteCount) {
    if (Service - launch().RouteCount < Gpu.Place.Copiers)
      __mpi2gpu_serve_errands(AreSlotsOver);
    return;
  } else if (target::lane() != 0) {
    return;
  } else if (Service == 0) {
    Atomic<uint32_t, Scope::System>::at(Gpu.HasStarted).store(1, Release);
  }

  char Here;
  auto HardwareFloor = reinterpret_cast<uintptr_t>(&Here) - Gpu.RecursionLimit;
  char *Floor = Gpu.Stacks + target::slot() * Gpu.StackSize;
  __mpi2gpu_stack = {Floor + Gpu.StackSize, Floor, Floor, HardwareFloor,
                     HardwareFloor};
  if (target::isRankBlock())
    __mpi2gpu_run_rank();
  __mpi2gpu_serve_route(Service);
}
}

static uintptr_t hardwareTop() {
  return __mpi2gpu_stack.HardwareFloor + launch().Gpu.RecursionLimit;
}

void observation::watchStack() {
  __mpi2gpu_stack.Bottom = __mpi2gpu_stack.Top;
  __mpi2gpu_stack.HardwareBottom = hardwareTop();
}

abi::StackPeaks observation::stackPeaks() {
  const abi::StackState &Stack = __mpi2gpu_stack;
  return {launch().Gpu.StackSize - (Stack.Bottom - Stack.Floor),
          hardwareTop() - Stack.HardwareBottom};
}
