// The form in which an algorithm says what one member of a collective does.
//
// A put exposes a buffer to a peer, whose get reads it; between two members
// they pair up in order. Both only start, and a wait completes all that have. A
// signal is a put of nothing. Copies and reductions are local and immediate.
//
// An algorithm writes its schedule a stage at a time, so that neither the steps
// nor the temporary memory grow with the team or the data.

#ifndef MPI2GPU_PLAN_SCHEDULE_H
#define MPI2GPU_PLAN_SCHEDULE_H

#include "core/Collective.h"

namespace mpi2gpu::plan {

using core::Buffer;
using core::Collective;

struct Step {
  enum Action : uint8_t { Put, Get, Copy, Reduce, Wait };

  Action Kind;
  int Peer;
  /// For a reduction only the addresses count, and `To.Size` is in elements.
  Buffer To;
  Buffer From;
};

/// Consecutive members of a team.
struct Span {
  int First;
  int Size;

  int last() const { return First + Size - 1; }
};

/// Who takes part. `Peers` is `Own`, unless the collective joins two groups.
struct Cast {
  /// The `Root` of a member whose group has the root, and which is not it.
  static constexpr int Bystander = -1;

  int Self;
  Span Own;
  Span Peers;

  bool joinsGroups() const { return Own.First != Peers.First; }
};

class Schedule : public Cast {
public:
  explicit Schedule(const Cast &Members) : Cast(Members) {}

  void put(int Peer, const Buffer &Data) { add({Step::Put, Peer, {}, Data}); }
  void get(int Peer, const Buffer &Data) { add({Step::Get, Peer, Data, {}}); }
  void copy(const Buffer &To, const Buffer &From) {
    add({Step::Copy, 0, To, From});
  }
  void reduce(const char *In, char *InOut, size_t Count) {
    add({Step::Reduce, 0, Buffer::bytes(InOut, Count), Buffer::bytes(In, 0)});
  }
  void wait() { add({Step::Wait, 0, {}, {}}); }

  /// The current stage, which ends with a wait of its own.
  core::Vector<Step> Steps;
  /// For the algorithm, from stage to stage. They start at zero.
  size_t Done = 0;
  size_t Offset = 0;
  core::Scratch Rooms[2];

private:
  void add(const Step &Next);
};

/// Writes the next stage, and returns whether another follows it. Roots are
/// indices in the team, and blocks are numbered from the first of `Peers`.
using Algorithm = bool(const Collective &Call, Schedule &Plan);

} // namespace mpi2gpu::plan

#endif
