#include "plan/planner/Planner.h"

#include <gtest/gtest.h>

namespace mpi2gpu::plan {
namespace {

constexpr Model Costs{{200, 20, 0.1}, {2000, 300, 0.2}, 0.1};
constexpr int FourHosts[] = {0, 16, 32, 48, 64};

Problem problem(int Size, size_t Bytes, Hosts Machine = {}) {
  return {{0, {0, Size}, {0, Size}},
          {{Bytes}, {Bytes}},
          {.Scale = Bytes, .SegmentBytes = 1 << 20, .Machine = Machine}};
}

std::string chosen(const Operation &Kind, const Problem &Task,
                   const char *Override = nullptr) {
  return choose(Kind, Task, Costs, Override).Name;
}

TEST(Planner, TradesRoundsForBytes) {
  EXPECT_EQ(chosen(Allreduce, problem(4096, 8)), "doubling");
  EXPECT_EQ(chosen(Allreduce, problem(4096, 1 << 20)), "rabenseifner");
}

TEST(Planner, SparesTheLinksBetweenHosts) {
  EXPECT_EQ(chosen(Allreduce, problem(64, 8, {FourHosts, 4})), "hierarchical");
  EXPECT_EQ(chosen(Alltoall, problem(64, 8, {FourHosts, 4})), "aggregated");
  EXPECT_EQ(chosen(Alltoall, problem(64, 1 << 20, {FourHosts, 4})), "direct");
}

TEST(Planner, TakesTheFirstOverrideThatHasTheOperation) {
  const Problem Task = problem(8, 8);
  EXPECT_EQ(chosen(Allreduce, Task, "ring"), "ring");
  EXPECT_EQ(chosen(Allreduce, Task, "bruck,bcast=binomial,ring,sliced"),
            "ring");
  EXPECT_EQ(chosen(Reduce, Task, "reduce_scatter=sliced,reduce=binomial"),
            "binomial");
}

TEST(Planner, PassesOverAnOverrideThatDoesNotApply) {
  Problem Task = problem(8, 8);
  Task.Commutes = false;
  EXPECT_EQ(chosen(Allreduce, Task, "ring"), chosen(Allreduce, Task));
}

TEST(Planner, FindsMistakesInOverrides) {
  EXPECT_EQ(findMistake(nullptr), nullptr);
  EXPECT_EQ(findMistake("allreduce=ring,bruck"), nullptr);
  EXPECT_STREQ(findMistake("ring,rings,bruck"), "rings,bruck");
  EXPECT_STREQ(findMistake("scan=ring"), "scan=ring");
  EXPECT_STREQ(findMistake("allreduce="), "allreduce=");
}

} // namespace
} // namespace mpi2gpu::plan
