#include "mpi/Group.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;
using core::GroupBuilder;

using Groups = Handles<HandleKind::Group, MPI_Group, Group>;

const Group *mpi::findGroup(MPI_Group Handle) {
  // Made on first use, since a rank's globals have no constructors.
  static const Group *Empty;
  if (Handle == MPI_GROUP_EMPTY) {
    if (!Empty)
      Empty = new Group(core::Group({0, 1, 0}));
    return Empty;
  }
  const Group *Found = Groups::find(Handle);
  if (!Found)
    rejectHandle(MPI_ERR_GROUP, "group", Handle, Handle == MPI_GROUP_NULL);
  return Found;
}

static const Group *enterGroup(const char *Name, MPI_Group Handle) {
  return enter(Name) ? findGroup(Handle) : nullptr;
}

static bool giveBuilt(MPI_Group *Handle, const GroupBuilder &Built) {
  if (!checkPointer(Handle, "newgroup"))
    return false;
  const core::Group Members = Built.finish();
  *Handle = Members.size() ? Groups::add(new Group(Members)) : MPI_GROUP_EMPTY;
  return true;
}

static core::Group partOf(const Communicator &Comm, plan::Span Part) {
  const core::Group &All = Comm.Team.members();
  if (Part.Size == All.size())
    return All.retained();
  GroupBuilder Built;
  Built.appendPicked(All, {Part.First, 1, Part.Size});
  return Built.finish();
}

bool mpi::giveGroup(MPI_Group *Handle, const Communicator &Comm,
                    plan::Span Part) {
  if (!checkPointer(Handle, "group"))
    return false;
  bool IsOwn = Part.First == Comm.Roles.Own.First;
  *Handle = Groups::add(
      new Group(partOf(Comm, Part), IsOwn ? Comm.rank() : core::Group::Absent));
  return true;
}

static int rankOrUndefined(int Rank) {
  return Rank == core::Group::Absent ? MPI_UNDEFINED : Rank;
}

static bool checkMember(const Group &In, int Rank) {
  int Size = In.Members.size();
  return (Rank >= 0 && Rank < Size) ||
         reject(MPI_ERR_RANK, "rank %d is outside 0 to %d, for group size %d",
                Rank, Size - 1, Size);
}

static bool checkLength(int Count, const void *Array, const char *Name) {
  return checkNotNegative(Count, "n") && checkArray(Array, Count, Name);
}

static int compare(const core::Group &A, const core::Group &B) {
  if (core::haveSameOrder(A, B))
    return MPI_IDENT;
  return A.size() == B.size() && core::isSubset(A, B) ? MPI_SIMILAR
                                                      : MPI_UNEQUAL;
}

static int compare(const Communicator &A, const Communicator &B) {
  if (&A == &B)
    return MPI_IDENT;
  if (A.isInter() != B.isInter())
    return MPI_UNEQUAL;
  auto CompareParts = [&](plan::Span InA, plan::Span InB) {
    return compare(Group(partOf(A, InA)).Members,
                   Group(partOf(B, InB)).Members);
  };
  // The constants rise as likeness falls.
  int Result = core::max(MPI_CONGRUENT, CompareParts(A.Roles.Own, B.Roles.Own));
  if (A.isInter())
    Result = core::max(Result, CompareParts(A.Roles.Peers, B.Roles.Peers));
  return Result;
}

static bool listRanks(GroupBuilder &List, const Group &From, int Count,
                      const int *Ranks) {
  if (!checkLength(Count, Ranks, "ranks"))
    return false;
  for (int Index = 0; Index < Count; ++Index) {
    if (!checkMember(From, Ranks[Index]))
      return false;
    List.append(Ranks[Index]);
  }
  return true;
}

static bool listRanks(GroupBuilder &List, const Group &From, int Count,
                      int Ranges[][3]) {
  if (!checkLength(Count, Ranges, "ranges"))
    return false;
  for (int Index = 0; Index < Count; ++Index) {
    auto [First, Last, Stride] = Ranges[Index];
    int64_t Distance = int64_t(Last) - First;
    if (Stride == 0 || Distance * Stride < 0)
      return reject(MPI_ERR_ARG, "stride %d does not lead from %d to %d",
                    Stride, First, Last);
    int64_t Steps = Distance / Stride;
    if (!checkMember(From, First) || !checkMember(From, First + Steps * Stride))
      return false;
    List.append({First, Stride, int(Steps) + 1});
  }
  return true;
}

static bool giveSelection(MPI_Group *Made, const Group &From,
                          const GroupBuilder &List, bool Includes) {
  const int Size = From.Members.size();
  const Group Listed(List.finish());
  if (int Twice = core::findRepeated(Listed.Members, Size);
      Twice != core::Group::Absent)
    return reject(MPI_ERR_RANK, "rank %d is named twice", Twice);

  GroupBuilder Unlisted, Built;
  if (!Includes)
    Unlisted.appendFiltered(core::Group({0, 1, Size}), Listed.Members, false);
  const Group Rest(Unlisted.finish());
  const core::Group &Kept = Includes ? Listed.Members : Rest.Members;
  for (int Index = 0; Index < Kept.size();) {
    core::Progression Run = Kept.runFrom(Index);
    Built.appendPicked(From.Members, Run);
    Index += Run.Length;
  }
  return giveBuilt(Made, Built);
}

template <typename Array>
static int select(const char *Name, MPI_Group Handle, int Count, Array Ranks,
                  bool Includes, MPI_Group *Made) {
  const Group *From = enterGroup(Name, Handle);
  GroupBuilder List;
  return leave(From && listRanks(List, *From, Count, Ranks) &&
               giveSelection(Made, *From, List, Includes));
}

namespace {
enum class SetOperation { Union, Intersection, Difference };
} // namespace

static int combine(const char *Name, SetOperation Kind, MPI_Group First,
                   MPI_Group Second, MPI_Group *Made) {
  const Group *A = enterGroup(Name, First);
  const Group *B = A ? findGroup(Second) : nullptr;
  if (!B)
    return raiseError();
  GroupBuilder Built;
  if (Kind == SetOperation::Union) {
    Built.append(A->Members);
    Built.appendFiltered(B->Members, A->Members, /*Inside=*/false);
  } else {
    Built.appendFiltered(A->Members, B->Members,
                         Kind == SetOperation::Intersection);
  }
  return leave(giveBuilt(Made, Built));
}

int MPI_Comm_group(MPI_Comm Handle, MPI_Group *Made) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && giveGroup(Made, *Comm, Comm->Roles.Own));
}

int MPI_Comm_compare(MPI_Comm First, MPI_Comm Second, int *Result) {
  Communicator *A = enter(__func__, First);
  Communicator *B = A ? findCommunicator(Second) : nullptr;
  return leave(B && give(Result, compare(*A, *B), "result"));
}

int MPI_Group_size(MPI_Group Handle, int *Size) {
  const Group *Found = enterGroup(__func__, Handle);
  return leave(Found && give(Size, Found->Members.size(), "size"));
}

int MPI_Group_rank(MPI_Group Handle, int *Rank) {
  const Group *Found = enterGroup(__func__, Handle);
  return leave(Found && give(Rank, rankOrUndefined(Found->rank()), "rank"));
}

int MPI_Group_translate_ranks(MPI_Group First, int Count, const int Ranks[],
                              MPI_Group Second, int Translated[]) {
  const Group *From = enterGroup(__func__, First);
  const Group *To = From ? findGroup(Second) : nullptr;
  if (!To || !checkLength(Count, Ranks, "ranks1") ||
      !checkArray(Translated, Count, "ranks2"))
    return raiseError();
  const core::GroupIndex InSecond(To->Members, Count);
  for (int Index = 0; Index < Count; ++Index) {
    int Rank = Ranks[Index];
    if (Rank != MPI_PROC_NULL && !checkMember(*From, Rank))
      return raiseError();
    Translated[Index] =
        Rank == MPI_PROC_NULL
            ? Rank
            : rankOrUndefined(InSecond.find(From->Members[Rank]));
  }
  return MPI_SUCCESS;
}

int MPI_Group_compare(MPI_Group First, MPI_Group Second, int *Result) {
  const Group *A = enterGroup(__func__, First);
  const Group *B = A ? findGroup(Second) : nullptr;
  return leave(B && give(Result, compare(A->Members, B->Members), "result"));
}

int MPI_Group_union(MPI_Group First, MPI_Group Second, MPI_Group *Made) {
  return combine(__func__, SetOperation::Union, First, Second, Made);
}

int MPI_Group_intersection(MPI_Group First, MPI_Group Second, MPI_Group *Made) {
  return combine(__func__, SetOperation::Intersection, First, Second, Made);
}

int MPI_Group_difference(MPI_Group First, MPI_Group Second, MPI_Group *Made) {
  return combine(__func__, SetOperation::Difference, First, Second, Made);
}

int MPI_Group_incl(MPI_Group From, int Count, const int Ranks[],
                   MPI_Group *Made) {
  return select(__func__, From, Count, Ranks, /*Includes=*/true, Made);
}

int MPI_Group_excl(MPI_Group From, int Count, const int Ranks[],
                   MPI_Group *Made) {
  return select(__func__, From, Count, Ranks, /*Includes=*/false, Made);
}

int MPI_Group_range_incl(MPI_Group From, int Count, int Ranges[][3],
                         MPI_Group *Made) {
  return select(__func__, From, Count, Ranges, /*Includes=*/true, Made);
}

int MPI_Group_range_excl(MPI_Group From, int Count, int Ranges[][3],
                         MPI_Group *Made) {
  return select(__func__, From, Count, Ranges, /*Includes=*/false, Made);
}

int MPI_Group_free(MPI_Group *Handle) {
  if (!enter(__func__) || !checkPointer(Handle, "group"))
    return raiseError();
  if (*Handle != MPI_GROUP_EMPTY) {
    const Group *Found = findGroup(*Handle);
    if (!Found)
      return raiseError();
    Groups::remove(*Handle);
    delete Found;
  }
  *Handle = MPI_GROUP_NULL;
  return MPI_SUCCESS;
}
