// Ordered sets of ranks, kept as runs of equally spaced numbers. A group of one
// run, which most are, needs no memory; the runs of any other are on the heap,
// and shared by all its copies in all ranks.

#ifndef MPI2GPU_CORE_GROUP_H
#define MPI2GPU_CORE_GROUP_H

#include "core/Memory.h"
#include "core/Progress.h"

namespace mpi2gpu::core {

/// `First`, `First + Stride` and so on, `Length` in all.
struct Progression {
  int First;
  int Stride;
  int Length;

  int operator[](int Index) const { return First + Index * Stride; }
};

/// A plain value. Whoever keeps a copy takes it `retained`, and later calls
/// `release`; a function that makes a group has retained it for its caller.
class Group {
public:
  static constexpr int Absent = -1;

  Group() = default;
  /// The stride is not zero.
  explicit Group(Progression Only) : Whole(Only), Table(nullptr) {}

  /// A group whose members are yet to be set, each by anyone and once.
  static Group withRoomFor(int Size);
  void set(int Index, int Rank) const { runs()[Index] = {Index, Rank, 1}; }

  int size() const { return Whole.Length; }
  int operator[](int Index) const {
    return Table ? lookUp(Index) : Whole[Index];
  }
  /// The index of `Rank`, or `Absent`.
  int find(int Rank) const;
  /// The same, faster, of a member of a group that is in rising order.
  int findInRising(int Rank) const;
  int runCount() const { return Table ? Table->Count : 1; }
  /// The members from `Index` to the end of its run.
  Progression runFrom(int Index) const;

  Group retained() const {
    if (Table)
      Table->References.fetchAdd(1, Relaxed);
    return *this;
  }
  void release() const {
    if (Table && Table->References.fetchSub(1, AcquireRelease) == 1)
      platform::release(Table);
  }

private:
  friend class GroupBuilder;

  struct Run {
    int Index;
    int First;
    int Stride;
  };
  /// Followed by the runs.
  struct RunTable {
    Atomic<uint32_t> References;
    int Count;
  };

  static Group withRuns(int Size, int RunCount);
  Run *runs() const { return reinterpret_cast<Run *>(Table + 1); }
  int lookUp(int Index) const;

  /// With a table, only the length counts.
  Progression Whole;
  RunTable *Table;
};

/// Finds many ranks in one group: through a table, if searching would be
/// slower.
class GroupIndex {
public:
  GroupIndex(const Group &Members, int Searches);
  int find(int Rank) const {
    return Indices.empty() ? Members.find(Rank) : Indices[Rank];
  }

private:
  const Group &Members;
  Vector<int> Indices;
};

/// Joins what is appended into as few runs as it can.
class GroupBuilder {
public:
  void append(Progression More);
  void append(int Rank) { append({Rank, 1, 1}); }
  void append(const Group &All) { appendPicked(All, {0, 1, All.size()}); }
  /// Appends the members of `From` at `Indices`.
  void appendPicked(const Group &From, Progression Indices);
  /// Appends the members of `From` that are in `Other`, or that are not.
  void appendFiltered(const Group &From, const Group &Other, bool Inside);

  Group finish() const;

private:
  Vector<Progression> Runs;
};

bool haveSameOrder(const Group &A, const Group &B);
bool isSubset(const Group &Part, const Group &Whole);
/// A rank that `Members` holds twice, or `Group::Absent`. All are below
/// `Bound`.
int findRepeated(const Group &Members, int Bound);

} // namespace mpi2gpu::core

#endif
