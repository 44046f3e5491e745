// All that one host sends to another travels as one transfer, between an agent
// on each: three rounds, of which one crosses hosts. Every block that does is
// copied twice more. A host's members take turns at being agent.
//
// Blocks travel in the order of their sources, and then of their destinations.
// To know their sizes an agent needs the patterns of its whole host.

#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan::aggregated {
namespace {

class Exchange {
public:
  Exchange(const Problem &Task, Schedule &Plan, bool HasNeighbours)
      : Task(Task), Plan(Plan), HasNeighbours(HasNeighbours),
        Host(Task.Machine.find(Task.Self)), Home(Task.Machine[Host]) {}

  void write() {
    handOver();
    forServedHosts([&](int Other) { collect(Other); });
    size_t Offset = 0;
    forServedHosts([&](int Other) {
      if (const size_t Length = bytes(Other, Out)) {
        Plan.put(agent(Other, Host), Plan.scratch(Offset, Length));
        Offset += Length;
      }
    });
    forServedHosts([&](int Other) {
      if (const size_t Length = bytes(Other, In)) {
        Plan.get(agent(Other, Host), Plan.scratch(Offset, Length));
        Offset += Length;
      }
    });
    forServedHosts([&](int Other) { deliver(Other); });
    for (int Source = 0; Source < Task.Own.Size; ++Source)
      if (!Home.holds(Source) && agentFor(Source) != Task.Self)
        getFrom(agentFor(Source), Source);
  }

private:
  enum Direction : bool { Out, In };

  /// The member of host `At` that deals with host `For`.
  int agent(int At, int For) const {
    return Task.Machine[At].First + For % Task.Machine[At].Size;
  }
  int agentFor(int Member) const {
    return agent(Host, Task.Machine.find(Member));
  }

  template <typename Function> void forServedHosts(Function Visit) const {
    for (int Other = Task.Self - Home.First; Other < Task.Machine.Count;
         Other += Home.Size)
      if (Other != Host)
        Visit(Other);
  }

  /// Visits the blocks that are for or from `Peer`.
  template <typename Function>
  void forBlocks(const Side &Blocks, int Peer, Function Visit) const {
    if (!HasNeighbours)
      return Visit(Peer);
    for (int Block = 0; Block < Blocks.Count; ++Block)
      if (Blocks.Neighbours[Block] == Peer)
        Visit(Block);
  }

  /// Visits the blocks between this host and another, in their order.
  template <typename Function>
  void forCargo(int Other, Direction Way, Function Visit) const {
    const Span Sources = Way == Out ? Home : Task.Machine[Other];
    const Span Targets = Way == Out ? Task.Machine[Other] : Home;
    for (int Source = Sources.First; Source <= Sources.last(); ++Source)
      for (int Target = Targets.First; Target <= Targets.last(); ++Target) {
        const int Mate = Way == Out ? Source : Target;
        const Pattern &Its = Task.Mates ? Task.Mates[Mate - Home.First] : Task;
        const Side &Blocks = Way == Out ? Its.Send : Its.Receive;
        forBlocks(Blocks, Way == Out ? Target : Source,
                  [&](int Block) { Visit(Mate, Block, Blocks.size(Block)); });
      }
  }

  size_t bytes(int Other, Direction Way) const {
    size_t Total = 0;
    forCargo(Other, Way, [&](int, int, size_t Size) { Total += Size; });
    return Total;
  }

  void putTo(int Carrier, int Target) {
    forBlocks(Task.Send, Target,
              [&](int Block) { Plan.put(Carrier, sent(Task, Block)); });
  }
  void getFrom(int Carrier, int Source) {
    forBlocks(Task.Receive, Source,
              [&](int Block) { Plan.get(Carrier, received(Task, Block)); });
  }

  /// Exchanges the blocks that stay on this host, and offers the rest to their
  /// agents.
  void handOver() {
    for (int Mate = Home.First; Mate <= Home.last(); ++Mate)
      if (Mate != Task.Self)
        putTo(Mate, Mate);
    for (int Target = 0; Target < Task.Own.Size; ++Target)
      if (!Home.holds(Target) && agentFor(Target) != Task.Self)
        putTo(agentFor(Target), Target);
    if (HasNeighbours)
      direct::copyOwnBlocks(Task, Plan);
    else
      Plan.copy(received(Task, Task.Self), sent(Task, Task.Self));
    for (int Mate = Home.First; Mate <= Home.last(); ++Mate)
      if (Mate != Task.Self)
        getFrom(Mate, Mate);
  }

  Region nextRoom(size_t Size) {
    Used += Size;
    return Plan.scratch(Used - Size, Size);
  }

  void collect(int Other) {
    forCargo(Other, Out, [&](int Mate, int Block, size_t Size) {
      if (Mate == Task.Self)
        Plan.copy(nextRoom(Size), sent(Task, Block));
      else
        Plan.get(Mate, nextRoom(Size));
    });
  }

  void deliver(int Other) {
    forCargo(Other, In, [&](int Mate, int Block, size_t Size) {
      if (Mate == Task.Self)
        Plan.copy(received(Task, Block), nextRoom(Size));
      else
        Plan.put(Mate, nextRoom(Size));
    });
  }

  const Problem &Task;
  Schedule &Plan;
  bool HasNeighbours;
  int Host;
  Span Home;
  /// Scratch memory holds all that leaves, and then all that arrives.
  size_t Used = 0;
};

} // namespace

template <bool HasNeighbours>
static bool write(const Problem &Task, Schedule &Plan) {
  Exchange(Task, Plan, HasNeighbours).write();
  return false;
}

template <bool HasNeighbours> static bool applies(const Problem &Task) {
  return isSmallGroup(Task) && Task.Machine.Count > 1 && !Task.InPlace &&
         (Task.Mates || !(HasNeighbours || Task.IsVaried));
}

template <bool HasNeighbours>
static double cost(const Problem &Task, const Model &Costs) {
  const int Members = membersPerHost(Task);
  const double Blocks = HasNeighbours ? Task.Degree : Task.Own.Size - 1;
  const double Others = Task.Machine.Count - 1;
  const double Leaving = Members * Blocks * Others / Task.Machine.Count;
  const double Partners = min(Others, Leaving);
  // With few partners, few members are agents.
  const double Carried =
      Blocks + Leaving / max(min<double>(Partners, Members), 1.0);
  return Costs.timeNear(Members, {2, 2 * Carried, 2 * Carried * Task.Scale},
                        {2, 2 * Blocks, 2 * Blocks * Task.Scale}) +
         Costs.time(Costs.Far, {1, Partners, Leaving * Task.Scale});
}

constexpr char Name[] = "aggregated";
constexpr Algorithm Alltoall{Name, applies<false>, cost<false>, write<false>};
constexpr Algorithm Neighbour{Name, applies<true>, cost<true>, write<true>};

} // namespace mpi2gpu::plan::aggregated
