#include "host/watch/Census.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

using namespace mpi2gpu::host;
using mpi2gpu::abi::Position;

static void receive(Census &Ranks, uint32_t Rank, int From, int Tag) {
  Ranks.add(packWhereabouts({{Rank, Position::State::Waiting,
                              Position::Direction::Incoming, From, Tag},
                             "MPI_Recv",
                             "a.c:1"}));
}

TEST(Census, FoldsAPipelineAndLeavesOutItsEnd) {
  Census Ranks(1000);
  receive(Ranks, 0, Position::Any, Position::Any);
  for (int Rank = 1; Rank < 1000; ++Rank)
    receive(Ranks, Rank, Rank - 1, Rank + 99);
  EXPECT_EQ(describePlaces(Ranks),
            "\n  rank 0: in MPI_Recv at a.c:1, from any rank, any tag"
            "\n  ranks 1-999: in MPI_Recv at a.c:1, from rank - 1, "
            "tag = rank + 99");
  EXPECT_EQ(describeCycle(Ranks), "");
}

TEST(Census, FoldsRanksThatWaitForOne) {
  Census Ranks(100);
  for (int Rank = 0; Rank < 100; ++Rank)
    receive(Ranks, Rank, 7, 0);
  EXPECT_EQ(describePlaces(Ranks),
            "\n  ranks 0-99: in MPI_Recv at a.c:1, from rank 7, tag 0");
  EXPECT_EQ(describeCycle(Ranks), "\n  the cycle: 7 -> 7");
}

TEST(Census, IsShortWhateverThePeers) {
  constexpr int Count = 10000;
  Census Ranks(Count);
  std::mt19937 Random(1);
  for (int Rank = 0; Rank < Count; ++Rank)
    receive(Ranks, Rank, Random() % Count, Random() % Count);
  std::string Text = describePlaces(Ranks);
  EXPECT_EQ(std::ranges::count(Text, '\n'), 8);
  EXPECT_NE(Text.find("from various ranks"), Text.npos);
  // Each rank waits for one, so there must be a cycle.
  EXPECT_NE(describeCycle(Ranks), "");
}

TEST(Census, IgnoresAnswersThatMakeNoSense) {
  Census Ranks(2);
  Ranks.add("");
  Ranks.add(std::string(sizeof(Position), '\0'));
  receive(Ranks, 2, 0, 0);
  receive(Ranks, 0, 2, 0);
  receive(Ranks, 1, -5, 0);
  EXPECT_EQ(describePlaces(Ranks), "\n  ranks 0-1: no answer");
}
