// Every operation here steps from run to run where it can, so that its time
// depends on how irregular the groups are rather than on how large.

#include "core/Group.h"

namespace mpi2gpu::core {

Group Group::withRuns(int Size, int RunCount) {
  Group Made({0, 1, Size});
  Made.Table = static_cast<RunTable *>(
      allocateOrAbort(sizeof(RunTable) + RunCount * sizeof(Run)));
  Made.Table->References.store(1, Relaxed);
  Made.Table->Count = RunCount;
  return Made;
}

Group Group::withRoomFor(int Size) { return withRuns(Size, Size); }

[[gnu::noinline]] Progression Group::runFrom(int Index) const {
  if (!Table)
    return {Whole[Index], Whole.Stride, size() - Index};
  // No run is empty, which bounds the search from both sides.
  int Low = max(0, Index - (size() - Table->Count));
  int High = min(Index, Table->Count - 1);
  while (Low < High) {
    int Middle = (Low + High + 1) / 2;
    if (runs()[Middle].Index <= Index)
      Low = Middle;
    else
      High = Middle - 1;
  }
  const Run &Found = runs()[Low];
  int End = Low + 1 < Table->Count ? runs()[Low + 1].Index : size();
  return {Found.First + (Index - Found.Index) * Found.Stride, Found.Stride,
          End - Index};
}

[[gnu::noinline]] int Group::lookUp(int Index) const {
  if (Table->Count == size())
    return runs()[Index].First;
  return runFrom(Index).First;
}

static int indexIn(Progression Run, int Rank) {
  int Distance = Rank - Run.First;
  int Index = Distance / Run.Stride;
  bool Holds = Distance % Run.Stride == 0 && Index >= 0 && Index < Run.Length;
  return Holds ? Index : Group::Absent;
}

int Group::find(int Rank) const {
  for (int Start = 0; Start < size();) {
    Progression Run = runFrom(Start);
    if (int Index = indexIn(Run, Rank); Index != Absent)
      return Start + Index;
    Start += Run.Length;
  }
  return Absent;
}

int Group::findInRising(int Rank) const {
  int Low = 0, High = size() - 1;
  while (Low < High) {
    const int Middle = (Low + High) / 2;
    if ((*this)[Middle] < Rank)
      Low = Middle + 1;
    else
      High = Middle;
  }
  return Low;
}

GroupIndex::GroupIndex(const Group &Members, int Searches) : Members(Members) {
  const int JobSize = platform::rankCount();
  if (int64_t(Searches) * (Members.runCount() - 1) <= JobSize)
    return;
  Indices.resize(JobSize);
  for (int &Index : Indices)
    Index = Group::Absent;
  for (int Index = 0; Index < Members.size(); ++Index)
    Indices[Members[Index]] = Index;
}

/// How many members of `Walk`, from its first, lie no further on than `Limit`.
static int countUpTo(Progression Walk, int Limit) {
  return min(Walk.Length, (Limit - Walk.First) / Walk.Stride + 1);
}

namespace {

/// Says that the first `Length` members of a progression are all inside some
/// group, or all outside it. If inside, so is every `Period`th of the first
/// `Reach`, and no other of those is in the same run.
struct Stretch {
  bool IsInside;
  int Length;
  int Period;
  int Reach;
};

} // namespace

static int greatestCommonDivisor(int A, int B) {
  while (B != 0) {
    int Rest = A % B;
    A = B;
    B = Rest;
  }
  return __builtin_abs(A);
}

static Stretch stretchOf(Progression Walk, Progression Run) {
  int Low = min(Run.First, Run[Run.Length - 1]);
  int High = max(Run.First, Run[Run.Length - 1]);
  bool Rises = Walk.Stride > 0;
  if (Rises ? Walk.First > High : Walk.First < Low)
    return {false, Walk.Length};
  if (Walk.First < Low || Walk.First > High)
    return {false, countUpTo(Walk, Rises ? Low - 1 : High + 1)};

  const int Spacing = __builtin_abs(Run.Stride);
  const int Period = Spacing / greatestCommonDivisor(Walk.Stride, Spacing);
  const int Reach = countUpTo(Walk, Rises ? High : Low);
  const int Past = (Walk.First - Low) % Spacing;
  if (Past == 0)
    return {true, Period == 1 ? Reach : 1, Period, Reach};
  if (Period == 1)
    return {false, Reach};
  const int Below = Walk.First - Past;
  return {false, countUpTo(Walk, Rises ? Below + Spacing - 1 : Below + 1)};
}

static Stretch stretchOf(Progression Walk, const Group &Other) {
  int Outside = Walk.Length;
  for (int Start = 0; Start < Other.size();) {
    Progression Run = Other.runFrom(Start);
    Stretch Found = stretchOf(Walk, Run);
    if (Found.IsInside)
      return Found;
    Outside = min(Outside, Found.Length);
    Start += Run.Length;
  }
  return {false, Outside};
}

void GroupBuilder::append(Progression More) {
  if (More.Length == 0)
    return;
  if (!Runs.empty()) {
    Progression &Last = Runs.back();
    int Step = More.First - Last[Last.Length - 1];
    if (Step != 0 && (Last.Length == 1 || Last.Stride == Step) &&
        (More.Length == 1 || More.Stride == Step)) {
      Last = {Last.First, Step, Last.Length + More.Length};
      return;
    }
  }
  Runs.append({More.First, More.Length == 1 ? 1 : More.Stride, More.Length});
}

void GroupBuilder::appendPicked(const Group &From, Progression Indices) {
  while (Indices.Length > 0) {
    Progression Run = From.runFrom(Indices.First);
    int Last = Indices[Indices.Length - 1];
    int Length = 1;
    if (Indices.Stride > 0)
      Length = countUpTo(Indices, Indices.First + Run.Length - 1);
    else if (From.runFrom(Last).Length > Indices.First - Last)
      Length = Indices.Length;
    append({Run.First, Length > 1 ? Run.Stride * Indices.Stride : 1, Length});
    Indices = {Indices[Length], Indices.Stride, Indices.Length - Length};
  }
}

void GroupBuilder::appendFiltered(const Group &From, const Group &Other,
                                  bool Inside) {
  for (int Index = 0; Index < From.size();) {
    Progression Walk = From.runFrom(Index);
    Stretch Next = stretchOf(Walk, Other);
    // Where the two interleave, what is kept may still be a progression.
    if (Next.Period > 1 && Next.Reach > Next.Period && Other.runCount() == 1 &&
        (Inside || Next.Period == 2)) {
      int Skipped = !Inside;
      append({Walk[Skipped], Walk.Stride * Next.Period,
              (Next.Reach - Skipped - 1) / Next.Period + 1});
      Index += Next.Reach;
      continue;
    }
    if (Next.IsInside == Inside)
      append({Walk.First, Walk.Stride, Next.Length});
    Index += Next.Length;
  }
}

Group GroupBuilder::finish() const {
  if (Runs.size() <= 1)
    return Group(Runs.empty() ? Progression{0, 1, 0} : Runs[0]);
  Group Made = Group::withRuns(0, Runs.size());
  Group::Run *Next = Made.runs();
  for (Progression Run : Runs) {
    *Next++ = {Made.Whole.Length, Run.First, Run.Stride};
    Made.Whole.Length += Run.Length;
  }
  return Made;
}

bool haveSameOrder(const Group &A, const Group &B) {
  if (A.size() != B.size())
    return false;
  for (int Index = 0; Index < A.size();) {
    Progression InA = A.runFrom(Index);
    Progression InB = B.runFrom(Index);
    if (InA.First != InB.First)
      return false;
    Index += InA.Stride == InB.Stride ? min(InA.Length, InB.Length) : 1;
  }
  return true;
}

bool isSubset(const Group &Part, const Group &Whole) {
  for (int Index = 0; Index < Part.size();) {
    Stretch Next = stretchOf(Part.runFrom(Index), Whole);
    if (!Next.IsInside)
      return false;
    Index += Next.Length;
  }
  return true;
}

/// Whether each run lies wholly above or wholly below all that come before it.
static bool spreadsOutwards(const Group &Members) {
  int Low = INT32_MAX, High = -1;
  for (int Index = 0; Index < Members.size();) {
    Progression Run = Members.runFrom(Index);
    int RunLow = min(Run.First, Run[Run.Length - 1]);
    int RunHigh = max(Run.First, Run[Run.Length - 1]);
    if (RunLow <= High && RunHigh >= Low)
      return false;
    Low = min(Low, RunLow);
    High = max(High, RunHigh);
    Index += Run.Length;
  }
  return true;
}

int findRepeated(const Group &Members, int Bound) {
  if (spreadsOutwards(Members))
    return Group::Absent;
  Vector<uint32_t> Seen;
  Seen.resize(Bound / 32 + 1);
  for (uint32_t &Word : Seen)
    Word = 0;
  for (int Index = 0; Index < Members.size(); ++Index) {
    int Rank = Members[Index];
    if (Seen[Rank / 32] >> Rank % 32 & 1)
      return Rank;
    Seen[Rank / 32] |= 1U << Rank % 32;
  }
  return Group::Absent;
}

} // namespace mpi2gpu::core
