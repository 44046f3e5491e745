#include "host/RankRanges.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::host;

static std::string describe(const std::vector<uint32_t> &Ranks) {
  return describeRanks(Ranks);
}

TEST(RankRanges, FoldsRuns) {
  EXPECT_EQ(describe({2}), "rank 2");
  EXPECT_EQ(describe({2, 3}), "ranks 2-3");
  EXPECT_EQ(describe({0, 2}), "ranks 0 and 2");
  EXPECT_EQ(describe({0, 5, 7, 8, 9}), "ranks 0, 5 and 7-9");
  EXPECT_EQ(describe({1, 3, 5, 7, 8}), "ranks 1-7 in steps of 2 and 8");
}

TEST(RankRanges, CountsWhatDoesNotFit) {
  EXPECT_EQ(describe({0, 1, 4, 9, 16, 25, 36, 49, 64, 81}),
            "ranks 0-1, 4, 9, 16, 25, 36 and 3 more");
}
