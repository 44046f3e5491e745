#include "host/gpu/LaunchPlan.h"
#include "host/Arithmetic.h"
#include "host/Text.h"
#include "host/gpu/Models.h"

#include <gtest/gtest.h>
#include <random>

using namespace mpi2gpu::host;

static bool fits(const LaunchPlanner &Planner, uint32_t Ranks) {
  try {
    Planner.plan(Ranks);
    return true;
  } catch (const LaunchError &) {
    return false;
  }
}

TEST(LaunchPlan, OpensAsFewGpusAsHoldTheRanks) {
  JobOptions Options;
  uint32_t Opened = 0;
  LaunchPlanner Planner{Options, {KiB, {}}, false, 8, [&](uint32_t Index) {
                          Opened = Index + 1;
                          return findGpuModel("A100");
                        }};
  std::vector<GpuPlan> Plans = Planner.plan(500000);
  EXPECT_EQ(Opened, 3U);
  ASSERT_EQ(Plans.size(), 3U);
  EXPECT_EQ(Plans[2].Ranks, (Portion{333334, 166666}));
  EXPECT_EQ(Plans[2].Couriers, 2U);
}

/// --dry-run finds the most ranks by bisection, which relies on this.
TEST(LaunchPlan, FewerRanksFitWhereMoreDo) {
  std::mt19937 Random(1);
  int Crossings = 0;
  for (int Trial = 0; Trial < 24; ++Trial) {
    GpuFacts Gpu{"", {8, 1024U + 512 * (Trial % 3), 65536, 16}, GiB};
    JobOptions Options;
    if (Random() % 3 == 0)
      Options.ThreadsPerBlock = 1 + Random() % 1024;
    if (Random() % 4 == 0)
      Options.BlocksPerDevice = 1 + Random() % 8;
    if (Random() % 3 == 0)
      Options.HeapSize = Random() % MiB + 1;
    LaunchPlanner Planner{Options,
                          {KiB, {.Recursive = Random() % 2}},
                          Random() % 2 == 0,
                          1U + Trial % 2,
                          [&](uint32_t) { return Gpu; }};
    bool WasRefused = false;
    for (uint32_t Ranks = 1; Ranks <= Planner.GpuCount * Gpu.Shape.threads();
         Ranks += 1 + Random() % 48) {
      bool Fits = fits(Planner, Ranks);
      ASSERT_FALSE(Fits && WasRefused) << "trial " << Trial << ": " << Ranks;
      Crossings += Ranks > 1 && !Fits && !WasRefused;
      WasRefused = !Fits;
    }
  }
  EXPECT_GE(Crossings, 6) << "few trials have a limit in their range";
}

TEST(LaunchPlan, LoadingChangesThePlanOnlyIfItTakesMuch) {
  EXPECT_EQ(freeAfterLoading(64 * GiB, 64 * GiB - 500 * MiB), 64 * GiB);
  EXPECT_LT(freeAfterLoading(64 * GiB, 32 * GiB), 33 * GiB);
}
