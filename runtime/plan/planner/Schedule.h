// The form in which an algorithm says what one member of a collective does.
//
// A put exposes a region to a peer, whose get or fold reads it; between two
// members they pair up in order, and a signal is a put of nothing. Which side
// moves the bytes, and how, is up to the executor.
//
// Steps take effect one after the other. A get or a fold waits for its put. A
// put does not wait, and its region stays unchanged until the next wait, which
// lasts until all of this member's puts have been read.
//
// A batch runs from a get or a fold up to the next put or wait. An executor may
// wait for all the puts that a batch reads before it begins, and may let the
// batch's gets land in any order from then on. No schedule needs buffering.
//
// An algorithm writes its schedule a stage at a time, so that neither the steps
// nor the scratch memory need grow with the team or the data. A stage ends
// with a wait, and leaves nothing in scratch memory for the next.

#ifndef MPI2GPU_PLAN_PLANNER_SCHEDULE_H
#define MPI2GPU_PLAN_PLANNER_SCHEDULE_H

#include "plan/planner/Problem.h"

namespace mpi2gpu::plan {

/// `Length` bytes of a block's stream, from `Offset` on. Where blocks have one
/// size, it may run on into those that follow.
struct Region {
  /// Scratch memory is one block: in a reduction an array of its elements, and
  /// otherwise bytes.
  enum Space : uint8_t { Send, Receive, Scratch };

  Space In;
  int Block;
  size_t Offset;
  size_t Length;

  Region slice(size_t From, size_t Bytes) const {
    return {In, Block, Offset + From, Bytes};
  }
  bool operator==(const Region &) const = default;
};

struct Step {
  enum Action : uint8_t {
    Put,    ///< Exposes `From` to `Peer`.
    Get,    ///< To = what `Peer` put.
    Fold,   ///< To = (what `Peer` put) op From, which may be `To`.
    Copy,   ///< To = From.
    Reduce, ///< To = From op To.
    Wait,
  };

  Action Kind;
  /// An index in the team, and never this member's.
  int Peer;
  Region To;
  Region From;

  bool reads() const { return Kind == Get || Kind == Fold; }
  bool endsBatch() const { return Kind == Put || Kind == Wait; }
};

class Schedule;

/// Writes the next stage, and returns whether another follows it.
using Writer = bool(const Problem &Task, Schedule &Plan);

/// What an algorithm writes to. An executor derives from it, and keeps the
/// steps in whatever form suits it.
class Schedule {
public:
  /// Has `Write` add its next stage, and returns whether another follows.
  bool writeStage(Writer &Write, const Problem &Task);
  void writeAll(Writer &Write, const Problem &Task) {
    while (writeStage(Write, Task)) {
    }
  }
  /// The scratch memory that the steps so far need.
  size_t scratchBytes() const { return ScratchBytes; }

  // For algorithms.
  void put(int Peer, const Region &Data);
  void get(int Peer, const Region &Data);
  void fold(int Peer, const Region &To, const Region &From);
  /// Adds nothing if the two are the same.
  void copy(const Region &To, const Region &From);
  void reduce(const Region &To, const Region &From);
  void wait();
  Region scratch(size_t Offset, size_t Length);

  /// An algorithm's place, from stage to stage.
  size_t Done = 0;
  size_t Offset = 0;

protected:
  ~Schedule() = default;
  virtual void add(const Step &Next) = 0;

private:
  void append(const Step &Next);

  size_t ScratchBytes = 0;
  bool HasJustWaited = true;
};

} // namespace mpi2gpu::plan

#endif
