// Positions in a tree count down from its top, and wrap round. If the top is
// the last member, a parent comes after its children, so operators need not
// commute. With 10 members and radix 3, by position:
//
//          0
//      1 2   3     6     9
//           4 5   7 8

#include "plan/planner/Tree.h"

#include "plan/planner/Segment.h"

namespace mpi2gpu::plan::tree {
namespace {

constexpr int Nobody = -1;

/// A place in a tree of one radix, whose nodes are members or hosts.
class Node {
public:
  Node(Span Among, int Top, int Self, int Radix)
      : Among(Among), Top(Top), Radix(Radix),
        Position((Top - Self + Among.Size) % Among.Size) {
    for (; Reach < Among.Size && Position % (Reach * Radix) == 0;
         Reach *= Radix)
      Children +=
          int(min<int64_t>(Radix - 1, (Among.Size - 1 - Position) / Reach));
  }

  int parent() const {
    return Position ? at(Position - Position % (Reach * Radix)) : Nobody;
  }
  int childCount() const { return Children; }
  /// The nearest is the first.
  int child(int Index) const {
    int64_t Distance = Index % (Radix - 1) + 1;
    for (; Index >= Radix - 1; Index -= Radix - 1)
      Distance *= Radix;
    return at(Position + Distance);
  }

private:
  int at(int64_t Place) const {
    return Among.First +
           (Top - Among.First + Among.Size - int(Place)) % Among.Size;
  }

  Span Among;
  int Top;
  int Radix;
  int Position;
  int Children = 0;
  int64_t Reach = 1;
};

/// This member's parent and children.
class Family {
public:
  Family(const Problem &Task, Shape Form, Span Among, int Top)
      : Machine(Task.Machine), Top(Top),
        Host(Form.HostRadix ? Machine.find(Task.Self) : 0),
        Inner(Form.HostRadix ? Machine[Host] : Among,
              Form.HostRadix ? leader(Host) : Top, Task.Self, Form.Radix),
        Outer(Form.HostRadix && Task.Self == leader(Host)
                  ? Node({0, Machine.Count}, Machine.find(Top), Host,
                         Form.HostRadix)
                  : Node({0, 1}, 0, 0, 2)) {}

  int parent() const {
    return Outer.parent() == Nobody ? Inner.parent() : leader(Outer.parent());
  }
  int childCount() const { return Inner.childCount() + Outer.childCount(); }
  int child(int Index) const {
    return Index < Inner.childCount()
               ? Inner.child(Index)
               : leader(Outer.child(Index - Inner.childCount()));
  }

private:
  int leader(int Of) const {
    return Machine[Of].holds(Top) ? Top : Machine[Of].last();
  }

  const Hosts &Machine;
  int Top;
  int Host;
  Node Inner;
  Node Outer;
};

} // namespace

void spread(const Problem &Task, Schedule &Plan, Shape Form, Span Among,
            int Root, const Region &Data) {
  const Family Kin(Task, Form, Among, Root);
  if (Kin.parent() != Nobody)
    Plan.get(Kin.parent(), Data);
  for (int Index = Kin.childCount() - 1; Index >= 0; --Index)
    Plan.put(Kin.child(Index), Data);
}

bool barrier(const Problem &Task, Schedule &Plan, Shape Form) {
  const Span All{0, Task.teamSize()};
  const Family Kin(Task, Form, All, All.last());
  for (int Index = 0; Index < Kin.childCount(); ++Index)
    Plan.get(Kin.child(Index), {});
  if (Kin.parent() != Nobody)
    Plan.put(Kin.parent(), {});
  spread(Task, Plan, Form, All, All.last(), {});
  return false;
}

bool broadcast(const Problem &Task, Schedule &Plan, Shape Form) {
  if (Task.Root == Cast::Bystander)
    return false;
  const Region Data = received(Task);
  if (!Task.joinsGroups()) {
    spread(Task, Plan, Form, Task.Own, Task.Root, Data);
  } else if (Task.Self == Task.Root) {
    Plan.put(Task.Peers.last(), Data);
  } else {
    if (Task.Self == Task.Own.last())
      Plan.get(Task.Root, Data);
    spread(Task, Plan, Form, Task.Own, Task.Own.last(), Data);
  }
  return false;
}

bool allgather(const Problem &Task, Schedule &Plan, Shape Form) {
  if (direct::gatherAt(Task.Own.last(), Task, Plan))
    return true;
  if (Task.InPlace)
    Plan.wait();
  spread(Task, Plan, Form, Task.Own, Task.Own.last(),
         received(Task).slice(0, Task.Own.Size * Task.Receive.Bytes));
  return false;
}

/// Reduces over this member's group, in the output if it may, and returns where
/// this member's subtree has its result.
static Region climb(const Problem &Task, Schedule &Plan, Shape Form, int Top,
                    const Segment &Part, bool MayUseOutput) {
  const Family Kin(Task, Form, Task.Own, Top);
  Region Partial = Part.Input;
  for (int Index = 0; Index < Kin.childCount(); ++Index) {
    const Region Sum = MayUseOutput ? Part.Output : Part.room(Plan);
    Plan.fold(Kin.child(Index), Sum, Partial);
    Partial = Sum;
  }
  if (Kin.parent() != Nobody)
    Plan.put(Kin.parent(), Partial);
  return Partial;
}

/// Gives every member the result that is meant for its group.
static void reduceToAll(const Problem &Task, Schedule &Plan, Shape Form,
                        const Segment &Part, const Region &Result) {
  const int Top = Task.Own.last();
  const Region Partial = climb(Task, Plan, Form, Top, Part,
                               Result == Part.Output && !Task.joinsGroups());
  if (Task.Self != Top) {
    if (Partial == Result)
      Plan.wait();
  } else if (Task.joinsGroups()) {
    Plan.put(Task.Peers.last(), Partial);
    Plan.get(Task.Peers.last(), Result);
  } else {
    Plan.copy(Result, Partial);
  }
  spread(Task, Plan, Form, Task.Own, Top, Result);
}

bool reduce(const Problem &Task, Schedule &Plan, Shape Form) {
  if (Task.Root == Cast::Bystander)
    return false;
  const Segment Part(Task, Plan);
  const bool IsRoot = Task.Self == Task.Root;
  const Span Givers = IsRoot ? Task.Peers : Task.Own;
  const int Top =
      Task.Commutes && !Task.joinsGroups() ? Task.Root : Givers.last();
  if (Givers.holds(Task.Self)) {
    const Region Partial = climb(Task, Plan, Form, Top, Part, IsRoot);
    if (Task.Self == Top && IsRoot)
      Plan.copy(Part.Output, Partial);
    else if (Task.Self == Top)
      Plan.put(Task.Root, Partial);
  }
  if (IsRoot && Task.Self != Top) {
    Plan.wait();
    Plan.get(Top, Part.Output);
  }
  return Part.HasNext;
}

bool allreduce(const Problem &Task, Schedule &Plan, Shape Form) {
  const Segment Part(Task, Plan);
  reduceToAll(Task, Plan, Form, Part, Part.Output);
  return Part.HasNext;
}

bool reduceScatter(const Problem &Task, Schedule &Plan, Shape Form) {
  const Segment Part(Task, Plan);
  const Region Result = Part.room(Plan, 1);
  reduceToAll(Task, Plan, Form, Part, Result);
  Plan.wait();
  const size_t Start = shareStart(Task, Task.Self - Task.Own.First);
  const size_t First = max(Start, Part.Input.Offset);
  const size_t End =
      min(Start + Task.Receive.Bytes, Part.Input.Offset + Part.Input.Length);
  if (First < End)
    Plan.copy(received(Task).slice(First - Start, End - First),
              Result.slice(First - Part.Input.Offset, End - First));
  return Part.HasNext;
}

/// The time of one way through the tree, in `Stages` parts.
static double pass(const Problem &Task, const Model &Costs, Shape Form,
                   double Stages, double Moved, double Reduced) {
  auto Chain = [&](int Size, int Radix, bool SharesLink) {
    const double Levels = levels(Size, Radix);
    const double Children = min<double>(Levels * (Radix - 1), Size - 1);
    // Where they share memory, children read their parent's data all at once.
    return Effort{Stages * Levels, Stages * Children,
                  (SharesLink ? Children : Levels) * Moved, Children * Reduced};
  };
  const Effort Average{Stages * (Reduced ? 1.0 / Form.Radix : 1), Stages, Moved,
                       Reduced};
  if (!Form.HostRadix)
    return Costs.time(
        Task,
        Chain(Task.Own.Size, Form.Radix, Reduced || Task.Machine.Count > 1),
        Average);
  const int Members = membersPerHost(Task);
  return Costs.timeNear(Members, Chain(Members, Form.Radix, Reduced), Average) +
         Costs.time(Costs.Far, Chain(Task.Machine.Count, Form.HostRadix, true));
}

double broadcastCost(const Problem &Task, const Model &Costs, Shape Form) {
  return pass(Task, Costs, Form, 1, Task.Scale, 0);
}

double allgatherCost(const Problem &Task, const Model &Costs, Shape Form) {
  return direct::Gather.Cost(Task, Costs) +
         pass(Task, Costs, Form, 1, double(Task.Scale) * Task.Own.Size, 0);
}

double reduceCost(const Problem &Task, const Model &Costs, Shape Form) {
  return pass(Task, Costs, Form, segmentCount(Task), Task.Scale, Task.Scale);
}

double allreduceCost(const Problem &Task, const Model &Costs, Shape Form) {
  return reduceCost(Task, Costs, Form) +
         pass(Task, Costs, Form, segmentCount(Task), Task.Scale, 0);
}

} // namespace mpi2gpu::plan::tree
