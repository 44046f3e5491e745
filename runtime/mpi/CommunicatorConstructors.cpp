// Making communicators from others.

#include "mpi/Collective.h"
#include "mpi/Group.h"
#include "plan/Opening.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

static Communicator *createLike(const Communicator &Parent) {
  Communicator *Copy = createCommunicator(Parent);
  Copy->Roles = Parent.Roles;
  return Copy;
}

Communicator *mpi::duplicate(Communicator &Parent) {
  Communicator *Copy = createLike(Parent);
  core::duplicate(Parent.Team, Copy->Team);
  return Copy;
}

Communicator *mpi::split(Communicator &Parent, int Colour, int Key) {
  const bool Joins = Colour != MPI_UNDEFINED;
  Communicator *Part = createLike(Parent);
  core::Team &Team = Part->Team;
  const int FirstGroupSize = core::split(
      Parent.Team,
      {Joins ? Colour : core::Wish::Nowhere, Parent.Roles.Own.First != 0, Key},
      Team);
  const bool HasBothGroups = FirstGroupSize > 0 && FirstGroupSize < Team.size();
  if (!Joins || HasBothGroups != Parent.isInter()) {
    Part->release();
    return nullptr;
  }
  castRoles(*Part, Team.index(), Team.size(), FirstGroupSize);
  return Part;
}

static bool copyExtensions(Communicator &From, Communicator &To) {
  for (int Slot = 0; Slot < Extension::SlotCount; ++Slot)
    if (Extension *Kept = From.Extensions[Slot];
        Kept && !Kept->duplicate(From, To.Extensions[Slot]))
      return false;
  return true;
}

static bool giveDuplicate(Communicator &Parent, MPI_Comm *Made) {
  if (!checkPointer(Made, "newcomm"))
    return false;
  Communicator *Copy = duplicate(Parent);
  if (!copyExtensions(Parent, *Copy)) {
    Copy->release();
    *Made = MPI_COMM_NULL;
    return false;
  }
  *Made = publish(Copy);
  return true;
}

static bool giveSplit(Communicator &Parent, int Colour, int Key,
                      MPI_Comm *Made) {
  if (!checkPointer(Made, "newcomm"))
    return false;
  *Made = publish(split(Parent, Colour, Key));
  return true;
}

namespace {

class DuplicationRequest : public ScheduleRequest {
public:
  DuplicationRequest(Communicator &Parent, Communicator &Copy)
      : ScheduleRequest(Parent, plan::Opening::write, Call), Copy(Copy),
        Call(Copy.Team, Parent.Roles, Parent.Team.members()) {
    Copy.retain();
  }
  ~DuplicationRequest() override { Copy.release(); }

private:
  Communicator &Copy;
  plan::Opening Call;
};

} // namespace

int MPI_Comm_dup(MPI_Comm Handle, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && giveDuplicate(*Comm, Made));
}

int MPI_Comm_dup_with_info(MPI_Comm Handle, MPI_Info Info, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && checkHints(Info) && giveDuplicate(*Comm, Made));
}

int MPI_Comm_idup(MPI_Comm Handle, MPI_Comm *Made, MPI_Request *Pending) {
  Communicator *Comm = enter(__func__, Handle);
  if (!Comm || !checkPointer(Made, "newcomm") ||
      !checkPointer(Pending, "request"))
    return raiseError();
  Communicator *Copy = createLike(*Comm);
  *Made = publish(Copy);
  // The others need this rank's part even if a callback fails here.
  return leave(launch(new DuplicationRequest(*Comm, *Copy), Pending) &&
               copyExtensions(*Comm, *Copy));
}

int MPI_Comm_split(MPI_Comm Handle, int Colour, int Key, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm &&
               (Colour >= 0 || Colour == MPI_UNDEFINED ||
                reject(MPI_ERR_ARG,
                       "color is %d, and must be MPI_UNDEFINED or not negative",
                       Colour)) &&
               giveSplit(*Comm, Colour, Key, Made));
}

int MPI_Comm_split_type(MPI_Comm Handle, int Type, int Key, MPI_Info Info,
                        MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  // The ranks of a device share memory.
  return leave(
      Comm && checkHints(Info) &&
      (Type == MPI_COMM_TYPE_SHARED || Type == MPI_UNDEFINED ||
       reject(MPI_ERR_ARG,
              "split_type %d is neither MPI_COMM_TYPE_SHARED nor MPI_UNDEFINED",
              Type)) &&
      giveSplit(*Comm,
                Type == MPI_UNDEFINED ? Type
                                      : int(platform::launch().ThisDevice),
                Key, Made));
}

static bool rejectOutsiders() {
  return reject(MPI_ERR_GROUP,
                "the group has ranks that are not in the communicator, or that "
                "passed another group");
}

int MPI_Comm_create(MPI_Comm Handle, MPI_Group GroupHandle, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  const Group *Wanted = Comm ? findGroup(GroupHandle) : nullptr;
  if (!Wanted || !checkPointer(Made, "newcomm"))
    return raiseError();
  // Ranks may pass disjoint groups, which their first members tell apart.
  const int Rank = Wanted->rank();
  const int Colour = Rank == core::Group::Absent ? MPI_UNDEFINED
                     : Comm->isInter()           ? 0
                                                 : Wanted->Members[0];
  Communicator *Part = split(*Comm, Colour, Rank);
  if (Part && Part->size() != Wanted->Members.size()) {
    Part->release();
    return leave(rejectOutsiders());
  }
  *Made = publish(Part);
  return MPI_SUCCESS;
}

int MPI_Comm_create_group(MPI_Comm Handle, MPI_Group GroupHandle, int Tag,
                          MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  const Group *Wanted = Comm ? findGroup(GroupHandle) : nullptr;
  if (!Wanted || !checkIntra(*Comm) || !checkTag(Tag) ||
      !give(Made, MPI_COMM_NULL, "newcomm"))
    return raiseError();
  const core::Group &Members = Wanted->Members;
  const int Rank = Wanted->rank();
  if (Rank == core::Group::Absent)
    return MPI_SUCCESS;
  // This can take long, so one member checks for all.
  if (Rank == 0 && !core::isSubset(Members, Comm->Team.members()))
    return leave(rejectOutsiders());

  Communicator *Part = createCommunicator(*Comm);
  castRoles(*Part, Rank, Members.size(), Members.size());
  plan::Opening Call(Part->Team, Part->Roles, Members);
  plan::Execution(plan::Opening::write, Call,
                  {Comm->context(Traffic::GroupCreation), Tag})
      .run();
  *Made = publish(Part);
  return MPI_SUCCESS;
}
