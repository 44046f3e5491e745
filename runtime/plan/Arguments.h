// A problem for the planner, with the memory that its regions stand for.

#ifndef MPI2GPU_PLAN_ARGUMENTS_H
#define MPI2GPU_PLAN_ARGUMENTS_H

#include "core/Collective.h"
#include "core/Mailbox.h"
#include "plan/planner/Planner.h"

namespace mpi2gpu::plan {

using core::Buffer;

/// Needs none of the arrays that it was described by, but does need the
/// layouts.
class Arguments : public Problem, public core::HeapObject, core::Immovable {
public:
  /// `Members` must outlast it. As it stands it suits a barrier.
  Arguments(const Cast &Roles, const core::Group &Members);

  /// `Shares` are the counts of a reduce-scatter whose shares vary.
  void describe(const core::Collective &Call, const int *Shares = nullptr);
  /// Gives a side blocks of one size, `Stride` bytes apart.
  void setBlocks(Region::Space In, const Buffer &First, ptrdiff_t Stride = 0);
  /// Makes it a neighbour exchange. The lists must outlast it.
  void setNeighbours(const core::Vector<int> &Destinations,
                     const core::Vector<int> &Sources);
  /// Gives a side one more block of its own size.
  void addBlock(Region::Space In, const Buffer &Block);
  /// `Bytes` is what a segment may take in memory, with any holes.
  void limitSegments(size_t Bytes);

  /// Ends the job if the message was sent for another operation than this.
  void checkPurpose(const core::Transfer &Received) const {
    if (Received.Purpose != Purpose)
      core::abortForMismatch({platform::rank(), Purpose, 0, Call},
                             Received.sender());
  }

  size_t largestBlock() const;
  /// Visits the layouts of the user's data, and nulls.
  void forEachLayout(void (&Visit)(const core::Layout *)) const;

  /// Scratch memory then has at least that size, and may have lost its content.
  void reserveScratch(size_t Bytes);
  Buffer operator[](const Region &Part) const;
  /// The address that the operator takes for a part of a reduction's array.
  char *elements(const Buffer &Part) const;

  const core::Group &Members;
  /// Its type is null if the operation is no reduction.
  core::Reduction Combine{};
  core::Misfit Fit{};
  /// Its messages carry this.
  core::Agenda Purpose{};
  const char *Call = core::CurrentCall;

private:
  struct Array {
    Buffer First{};
    ptrdiff_t Stride = 0;
    /// These are empty if the blocks are of one size.
    core::Vector<Buffer> Each;
    core::Vector<size_t> Sizes;
  };

  void reserveBlocks(Region::Space In, int Count);
  void describeSide(Region::Space In, const core::Blocks &Given);
  void describeReduction(const core::Collective &Call, const int *Shares);
  void findHosts();

  Array Arrays[3];
  core::Scratch Room;
  core::Vector<int> HostStarts;
};

} // namespace mpi2gpu::plan

#endif
