#include "pnbc/Call.h"

#include "pnbc/Neighbourhood.h"

namespace mpi2gpu::pnbc {

namespace {

/// One side of a call, as the program gave it.
template <typename T = int> struct Layout {
  MPI_Datatype Type = MPI_DATATYPE_NULL;
  int Count = 0;
  bool IsVaried = false;
  const int *Counts = nullptr;
  const T *Displacements = nullptr;
  const MPI_Datatype *Types = nullptr;

  void addTo(Blocks &Side, int Number) const {
    if (!IsVaried)
      Side.addEqual(Number, Count, Type);
    else if (Types && Counts && Displacements)
      Side.addMixed(Number, Counts, Displacements, Types);
    else if constexpr (std::is_same_v<T, int>)
      Side.addVaried(Number, Counts, Displacements, Type);
    else
      Side.addVaried(Number, nullptr, nullptr, Type);
  }
};

/// A call that is being described.
class Draft {
public:
  Draft(const plan::Operation &Kind, const void *Send, void *Receive,
        MPI_Comm Comm, int Root = 0) {
    int JoinsGroups = true;
    if (Comm != MPI_COMM_NULL)
      PMPI_Comm_test_inter(Comm, &JoinsGroups);
    if (JoinsGroups)
      return;
    PMPI_Comm_rank(Comm, &Rank);
    PMPI_Comm_size(Comm, &Size);
    if (Root < 0 || Root >= Size)
      return;
    Result.reset(new Call{&Kind, Send, Receive});
    Result->Root = Root;
    Result->InPlace = Result->ReadsReceive = Send == MPI_IN_PLACE;
  }

  explicit operator bool() const { return Result != nullptr; }
  Call *operator->() const { return Result.get(); }
  bool isRoot() const { return Rank == Result->Root; }

  /// Keeps the description only if the arguments are valid.
  std::unique_ptr<Call> finish(bool IsValid = true) {
    if (!IsValid || !Result->Send.isValid() || !Result->Receive.isValid())
      return nullptr;
    return std::move(Result);
  }

  int Rank = 0, Size = 0;

private:
  std::unique_ptr<Call> Result;
};

} // namespace

static Layout<> equal(int Count, MPI_Datatype Type) { return {Type, Count}; }

static Layout<> varied(const int *Counts, const int *Displacements,
                       MPI_Datatype Type) {
  return {Type, 0, true, Counts, Displacements};
}

template <typename T>
static Layout<T> mixed(const int *Counts, const T *Displacements,
                       const MPI_Datatype *Types) {
  return {MPI_DATATYPE_NULL, 0, true, Counts, Displacements, Types};
}

std::unique_ptr<Call> describeBarrier(MPI_Comm Comm) {
  Draft It(plan::Barrier, nullptr, nullptr, Comm);
  return It ? It.finish() : nullptr;
}

std::unique_ptr<Call> describeBcast(void *Buffer, int Count, MPI_Datatype Type,
                                    int Root, MPI_Comm Comm) {
  Draft It(plan::Broadcast, nullptr, Buffer, Comm, Root);
  if (!It)
    return nullptr;
  It->Receive.addEqual(1, Count, Type);
  It->Scale = It->Receive.longest();
  It->ReadsReceive = It.isRoot();
  It->WritesReceive = !It.isRoot();
  return It.finish(Buffer != MPI_IN_PLACE);
}

static std::unique_ptr<Call> gather(const void *Send, Layout<> Own,
                                    void *Receive, Layout<> All, int Root,
                                    MPI_Comm Comm) {
  Draft It(plan::Gather, Send, Receive, Comm, Root);
  if (!It)
    return nullptr;
  if (!It->InPlace)
    Own.addTo(It->Send, 1);
  if (It.isRoot())
    All.addTo(It->Receive, It.Size);
  It->IsVaried = All.IsVaried;
  if (!All.IsVaried)
    It->Scale = (It.isRoot() ? It->Receive : It->Send).longest();
  return It.finish(It.isRoot() ? Receive != MPI_IN_PLACE : !It->InPlace);
}

static std::unique_ptr<Call> scatter(const void *Send, Layout<> All,
                                     void *Receive, Layout<> Own, int Root,
                                     MPI_Comm Comm) {
  Draft It(plan::Scatter, Send, Receive, Comm, Root);
  if (!It)
    return nullptr;
  It->InPlace = Receive == MPI_IN_PLACE;
  It->ReadsReceive = false;
  if (!It->InPlace)
    Own.addTo(It->Receive, 1);
  if (It.isRoot())
    All.addTo(It->Send, It.Size);
  It->IsVaried = All.IsVaried;
  if (!All.IsVaried)
    It->Scale = (It.isRoot() ? It->Send : It->Receive).longest();
  return It.finish(It.isRoot() ? Send != MPI_IN_PLACE : !It->InPlace);
}

static std::unique_ptr<Call> allgather(const void *Send, Layout<> Own,
                                       void *Receive, Layout<> All,
                                       MPI_Comm Comm) {
  Draft It(plan::Allgather, Send, Receive, Comm);
  if (!It)
    return nullptr;
  if (!It->InPlace)
    Own.addTo(It->Send, 1);
  All.addTo(It->Receive, It.Size);
  It->IsVaried = All.IsVaried;
  It->Scale = It->Receive.longest();
  return It.finish(Receive != MPI_IN_PLACE);
}

static std::unique_ptr<Call> alltoall(const void *Send, Layout<> Out,
                                      void *Receive, Layout<> In,
                                      MPI_Comm Comm) {
  Draft It(plan::Alltoall, Send, Receive, Comm);
  if (!It)
    return nullptr;
  if (!It->InPlace)
    Out.addTo(It->Send, It.Size);
  In.addTo(It->Receive, It.Size);
  It->IsVaried = In.IsVaried;
  It->IsIrregular = In.IsVaried && !It->InPlace;
  if (!In.IsVaried)
    It->Scale = It->Receive.longest();
  return It.finish(Receive != MPI_IN_PLACE);
}

static std::unique_ptr<Call> reduction(const plan::Operation &Kind,
                                       const void *Send, void *Receive,
                                       int Count, MPI_Datatype Type, MPI_Op Op,
                                       MPI_Comm Comm, int Root = 0) {
  Draft It(Kind, Send, Receive, Comm, Root);
  if (!It || Count < 0)
    return nullptr;
  It->Operator = Reduction::find(Op, Type);
  It->Scale = Count * It->Operator.Unit;
  It->Send.addArray(It->Scale);
  It->Receive.addArray(It->Scale);
  const bool HasResult = &Kind != &plan::Reduce || It.isRoot();
  return It.finish(It->Operator.Combine &&
                   (HasResult ? Receive != MPI_IN_PLACE : !It->InPlace));
}

static std::unique_ptr<Call> reduceScatter(const void *Send, void *Receive,
                                           Layout<> Shares, MPI_Op Op,
                                           MPI_Comm Comm) {
  Draft It(plan::ReduceScatter, Send, Receive, Comm);
  if (!It || (Shares.IsVaried && !Shares.Counts))
    return nullptr;
  It->Operator = Reduction::find(Op, Shares.Type);
  std::vector<size_t> Bytes;
  for (int Member = 0; Member < It.Size; ++Member) {
    const int Count = Shares.IsVaried ? Shares.Counts[Member] : Shares.Count;
    if (Count < 0)
      return nullptr;
    Bytes.push_back(Count * It->Operator.Unit);
    It->Scale += Bytes.back();
  }
  It->IsVaried = Shares.IsVaried;
  It->Receive.addArray(Bytes[It.Rank]);
  It->Send.addArray(It->Scale);
  It->Send.divide(std::move(Bytes), Shares.IsVaried);
  return It.finish(It->Operator.Combine && Receive != MPI_IN_PLACE);
}

template <typename T>
static std::unique_ptr<Call> exchange(const void *Send, Layout<T> Out,
                                      void *Receive, Layout<T> In,
                                      MPI_Comm Comm, bool SendsOne = false) {
  Draft It(plan::Neighbour, Send, Receive, Comm);
  if (!It)
    return nullptr;
  std::optional<Neighbourhood> Around = Neighbourhood::of(Comm);
  if (!Around || It->InPlace || Receive == MPI_IN_PLACE)
    return nullptr;
  if (SendsOne)
    It->Send.addRepeated(Around->Destinations.size(), Out.Count, Out.Type);
  else
    Out.addTo(It->Send, Around->Destinations.size());
  In.addTo(It->Receive, Around->Sources.size());
  It->Send.address(std::move(Around->Destinations));
  It->Receive.address(std::move(Around->Sources));
  // What goes down an axis comes in from above, also where both are one rank.
  if (Around->IsGrid)
    It->Receive.swapPairs();
  It->IsVaried = In.IsVaried;
  It->IsIrregular = true;
  return It.finish();
}

std::unique_ptr<Call> describeGather(const void *Send, int SendCount,
                                     MPI_Datatype SendType, void *Receive,
                                     int Count, MPI_Datatype Type, int Root,
                                     MPI_Comm Comm) {
  return gather(Send, equal(SendCount, SendType), Receive, equal(Count, Type),
                Root, Comm);
}

std::unique_ptr<Call> describeGatherv(const void *Send, int SendCount,
                                      MPI_Datatype SendType, void *Receive,
                                      const int *Counts, const int *Places,
                                      MPI_Datatype Type, int Root,
                                      MPI_Comm Comm) {
  return gather(Send, equal(SendCount, SendType), Receive,
                varied(Counts, Places, Type), Root, Comm);
}

std::unique_ptr<Call> describeScatter(const void *Send, int SendCount,
                                      MPI_Datatype SendType, void *Receive,
                                      int Count, MPI_Datatype Type, int Root,
                                      MPI_Comm Comm) {
  return scatter(Send, equal(SendCount, SendType), Receive, equal(Count, Type),
                 Root, Comm);
}

std::unique_ptr<Call> describeScatterv(const void *Send, const int *SendCounts,
                                       const int *SendPlaces,
                                       MPI_Datatype SendType, void *Receive,
                                       int Count, MPI_Datatype Type, int Root,
                                       MPI_Comm Comm) {
  return scatter(Send, varied(SendCounts, SendPlaces, SendType), Receive,
                 equal(Count, Type), Root, Comm);
}

std::unique_ptr<Call> describeAllgather(const void *Send, int SendCount,
                                        MPI_Datatype SendType, void *Receive,
                                        int Count, MPI_Datatype Type,
                                        MPI_Comm Comm) {
  return allgather(Send, equal(SendCount, SendType), Receive,
                   equal(Count, Type), Comm);
}

std::unique_ptr<Call> describeAllgatherv(const void *Send, int SendCount,
                                         MPI_Datatype SendType, void *Receive,
                                         const int *Counts, const int *Places,
                                         MPI_Datatype Type, MPI_Comm Comm) {
  return allgather(Send, equal(SendCount, SendType), Receive,
                   varied(Counts, Places, Type), Comm);
}

std::unique_ptr<Call> describeAlltoall(const void *Send, int SendCount,
                                       MPI_Datatype SendType, void *Receive,
                                       int Count, MPI_Datatype Type,
                                       MPI_Comm Comm) {
  return alltoall(Send, equal(SendCount, SendType), Receive, equal(Count, Type),
                  Comm);
}

std::unique_ptr<Call> describeAlltoallv(const void *Send, const int *SendCounts,
                                        const int *SendPlaces,
                                        MPI_Datatype SendType, void *Receive,
                                        const int *Counts, const int *Places,
                                        MPI_Datatype Type, MPI_Comm Comm) {
  return alltoall(Send, varied(SendCounts, SendPlaces, SendType), Receive,
                  varied(Counts, Places, Type), Comm);
}

std::unique_ptr<Call>
describeAlltoallw(const void *Send, const int *SendCounts,
                  const int *SendPlaces, const MPI_Datatype *SendTypes,
                  void *Receive, const int *Counts, const int *Places,
                  const MPI_Datatype *Types, MPI_Comm Comm) {
  return alltoall(Send, mixed(SendCounts, SendPlaces, SendTypes), Receive,
                  mixed(Counts, Places, Types), Comm);
}

std::unique_ptr<Call> describeReduce(const void *Send, void *Receive, int Count,
                                     MPI_Datatype Type, MPI_Op Op, int Root,
                                     MPI_Comm Comm) {
  return reduction(plan::Reduce, Send, Receive, Count, Type, Op, Comm, Root);
}

std::unique_ptr<Call> describeAllreduce(const void *Send, void *Receive,
                                        int Count, MPI_Datatype Type, MPI_Op Op,
                                        MPI_Comm Comm) {
  return reduction(plan::Allreduce, Send, Receive, Count, Type, Op, Comm);
}

std::unique_ptr<Call> describeScan(const void *Send, void *Receive, int Count,
                                   MPI_Datatype Type, MPI_Op Op,
                                   MPI_Comm Comm) {
  return reduction(plan::Scan, Send, Receive, Count, Type, Op, Comm);
}

std::unique_ptr<Call> describeExscan(const void *Send, void *Receive, int Count,
                                     MPI_Datatype Type, MPI_Op Op,
                                     MPI_Comm Comm) {
  return reduction(plan::ExclusiveScan, Send, Receive, Count, Type, Op, Comm);
}

std::unique_ptr<Call> describeReduce_scatter_block(const void *Send,
                                                   void *Receive, int Count,
                                                   MPI_Datatype Type, MPI_Op Op,
                                                   MPI_Comm Comm) {
  return reduceScatter(Send, Receive, equal(Count, Type), Op, Comm);
}

std::unique_ptr<Call> describeReduce_scatter(const void *Send, void *Receive,
                                             const int *Counts,
                                             MPI_Datatype Type, MPI_Op Op,
                                             MPI_Comm Comm) {
  return reduceScatter(Send, Receive, varied(Counts, nullptr, Type), Op, Comm);
}

std::unique_ptr<Call>
describeNeighbor_allgather(const void *Send, int SendCount,
                           MPI_Datatype SendType, void *Receive, int Count,
                           MPI_Datatype Type, MPI_Comm Comm) {
  return exchange(Send, equal(SendCount, SendType), Receive, equal(Count, Type),
                  Comm, /*SendsOne=*/true);
}

std::unique_ptr<Call> describeNeighbor_allgatherv(
    const void *Send, int SendCount, MPI_Datatype SendType, void *Receive,
    const int *Counts, const int *Places, MPI_Datatype Type, MPI_Comm Comm) {
  return exchange(Send, equal(SendCount, SendType), Receive,
                  varied(Counts, Places, Type), Comm, /*SendsOne=*/true);
}

std::unique_ptr<Call> describeNeighbor_alltoall(const void *Send, int SendCount,
                                                MPI_Datatype SendType,
                                                void *Receive, int Count,
                                                MPI_Datatype Type,
                                                MPI_Comm Comm) {
  return exchange(Send, equal(SendCount, SendType), Receive, equal(Count, Type),
                  Comm);
}

std::unique_ptr<Call>
describeNeighbor_alltoallv(const void *Send, const int *SendCounts,
                           const int *SendPlaces, MPI_Datatype SendType,
                           void *Receive, const int *Counts, const int *Places,
                           MPI_Datatype Type, MPI_Comm Comm) {
  return exchange(Send, varied(SendCounts, SendPlaces, SendType), Receive,
                  varied(Counts, Places, Type), Comm);
}

std::unique_ptr<Call> describeNeighbor_alltoallw(
    const void *Send, const int *SendCounts, const MPI_Aint *SendPlaces,
    const MPI_Datatype *SendTypes, void *Receive, const int *Counts,
    const MPI_Aint *Places, const MPI_Datatype *Types, MPI_Comm Comm) {
  return exchange(Send, mixed(SendCounts, SendPlaces, SendTypes), Receive,
                  mixed(Counts, Places, Types), Comm);
}

} // namespace mpi2gpu::pnbc
