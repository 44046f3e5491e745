#include "host/gpu/FaultText.h"

#include <gtest/gtest.h>

namespace mpi2gpu::host {
namespace {

/// Each GPU has two blocks of two warps, with a rank in the first lane of each,
/// and then a block with a courier and a copier.
std::string describe(std::string_view Explanation) {
  Grid Threads{64, {.RanksPerBlock = 2, .RanksPerWarp = 1, .RankBlocks = 2}};
  Crew Crews[] = {{Threads, 0, 1}, {Threads, 4, 1}};
  return describeFault(Explanation, Crews, "the GPU");
}

TEST(FaultText, KnowsTheThreadsOfEveryGpu) {
  EXPECT_EQ(describe("GPU 1, block 1, thread 0: race with GPU 0, block 2, "
                     "thread 0 and GPU 1, block 2, thread 33"),
            "rank 6: race with a courier beside rank 0 and a copier beside "
            "rank 4");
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

TEST(FaultText, ExplainsTheDriversNameForABadAddress) {
  EXPECT_TRUE(describe("CUDA_ERROR_ILLEGAL_ADDRESS: an illegal access")
                  .starts_with("the GPU stopped: CUDA_ERROR_ILLEGAL_ADDRESS: "
                               "invalid address: an illegal access"));
}

TEST(FaultText, EndsEachBacktraceAtMain) {
  const std::string Trace = "\n    in main"
                            "\n    called from __mpi2gpu_start_main"
                            "\n    called from __mpi2gpu_kernel";
  EXPECT_EQ(describe("block 0, thread 0: E" + Trace + "\n  and" + Trace),
            "rank 0: E\n    in main\n  and\n    in main");
}

} // namespace
} // namespace mpi2gpu::host
