// The checker finds each kind of flaw, in an allreduce of two members.

#include "Checker.h"

#include <gtest/gtest.h>

namespace mpi2gpu::plan {
namespace {

constexpr Region In{Region::Send, 0, 0, 8}, Out{Region::Receive, 0, 0, 8};

template <void Steps(int Other, Schedule &)>
std::string flaw(bool Commutes = true, const Operation &Kind = Allreduce) {
  std::vector<Problem> Team;
  for (int Self : {0, 1})
    Team.push_back({{Self, {0, 2}, {0, 2}},
                    {{8}, {8}},
                    {.Scale = 8, .Unit = 8, .Commutes = Commutes}});
  Writer *Write = [](const Problem &Task, Schedule &Plan) {
    Steps(1 - Task.Self, Plan);
    return false;
  };
  const Algorithm &Any = *Kind.Algorithms[0];
  return findFlaw(Kind, {"", Any.Applies, Any.Cost, *Write}, Team);
}

void inOrder(int Other, Schedule &Plan) {
  Plan.put(Other, In);
  if (Other == 0)
    return Plan.fold(Other, Out, In);
  Plan.get(Other, Out);
  Plan.reduce(Out, In);
}
TEST(Checker, AcceptsWhatIsRight) { EXPECT_EQ(flaw<inOrder>(false), ""); }

void waitsFirst(int Other, Schedule &Plan) {
  Plan.put(Other, In);
  Plan.wait();
  Plan.fold(Other, Out, In);
}
TEST(Checker, FindsANeedForBuffering) {
  EXPECT_EQ(flaw<waitsFirst>(), "deadlock");
}

void theirsFirst(int Other, Schedule &Plan) {
  Plan.put(Other, In);
  Plan.fold(Other, Out, In);
}
TEST(Checker, FindsAWrongOrder) {
  EXPECT_EQ(flaw<theirsFirst>(false), "operands out of order");
  EXPECT_EQ(flaw<theirsFirst>(true), "members get different bits");
}

void twice(int Other, Schedule &Plan) {
  inOrder(Other, Plan);
  Plan.reduce(Out, In);
}
void alone(int, Schedule &Plan) { Plan.copy(Out, In); }
TEST(Checker, CountsContributions) {
  EXPECT_EQ(flaw<twice>(), "an input counts twice");
  EXPECT_EQ(flaw<alone>(), "a result is wrong");
  EXPECT_EQ(flaw<alone>(true, Allgather), "a block is wrong");
  EXPECT_EQ(flaw<alone>(true, Barrier), "a member leaves before all have come");
}

void overwrites(int Other, Schedule &Plan) {
  Plan.copy(Out, In);
  Plan.put(Other, Out);
  Plan.fold(Other, Out, Out);
}
void landsOnAnOperand(int Other, Schedule &Plan) {
  Plan.put(Other, In);
  theirsFirst(Other, Plan);
  Plan.get(Other, Out);
}
TEST(Checker, FindsRaces) {
  EXPECT_EQ(flaw<overwrites>(), "a region changes while it is exposed");
  EXPECT_EQ(flaw<landsOnAnOperand>(), "a get could land too early");
}

} // namespace
} // namespace mpi2gpu::plan
