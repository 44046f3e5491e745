// What the collective calls share. Each checks its arguments into a
// `core::Collective`. A blocking one then runs in the core if it can, a
// nonblocking one as a schedule, and a persistent one as a linked schedule.

#ifndef MPI2GPU_MPI_COLLECTIVE_H
#define MPI2GPU_MPI_COLLECTIVE_H

#include "core/Spread.h"
#include "mpi/Communicator.h"
#include "mpi/Datatype.h"
#include "mpi/Request.h"
#include "plan/Choice.h"

namespace mpi2gpu::mpi {

/// Rejects an operation in which a block was too long, and warns of one in
/// which a block was too short.
bool checkFit(const core::Misfit &Fit);

/// A subclass owns `Task`.
class CollectiveRequest : public Request {
public:
  CollectiveRequest(Communicator &Comm, const plan::Arguments &Task)
      : Comm(Comm), Task(Task) {
    Comm.retain();
  }
  ~CollectiveRequest() override { Comm.release(); }

  bool report(MPI_Status *Status) override;
  bool cancel() override;

private:
  Communicator &Comm;
  const plan::Arguments &Task;
};

/// A nonblocking collective. `Task` is not looked at before `start`.
class ScheduleRequest : public CollectiveRequest {
public:
  ScheduleRequest(Communicator &Comm, plan::Writer &Write,
                  plan::Arguments &Task)
      : CollectiveRequest(Comm, Task), Run(Write, Task, Comm.nextChannel()) {}

  bool start() override;
  bool isComplete() override { return Run.isDone(); }

private:
  plan::Execution Run;
};

/// Owns arguments that outlast their call, and keeps their datatypes alive.
class HeldArguments : core::Immovable {
public:
  explicit HeldArguments(plan::Arguments *Task) : Task(Task) {
    Task->forEachLayout(retain);
  }
  ~HeldArguments() {
    Task->forEachLayout(release);
    delete Task;
  }

private:
  plan::Arguments *Task;
};

// The three forms of a collective. The last two take over `Task`.
bool runSchedule(Communicator &Comm, const plan::Operation &Kind,
                 plan::Arguments &Task);
bool launchSchedule(Communicator &Comm, const plan::Operation &Kind,
                    plan::Arguments *Task, MPI_Request *Handle);
bool launchPlan(Communicator &Comm, const plan::Operation &Kind,
                plan::Arguments *Task, MPI_Info Hints, MPI_Request *Handle);

/// The arguments that describe an array with a block for each peer.
struct UniformBlocks {
  const void *Address;
  int Count;
  MPI_Datatype Type;
};

struct VariedBlocks {
  const void *Address;
  const int *Counts;
  const int *Offsets;
  MPI_Datatype Type;
};

/// The offsets are in bytes.
template <typename Offset> struct TypedBlocksWith {
  /// Programs leave the type of an empty block unset.
  const Datatype *findType(int Block) const {
    return findCommittedType(Counts[Block] ? Types[Block] : MPI_BYTE);
  }

  const void *Address;
  const int *Counts;
  const Offset *Offsets;
  const MPI_Datatype *Types;
};

/// A collective call whose arguments are being checked.
struct CollectiveCall : core::Collective {
  CollectiveCall(const char *Name, MPI_Comm Handle)
      : Collective{}, Comm(enter(Name, Handle)) {}

  bool describe(core::Blocks &Side, UniformBlocks Given) const;
  bool describe(core::Blocks &Side, VariedBlocks Given) const;
  /// Sets `Root` to the root's index in the team, or to
  /// `plan::Cast::Bystander`.
  bool describeRoot(int Given);
  /// Sets `InPlace` if `Address` asks for it where that is allowed.
  bool takesInPlace(const void *Address) {
    return InPlace = Address == MPI_IN_PLACE && !Comm->isInter();
  }

  bool isRoot() const { return Root == Comm->Roles.Self; }
  /// Whether this rank is one that the root deals with.
  bool isLeaf() const {
    return !Comm->isInter() || (!isRoot() && Root != plan::Cast::Bystander);
  }

  /// These are inlined, so that a program gets the algorithms of its own calls
  /// alone.
  [[gnu::always_inline]] bool run(core::Agenda::Business Kind,
                                  void (&InOneGroup)(core::Team &,
                                                     core::Collective &)) {
    if (Comm->isInter() || plan::isOverridden(operationFor(Kind)) ||
        !core::canRunDirectly(Comm->Team, Kind, *this))
      return run(Kind);
    InOneGroup(Comm->Team, *this);
    return checkFit(Fit);
  }
  [[gnu::always_inline]] bool run(core::Agenda::Business Kind) const {
    return runAsSchedule(Kind, operationFor(Kind));
  }
  [[gnu::always_inline]] bool start(core::Agenda::Business Kind,
                                    MPI_Request *Handle) const {
    return launchSchedule(*Comm, operationFor(Kind), newTask(Kind), Handle);
  }
  [[gnu::always_inline]] bool prepare(core::Agenda::Business Kind,
                                      MPI_Info Hints,
                                      MPI_Request *Handle) const {
    return launchPlan(*Comm, operationFor(Kind), newTask(Kind), Hints, Handle);
  }

  /// Null if the call has already failed.
  Communicator *Comm;
  /// Whether the call is one whose blocks may differ in size.
  bool IsVaried = false;
  /// The counts of MPI_Reduce_scatter.
  const int *Shares = nullptr;

private:
  [[gnu::always_inline]] static const plan::Operation &
  operationFor(core::Agenda::Business Kind) {
    switch (Kind) {
    case core::Agenda::Barrier:
      return plan::Barrier;
    case core::Agenda::Broadcast:
      return plan::Broadcast;
    case core::Agenda::Gather:
      return plan::Gather;
    case core::Agenda::Scatter:
      return plan::Scatter;
    case core::Agenda::Allgather:
      return plan::Allgather;
    case core::Agenda::Alltoall:
      return plan::Alltoall;
    case core::Agenda::Reduce:
      return plan::Reduce;
    case core::Agenda::Allreduce:
      return plan::Allreduce;
    case core::Agenda::Scan:
      return plan::Scan;
    case core::Agenda::ExclusiveScan:
      return plan::ExclusiveScan;
    default:
      return plan::ReduceScatter;
    }
  }

  bool runAsSchedule(core::Agenda::Business Kind,
                     const plan::Operation &Methods) const;
  plan::Arguments *newTask(core::Agenda::Business Kind) const;
  void describeTask(plan::Arguments &Task, core::Agenda::Business Kind) const;
};

} // namespace mpi2gpu::mpi

#endif
