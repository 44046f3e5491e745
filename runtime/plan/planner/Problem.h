// What the planner is told about one member's part in a collective operation.
//
// The planner knows no addresses and no datatypes. A member has two arrays of
// blocks, and a block is a stream of bytes, however it lies in memory:
//
//   Operation        Send                      Receive
//   broadcast        -                         the data
//   gather           own block                 root: one a peer
//   scatter          root: one a peer          own block
//   allgather        own block                 one a peer
//   alltoall         one a peer                one a peer
//   neighbour        one a destination         one a source
//   reductions       the input                 the result
//   reduce-scatter   the input, in shares      own share
//
// A reduction's arrays are block 0, also where `Send` tells of shares.

#ifndef MPI2GPU_PLAN_PLANNER_PROBLEM_H
#define MPI2GPU_PLAN_PLANNER_PROBLEM_H

#include <stddef.h>
#include <stdint.h>

namespace mpi2gpu::plan {

/// Consecutive members of a team.
struct Span {
  int First;
  int Size;

  int last() const { return First + Size - 1; }
  bool holds(int Member) const {
    return unsigned(Member - First) < unsigned(Size);
  }
};

/// Who takes part. `Peers` is `Own`, unless the collective joins two groups,
/// which then follow each other in the team.
struct Cast {
  /// The `Root` of a member whose group has the root, and which is not it.
  static constexpr int Bystander = -1;

  int Self;
  Span Own;
  Span Peers;

  bool joinsGroups() const { return Own.First != Peers.First; }
  int teamSize() const { return Own.Size + (joinsGroups() ? Peers.Size : 0); }
};

/// An array of blocks.
struct Side {
  /// Of every block, if there are no `Sizes`.
  size_t Bytes;
  const size_t *Sizes;
  /// In a neighbour exchange, the member that each of `Count` blocks is for or
  /// from; negative for nobody. Blocks between two members pair up in order.
  const int *Neighbours;
  int Count;

  size_t size(int Block) const { return Sizes ? Sizes[Block] : Bytes; }
};

struct Pattern {
  Side Send;
  Side Receive;
};

/// The team as runs of consecutive members that share memory. A host whose
/// members are not consecutive counts as several.
struct Hosts {
  /// The first member of each, and then the team's size. Unused if there is
  /// only one.
  const int *Starts = nullptr;
  int Count = 1;

  Span operator[](int Host) const {
    return {Starts[Host], Starts[Host + 1] - Starts[Host]};
  }
  int find(int Member) const {
    int Low = 0;
    for (int High = Count; High - Low > 1;) {
      const int Middle = (Low + High) / 2;
      (Starts[Middle] <= Member ? Low : High) = Middle;
    }
    return Low;
  }
};

/// Members choose their algorithm apart, so all must give the same values here.
struct Terms {
  /// The bytes of a reduction's input, or of the largest block of any member.
  /// Zero if blocks vary and the members have not compared them.
  size_t Scale = 0;
  /// The most neighbours that any member sends to. Zero if not compared.
  int Degree = 0;
  /// Whether blocks may differ in size, or go to neighbours.
  bool IsVaried = false;
  /// The bytes of a reduction's element, and whether its operator commutes.
  size_t Unit = 1;
  bool Commutes = true;
  /// How much of its data an algorithm takes at a time, where it needs scratch
  /// memory. A multiple of `Unit`.
  size_t SegmentBytes = 64 << 10;
  /// Rules out, for larger groups, the algorithms whose stages have a step for
  /// each member.
  int MostPeers = INT32_MAX;
  Hosts Machine;
};

struct Problem : Cast, Pattern, Terms {
  /// An index in the team, or `Bystander`.
  int Root = 0;
  /// The input is in `Receive`. `Send` still has the sizes of a reduction. In a
  /// scatter, the root keeps its block where it is.
  bool InPlace = false;
  /// The patterns of all members of this host, from its first on. If every
  /// member has them, blocks that vary or go to neighbours can be aggregated.
  const Pattern *Mates = nullptr;
};

} // namespace mpi2gpu::plan

#endif
