// The members of a meeting (Team.cpp) that come to it in step, as lanes of one
// warp. They climb the edges of the tree that lie among them without waiting,
// and a single number passes from register to register. The operands keep their
// order, so the result does not depend on who came with whom.
//
// On the CPU a huddle is one member, and all of this is nothing.

#ifndef MPI2GPU_CORE_HUDDLE_H
#define MPI2GPU_CORE_HUDDLE_H

#include "core/Numbers.h"
#include "core/Team.h"
#include "platform/CallSite.h"
#include "platform/Company.h"

namespace mpi2gpu::core {

constexpr uint32_t Radix = 4;

/// Whether the member at `Position` has children with subtrees of `Span`.
constexpr bool isParent(uint32_t Position, uint32_t Span) {
  return !(Position & (Span * Radix - 1));
}

class Huddle {
  using Company = platform::Company;

public:
  /// Members that disagree about the meeting do not huddle, and so find out
  /// from each other's posts.
  Huddle(const Team &All, const void *Seats, Agenda Purpose, size_t Size,
         const Reduction *Combine, size_t Count)
      : All(All), Combine(Combine), Count(Count),
        Position(All.size() - 1 - All.index()) {
    if (Company::around(1, 1).isAlone())
      return;
    const uint32_t Amount = Purpose.Kind >= Agenda::Allgather ? Size : 0;
    const uint32_t Form = Amount << 2 | bool(Combine) << 1 | isOneNumber();
    const Company Here = Company::now();
    Leavers = Here.alike(uintptr_t(Seats)) &
              Here.alike(uintptr_t(platform::callSite())) &
              Here.alike(uint64_t(__builtin_bit_cast(uint32_t, Purpose)) << 32 |
                         Form);

    const Progression Ranks = All.members().runFrom(0);
    if (Ranks.Stride != 1 || Ranks.Length != All.size())
      return;
    Climbers = Leavers;
    Leavers = Company::around(All.index(), Position);
    Begin -= Climbers.runAbove();
    End += Climbers.runBelow();
    // The last subtrees are short.
    if (End == uint32_t(All.size()))
      End = INT32_MAX + 1U;
  }

  /// Whether a parent and all of a child's subtree are here.
  bool holds(uint32_t Parent, uint32_t Child, uint32_t Span) const {
    return Company::MostRanks > 1 && Parent >= Begin && Child + Span <= End;
  }
  /// Whether this member's parent has it and all its subtree in the huddle.
  bool isCarried(uint32_t TopSpan) const {
    const uint32_t Span = 1U << (__builtin_ctz(Position | TopSpan) & ~1);
    return Span < TopSpan &&
           holds(Position & ~(Span * Radix - 1), Position, Span);
  }
  /// This member's first child with `Span` that `climb` has left out. It may
  /// lie past the last.
  uint32_t firstChildOutside(uint32_t Span) const {
    return max(Position + Span, Company::MostRanks > 1 ? End & -Span : 0);
  }

  /// Combines into each member's post the subtrees that the huddle holds.
  void climb(uint32_t Meeting, uint32_t TopSpan) const {
    if (Climbers.isAlone())
      return;
    if (isOneNumber())
      climbInRegisters(Meeting, TopSpan);
    else if (Combine)
      climbInPosts(Meeting, TopSpan);
    Climbers.rejoin();
    Climbers.where(isCarried(TopSpan) && !BackgroundWork).takeAsPassengers();
  }

  /// All members have come by now, so it is safe to wait even for those of the
  /// warp that came apart. That is how lanes find together again.
  void leave() const {
    Company::dropPassengers();
    Leavers.rejoin();
  }

private:
  bool isOneNumber() const {
    return Combine && Count == 1 && !Combine->Apply &&
           !Combine->Basic.Second.Size;
  }

  /// For each distance in the tree's order, calls `Visit(Distance, IsEdge)`.
  void forEachDistance(uint32_t TopSpan, auto Visit) const {
    const uint32_t Limit = min(TopSpan, Company::MostRanks);
#pragma clang loop unroll(disable)
    for (uint32_t Distance = 1, Span = 1; Distance < Limit;) {
      const uint32_t Child = Position + Distance;
      Visit(Distance, isParent(Position, Span) &&
                          Child < uint32_t(All.size()) &&
                          holds(Position, Child, Span));
      Distance += Span;
      if (Distance == Span * Radix)
        Span = Distance;
    }
  }

  void climbInRegisters(uint32_t Meeting, uint32_t TopSpan) const {
    const Operator Op = Combine->Op;
    const Number Type = Combine->Basic.First;
    char *Posted = All.postOf(All.index(), Meeting).Data;
    Wide Value = loadNumber(Posted, Type);
    forEachDistance(TopSpan, [&](uint32_t Distance, bool IsEdge) {
      const Wide Theirs = Climbers.fromBelow(Distance, Value);
      if (IsEdge)
        Value = combineNumbers(Op, Type, Theirs, Value);
    });
    if (isParent(Position, 1))
      storeNumber(Posted, Type, Value);
  }

  void climbInPosts(uint32_t Meeting, uint32_t TopSpan) const {
    forEachDistance(TopSpan, [&](uint32_t Distance, bool IsEdge) {
      Climbers.rejoin();
      if (IsEdge)
        (*Combine)(All.postOf(All.index() - Distance, Meeting).Data,
                   All.postOf(All.index(), Meeting).Data, Count);
    });
  }

  const Team &All;
  const Reduction *Combine;
  const size_t Count;
  const uint32_t Position;
  Company Climbers = Company::alone();
  Company Leavers = Company::alone();
  /// The unbroken run of climbers that this member is in, by position.
  uint32_t Begin = Position;
  uint32_t End = Position + 1;
};

} // namespace mpi2gpu::core

#endif
