#include "host/cpu/Inbox.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::host;
using Slots = std::vector<uint32_t>;

static Slots drained(Inbox &Posted) {
  Slots Woken;
  Posted.drain([&](uint32_t Slot) { Woken.push_back(Slot); });
  return Woken;
}

TEST(Inbox, KeepsOrderOverManyLaps) {
  Inbox Posted(8);
  for (uint32_t Round = 0; Round < 2000; ++Round) {
    ASSERT_TRUE(Posted.isEmpty());
    Posted.push(Round);
    Posted.push(7);
    ASSERT_EQ(drained(Posted), (Slots{Round, 7}));
  }
}

TEST(Inbox, WakesEveryRankOnlyWhenLapped) {
  for (uint32_t Pushed : {1024, 1025, 2048, 5000}) {
    Inbox Posted(1024);
    for (uint32_t Slot = 0; Slot < Pushed; ++Slot)
      Posted.push(Slot % 1024);
    EXPECT_EQ(drained(Posted).front() == Inbox::EveryRank, Pushed > 1024);
    EXPECT_TRUE(Posted.beginSleep());
  }
}

TEST(Inbox, TellsWritersOfSleep) {
  Inbox Posted(1);
  EXPECT_FALSE(Posted.push(0));
  EXPECT_FALSE(Posted.beginSleep());
  drained(Posted);
  EXPECT_TRUE(Posted.beginSleep());
  EXPECT_TRUE(Posted.push(0));
}

TEST(Inbox, DropsWhatNobodyListensFor) {
  Inbox Posted(1);
  Posted.listen(false);
  Posted.push(0);
  EXPECT_TRUE(Posted.isEmpty());
}
