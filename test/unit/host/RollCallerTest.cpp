#include "host/gpu/RollCaller.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::host;
using mpi2gpu::abi::Launch;
using mpi2gpu::abi::RollCall;

namespace {

/// A GPU with two ranks, a courier and a copier.
class Rounds : public testing::Test {
protected:
  enum Thread { FirstRank, SecondRank, Courier, Copier, ThreadCount };

  /// All but `Absent` answer the open round.
  std::optional<Standstill> answer(int Absent = ThreadCount) {
    for (int Each = 0; Each < ThreadCount; ++Each)
      if (Each != Absent)
        Pinned.Answers[Each] =
            RollCall::answer(Pinned.Roll.Round, Stretches[Each]);
    return Caller.findStandstill(Events);
  }

  struct {
    RollCall Roll;
    uint64_t Answers[ThreadCount];
  } Pinned{};
  Launch Gpu{.DeviceRankCount = 2,
             .RouteCount = 1,
             .Gpu = {.Place = {.Copiers = 1}, .Roll = &Pinned.Roll}};
  RollCaller Caller{{&Gpu, 1}};
  uint32_t Stretches[ThreadCount] = {};
  uint64_t Events = 0;
};

} // namespace

TEST_F(Rounds, TwoAlikeAreAStandstill) {
  EXPECT_EQ(answer(), std::nullopt);
  EXPECT_EQ(answer(), Standstill{2});
}

TEST_F(Rounds, StayOpenForAnyThreadThatIsBusy) {
  for (int Busy = 0; Busy < ThreadCount; ++Busy) {
    ++Events;
    EXPECT_EQ(answer(), std::nullopt);
    for (int Look = 0; Look < 3; ++Look)
      EXPECT_EQ(answer(Busy), std::nullopt);
    EXPECT_EQ(answer(), Standstill{2});
  }
}

TEST_F(Rounds, NoticeTheWorkOfAnyThread) {
  answer();
  for (uint32_t &Each : Stretches) {
    ++Each;
    EXPECT_EQ(answer(), std::nullopt);
  }
  EXPECT_EQ(answer(), Standstill{2});
}

TEST_F(Rounds, TakeARankThatEndsForWork) {
  answer();
  Pinned.Answers[FirstRank] = RollCall::Ended;
  EXPECT_EQ(answer(FirstRank), std::nullopt);
  EXPECT_EQ(answer(FirstRank), Standstill{1});
}
