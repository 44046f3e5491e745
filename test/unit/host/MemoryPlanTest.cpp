#include "host/gpu/MemoryPlan.h"
#include "host/Arithmetic.h"
#include "host/Text.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::host;

static constexpr GpuShape H100{132, 2048, 65536, 32};
static constexpr uint64_t Free = 78 * GiB;

TEST(MemoryPlan, ABoundedStackGetsWhatItNeedsAndTheHeapTheRest) {
  MemoryPlan Plan = planMemory(100000, KiB, {.RankStack = 640}, {}, Free);
  EXPECT_EQ(Plan.StackSize, 640U);
  EXPECT_GT(Plan.ArenaSize, 75 * GiB);
  EXPECT_LT(Plan.ArenaSize + 100000 * (KiB + 640), Free);
}

TEST(MemoryPlan, AnUnboundedStackGetsWhatTheRankCountAllows) {
  mpi2gpu::abi::StackNeeds Needs{.Dynamic = true};
  EXPECT_EQ(planMemory(4, KiB, Needs, {}, Free).StackSize, 8 * MiB);
  EXPECT_EQ(planMemory(65536, KiB, Needs, {}, Free).StackSize, 156 * KiB);
}

TEST(MemoryPlan, RefusesSizesThatDoNotFit) {
  EXPECT_THROW(planMemory(100000, MiB, {}, {}, Free), LaunchError);
  EXPECT_THROW(planMemory(1 << 20, KiB, {}, {.HeapSize = 1ULL << 50}, Free),
               LaunchError);
  EXPECT_THROW(planHardwareStack({}, 600000, {}, H100, Free), LaunchError);
}

TEST(MemoryPlan, RecursionLeavesRoomForTheCallsBelowItsLastCheck) {
  mpi2gpu::abi::StackNeeds Needs{.HardwareStack = 3 * KiB, .Recursive = true};
  HardwareStackPlan Plan = planHardwareStack(Needs, 0, {}, H100, Free);
  EXPECT_GE(Plan.Size - Plan.RecursionLimit, Needs.HardwareStack);
  EXPECT_GT(Plan.RecursionLimit, 32 * KiB);
  EXPECT_LT(Plan.Size * H100.threads(), Free / 6);
}
