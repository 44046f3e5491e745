// What the collective calls share. Each checks its arguments into a
// `core::Collective`. A blocking one then runs in the core, and a nonblocking
// one as a schedule.

#ifndef MPI2GPU_MPI_COLLECTIVE_H
#define MPI2GPU_MPI_COLLECTIVE_H

#include "core/Spread.h"
#include "mpi/Communicator.h"
#include "mpi/Datatype.h"
#include "mpi/Request.h"

namespace mpi2gpu::mpi {

/// Rejects an operation in which a block did not fit.
bool checkNothingCut(const core::Collective &Call);

void runSchedule(Communicator &Comm, plan::Algorithm &Write,
                 core::Collective &Call);

void runAsSchedule(Communicator &Comm, core::Agenda::Business Kind,
                   core::Collective &Call);

/// A nonblocking collective. A subclass owns `Call`, which is not looked at
/// before `start`.
class ScheduleRequest : public Request {
public:
  ScheduleRequest(Communicator &Comm, plan::Algorithm &Write,
                  core::Collective &Call);
  ~ScheduleRequest() override { Comm.release(); }

  bool start() override;
  bool isComplete() override { return Run.isDone(); }
  bool report(MPI_Status *Status) override;
  bool cancel() override;

protected:
  Communicator &Comm;

private:
  const core::Collective &Arguments;
  plan::Execution Run;
};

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

  bool run(core::Agenda::Business Kind,
           void (&InOneGroup)(core::Team &, core::Collective &)) {
    if (Comm->isInter())
      Comm->RunBetweenGroups(*Comm, Kind, *this);
    else if (core::canRunDirectly(Comm->Team, Kind, *this))
      InOneGroup(Comm->Team, *this);
    else
      runAsSchedule(*Comm, Kind, *this);
    return checkNothingCut(*this);
  }
  bool run(plan::Algorithm &Write) {
    runSchedule(*Comm, Write, *this);
    return checkNothingCut(*this);
  }
  /// The request has its own copy of the call, and of any arrays of types.
  bool start(plan::Algorithm &Write, MPI_Request *Handle) const;

  /// Null if the call has already failed.
  Communicator *Comm;
};

} // namespace mpi2gpu::mpi

#endif
