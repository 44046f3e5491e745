// What we keep about a communicator, as an attribute of it.
//
// The ends of a link find each other by a name that they work out apart, so a
// communicator needs one too. All members of a parent make its children in the
// same order, so the parent's name and a count will do. Siblings from one call
// share a name, but no two processes.

#ifndef MPI2GPU_PNBC_COMMUNICATOR_H
#define MPI2GPU_PNBC_COMMUNICATOR_H

#include "pnbc/Mail.h"

namespace mpi2gpu::pnbc {

class Communicator {
public:
  static void startNaming();
  static void stopNaming();

  /// Null if the communicator has no name yet.
  static std::shared_ptr<Communicator> find(MPI_Comm Handle);
  /// Goes by the members alone for one that was made behind our back.
  static std::shared_ptr<Communicator> get(MPI_Comm Handle);
  /// For a call that is collective over `Parent`. `Child` may be null.
  static void nameChild(MPI_Comm Parent, MPI_Comm Child);
  /// For a call that is collective over the new communicator only. `Seed` tells
  /// it from those that other threads are making.
  static void nameByMembers(MPI_Comm Handle, uint64_t Seed);
  /// Set around a call that duplicates. The duplicate is named as its
  /// attributes are copied, since it may not be usable yet when the call
  /// returns. Open MPI also copies them in calls that only some of the members
  /// make.
  static inline thread_local bool IsDuplicating = false;

  Communicator(MPI_Comm Handle, Name Identity)
      : Handle(Handle), Identity(Identity) {}

  /// The ranks in MPI_COMM_WORLD of those that can be sent to, or MPI_UNDEFINED
  /// for one of another job.
  const std::vector<int> &peers();
  Name nameNextPlan() { return Identity / Plans / PlanCount++; }
  Name nameStream(int Tag) const { return Identity / Streams / Tag; }
  /// Calls the error handler, unless `Error` is none, and returns `Error`.
  int raise(int Error) const;

private:
  enum Branch { Children, Plans, Streams };

  static std::shared_ptr<Communicator> attach(MPI_Comm Handle, Name Identity);
  static int onDuplicate(MPI_Comm, int, void *, void *Parent, void *Child,
                         int *IsCopied);
  static int onFree(MPI_Comm, int, void *Attribute, void *);
  Name nameNextChild() { return Identity / Children / ChildCount++; }

  /// Null once the program has freed it.
  MPI_Comm Handle;
  const Name Identity;
  /// Whether all members have had it since the same call, and so count alike.
  bool CanNameChildren = true;
  uint64_t ChildCount = 0, PlanCount = 0;
  std::vector<int> Peers;
};

} // namespace mpi2gpu::pnbc

#endif
