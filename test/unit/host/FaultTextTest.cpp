#include "host/gpu/FaultText.h"

#include <gtest/gtest.h>

namespace mpi2gpu::host {
namespace {

/// Two blocks of two warps, with a rank in the first lane of each.
std::string describe(std::string_view Explanation) {
  Grid Threads{2, 64, {}, 32};
  Threads.Place.RanksPerWarp = 1;
  Threads.Place.RanksPerBlock = 2;
  return describeFault(Explanation, Threads);
}

TEST(FaultText, BlamesOneRankAndNamesTheOthers) {
  EXPECT_EQ(describe("E: block 1, thread 32: race with block 0, thread 32"),
            "rank 3: E: race with rank 1");
}

TEST(FaultText, BlamesNobodyForADeadlock) {
  EXPECT_EQ(describe("E: deadlock\n  block 1, thread 0 polls"),
            "E: deadlock\n  rank 2 polls");
}

TEST(FaultText, KeepsAThreadThatIsNoRank) {
  EXPECT_EQ(describe("E: block 0, thread 5: trap"),
            "E: block 0, thread 5: trap");
}

TEST(FaultText, RecommendsTheSimulatorIfNoThreadIsNamed) {
  EXPECT_EQ(describe("E: block size"),
            "the GPU stopped: E: block size; run with --device sim to learn "
            "the rank and the cause");
}

} // namespace
} // namespace mpi2gpu::host
