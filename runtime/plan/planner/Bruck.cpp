// Members deal with those 1, 2, 4 and so on places away: log2(N) rounds of one
// transfer, for any N. An allgather moves N n bytes in all, and an alltoall
// N n / 2 in each round. For one group only, and blocks of one size.

#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan::bruck {

static bool barrier(const Problem &Task, Schedule &Plan) {
  for (int Distance = 1; Distance < Task.Own.Size; Distance *= 2) {
    Plan.put(around(Task, Distance), {});
    Plan.get(around(Task, -Distance), {});
  }
  return false;
}

/// Visits `Count` blocks from `First` on, as two regions if they wrap round.
template <typename Function>
static void forBlocks(const Problem &Task, int First, int Count,
                      Function Visit) {
  const int Head = min(Count, Task.Own.Size - First);
  Visit(received(Task, First).slice(0, Head * Task.Receive.Bytes));
  if (Head < Count)
    Visit(received(Task).slice(0, (Count - Head) * Task.Receive.Bytes));
}

/// Before each round a member has the `Distance` blocks from its own on.
static bool allgather(const Problem &Task, Schedule &Plan) {
  Plan.copy(received(Task, Task.Self), contribution(Task));
  for (int Distance = 1; Distance < Task.Own.Size; Distance *= 2) {
    const int Count = min(Distance, Task.Own.Size - Distance);
    const int To = around(Task, -Distance), From = around(Task, Distance);
    forBlocks(Task, Task.Self, Count,
              [&](const Region &Blocks) { Plan.put(To, Blocks); });
    forBlocks(Task, From, Count,
              [&](const Region &Blocks) { Plan.get(From, Blocks); });
  }
  return false;
}

/// A block with a journey of J places moves in the rounds of J's bits. Between
/// them it rests where the block from J places back will end.
static bool alltoall(const Problem &Task, Schedule &Plan) {
  const size_t Size = Task.Receive.Bytes;
  Plan.copy(received(Task, Task.Self), sent(Task, Task.Self));
  for (int Distance = 1; Distance < Task.Own.Size; Distance *= 2) {
    auto Next = [&](int Journey) { return (Journey + 1) | Distance; };
    size_t Length = 0;
    for (int Journey = Distance; Journey < Task.Own.Size;
         Journey = Next(Journey), Length += Size)
      Plan.copy(Plan.scratch(Length, Size),
                Journey % Distance == 0
                    ? sent(Task, around(Task, Journey))
                    : received(Task, around(Task, -Journey)));
    Plan.put(around(Task, Distance), Plan.scratch(0, Length));
    Plan.get(around(Task, -Distance), Plan.scratch(Length, Length));
    for (int Journey = Distance; Journey < Task.Own.Size;
         Journey = Next(Journey), Length += Size)
      Plan.copy(received(Task, around(Task, -Journey)),
                Plan.scratch(Length, Size));
    Plan.wait();
  }
  return false;
}

static double gatherCost(const Problem &Task, const Model &Costs) {
  const double Rounds = levels(Task.Own.Size), Others = Task.Own.Size - 1;
  const Effort Each{Rounds, 2 * Rounds, Others * Task.Scale};
  return Costs.time(Task, Each, Each);
}

static double alltoallCost(const Problem &Task, const Model &Costs) {
  const double Rounds = levels(Task.Own.Size);
  const double Blocks = Rounds * Task.Own.Size / 2;
  const Effort Each{Rounds, Rounds, Blocks * Task.Scale};
  const Effort Packing{0, 2 * Blocks, 2 * Blocks * Task.Scale};
  return Costs.time(Task, Each, Each) +
         Costs.timeNear(membersPerHost(Task), Packing, Packing);
}

static bool fitsInScratch(const Problem &Task) {
  return isUniform(Task) && isSmallGroup(Task) && !Task.InPlace &&
         Task.Scale * Task.Own.Size <= Task.SegmentBytes;
}

constexpr char Name[] = "bruck";
constexpr Algorithm Barrier{Name, isOneGroup, gatherCost, barrier};
constexpr Algorithm Allgather{Name, isUniform, gatherCost, allgather};
constexpr Algorithm Alltoall{Name, fitsInScratch, alltoallCost, alltoall};

} // namespace mpi2gpu::plan::bruck
