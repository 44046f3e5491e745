#include "host/gpu/MemoryPlan.h"

#include "host/Arithmetic.h"
#include "host/LargestBlock.h"
#include "host/Text.h"

#include <algorithm>

namespace mpi2gpu::host {

/// What a process gets on Linux.
static constexpr uint64_t NativeStack = 8 * MiB;

/// Half is for loading the program, and half for launching it.
static uint64_t driversShare(uint64_t FreeBytes) { return FreeBytes / 32; }

HardwareStackPlan planHardwareStack(abi::StackNeeds Needs, uint64_t KnownBytes,
                                    const JobOptions &Options, GpuShape Gpu,
                                    uint64_t FreeBytes) {
  constexpr uint64_t Largest = 508 * KiB;
  // The driver cannot see through every indirect call, so our estimate counts.
  uint64_t Chain = roundUp(std::max(KnownBytes, Needs.HardwareStack) + KiB, 16);
  uint64_t Margin = Needs.Recursive ? Chain : 0;
  if (Chain + Margin > Largest)
    throw LaunchError("the program needs ", Size{Chain + Margin},
                      " of a GPU thread's stack, which has at most 512 KiB; "
                      "pass large structures by pointer");
  if (!Needs.Recursive)
    return {Chain, Chain};

  // The driver reserves this for every thread that the GPU could hold.
  uint64_t Affordable = FreeBytes / (Options.StackSize ? 2 : 8) / Gpu.threads();
  uint64_t Recursion = std::min({Options.StackSize.value_or(NativeStack),
                                 Affordable, Largest - Chain - Margin});
  uint64_t Limit = Chain + Recursion / 16 * 16;
  return {Limit + Margin, Limit};
}

MemoryPlan planMemory(uint32_t Ranks, uint64_t GlobalsStride,
                      abi::StackNeeds Needs, const JobOptions &Options,
                      uint64_t FreeBytes, uint32_t Couriers) {
  uint32_t Slots = Ranks + Couriers;
  uint64_t Stack = Needs.RankStack;
  if (Needs.Recursive || Needs.Dynamic)
    Stack += std::min(FreeBytes / 8 / Slots, NativeStack);
  Stack = roundUp(std::max<uint64_t>(Options.StackSize.value_or(Stack), 1), 64);

  uint64_t Usable = FreeBytes - driversShare(FreeBytes);
  uint64_t Fixed = totalFor(Slots, GlobalsStride) + totalFor(Slots, Stack);
  uint64_t Heap = Options.HeapSize.value_or(4 * KiB);
  uint64_t Arena = roundUp(totalFor(Ranks, Heap), 4 * KiB);
  if (Fixed + Arena > Usable)
    throw LaunchError(Ranks, " ranks do not fit in the GPU's ", Size{Usable},
                      " of free memory: each takes ", Size{GlobalsStride},
                      " of globals, ", Size{Stack}, " of stack and ",
                      Size{Heap}, " of heap; run at most ",
                      Usable / (GlobalsStride + Stack + Heap),
                      ", or lower --stack-size or --heap-size", largestBlock());
  if (!Options.HeapSize)
    Arena = (Usable - Fixed) / (4 * KiB) * (4 * KiB);
  return {Stack, Arena};
}

uint64_t freeAfterLoading(uint64_t PlannedBytes, uint64_t FreeBytes) {
  return std::min(PlannedBytes, FreeBytes + driversShare(FreeBytes) / 2);
}

} // namespace mpi2gpu::host
