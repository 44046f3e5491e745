// The collectives that only move data. An argument is checked only at the ranks
// where it counts.

#include "mpi/Collective.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;
using core::Agenda;

namespace {

using TypedBlocks = TypedBlocksWith<int>;

struct DataCall : CollectiveCall {
  using CollectiveCall::CollectiveCall;

  bool broadcast(UniformBlocks Data, int Given) {
    // Programs give some members more room than the root's data needs. On one
    // device the best algorithm is the same for any size, so that can work.
    IsVaried = platform::launch().DeviceCount <= 1 && !plan::jobOverride();
    return Comm && describeRoot(Given) &&
           (Root == plan::Cast::Bystander || describe(Receive, Data));
  }

  /// In a gather or a scatter, `Whole` is the root's side.
  template <typename Array>
  bool rooted(core::Blocks &Whole, Array All, core::Blocks &Part,
              UniformBlocks Own, int Given) {
    IsVaried = __is_same(Array, VariedBlocks);
    return Comm && describeRoot(Given) && (!isRoot() || describe(Whole, All)) &&
           (!isLeaf() || (isRoot() && takesInPlace(Own.Address)) ||
            describe(Part, Own));
  }
  template <typename Array>
  bool gather(UniformBlocks Own, Array All, int Given) {
    return rooted(Receive, All, Send, Own, Given);
  }
  template <typename Array>
  bool scatter(Array All, UniformBlocks Own, int Given) {
    return rooted(Send, All, Receive, Own, Given);
  }

  template <typename From, typename To> bool toAll(From Out, To In) {
    IsVaried = __is_same(To, VariedBlocks);
    return Comm && (takesInPlace(Out.Address) || describe(Send, Out)) &&
           describe(Receive, In);
  }
  bool alltoall(UniformBlocks Out, UniformBlocks In) {
    return toAll(Out, In) &&
           (Out.Address != In.Address || !Out.Address || Out.Type != In.Type ||
            Send[0].Size == 0 ||
            reject(MPI_ERR_BUFFER, "sendbuf and recvbuf are the same; pass "
                                   "MPI_IN_PLACE as sendbuf"));
  }
};

struct TypedCall : CollectiveCall {
  using CollectiveCall::CollectiveCall;
  using TypeList = core::Vector<const core::Layout *>;

  bool alltoall(TypedBlocks Out, TypedBlocks In) {
    IsVaried = true;
    return Comm &&
           (takesInPlace(Out.Address) || describeTyped(Send, Out, Lists[0])) &&
           describeTyped(Receive, In, Lists[1]);
  }

  bool describeTyped(core::Blocks &Side, TypedBlocks Given, TypeList &Types) {
    if (!checkPointer(Given.Counts, "the array of counts") ||
        !checkPointer(Given.Offsets, "the array of displacements") ||
        !checkPointer(Given.Types, "the array of datatypes"))
      return false;
    Types.resize(Comm->peerCount());
    for (size_t Peer = 0; Peer < Types.size(); ++Peer) {
      const int Count = Given.Counts[Peer];
      Types[Peer] = Given.findType(Peer);
      if (!Types[Peer] || !checkCount(Count, "one of the counts") ||
          !checkAddress(Given.Address, Given.Offsets[Peer] ? 0 : Count,
                        *Types[Peer]))
        return false;
    }
    Side = {Given.Address, nullptr, Given.Counts, Given.Offsets, Types.begin()};
    return true;
  }

  TypeList Lists[2];
};

} // namespace

[[gnu::noinline]] static bool runBarrier(Communicator &Comm) {
  plan::Arguments Task(Comm.Roles, Comm.Team.members());
  Task.Purpose = {Agenda::Barrier};
  return runSchedule(Comm, plan::Barrier, Task);
}

int MPI_Barrier(MPI_Comm Handle) {
  Communicator *Comm = enter(__func__, Handle);
  if (!Comm)
    return raiseError();
  if (plan::isOverridden(plan::Barrier))
    return leave(runBarrier(*Comm));
  Comm->Team.meet({Agenda::Barrier});
  return MPI_SUCCESS;
}

int MPI_Ibarrier(MPI_Comm Comm, MPI_Request *Made) {
  CollectiveCall Call(__func__, Comm);
  return leave(Call.Comm && Call.start(Agenda::Barrier, Made));
}

int MPI_Barrier_init(MPI_Comm Comm, MPI_Info Hints, MPI_Request *Made) {
  CollectiveCall Call(__func__, Comm);
  return leave(Call.Comm && Call.prepare(Agenda::Barrier, Hints, Made));
}

int MPI_Bcast(void *Data, int Count, MPI_Datatype Type, int Root,
              MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.broadcast({Data, Count, Type}, Root) &&
               Call.run(Agenda::Broadcast, core::broadcast));
}

int MPI_Ibcast(void *Data, int Count, MPI_Datatype Type, int Root,
               MPI_Comm Comm, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.broadcast({Data, Count, Type}, Root) &&
               Call.start(Agenda::Broadcast, Made));
}

int MPI_Bcast_init(void *Data, int Count, MPI_Datatype Type, int Root,
                   MPI_Comm Comm, MPI_Info Hints, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.broadcast({Data, Count, Type}, Root) &&
               Call.prepare(Agenda::Broadcast, Hints, Made));
}

int MPI_Gather(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
               int InCount, MPI_Datatype InType, int Root, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.gather({Out, OutCount, OutType},
                           UniformBlocks{In, InCount, InType}, Root) &&
               Call.run(Agenda::Gather, core::gather));
}

int MPI_Igather(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                int InCount, MPI_Datatype InType, int Root, MPI_Comm Comm,
                MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.gather({Out, OutCount, OutType},
                           UniformBlocks{In, InCount, InType}, Root) &&
               Call.start(Agenda::Gather, Made));
}

int MPI_Gather_init(const void *Out, int OutCount, MPI_Datatype OutType,
                    void *In, int InCount, MPI_Datatype InType, int Root,
                    MPI_Comm Comm, MPI_Info Hints, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.gather({Out, OutCount, OutType},
                           UniformBlocks{In, InCount, InType}, Root) &&
               Call.prepare(Agenda::Gather, Hints, Made));
}

int MPI_Gatherv(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                const int InCounts[], const int InOffsets[],
                MPI_Datatype InType, int Root, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.gather({Out, OutCount, OutType},
                           VariedBlocks{In, InCounts, InOffsets, InType},
                           Root) &&
               Call.run(Agenda::Gather, core::gather));
}

int MPI_Igatherv(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                 const int InCounts[], const int InOffsets[],
                 MPI_Datatype InType, int Root, MPI_Comm Comm,
                 MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.gather({Out, OutCount, OutType},
                           VariedBlocks{In, InCounts, InOffsets, InType},
                           Root) &&
               Call.start(Agenda::Gather, Made));
}

int MPI_Gatherv_init(const void *Out, int OutCount, MPI_Datatype OutType,
                     void *In, const int InCounts[], const int InOffsets[],
                     MPI_Datatype InType, int Root, MPI_Comm Comm,
                     MPI_Info Hints, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.gather({Out, OutCount, OutType},
                           VariedBlocks{In, InCounts, InOffsets, InType},
                           Root) &&
               Call.prepare(Agenda::Gather, Hints, Made));
}

int MPI_Scatter(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                int InCount, MPI_Datatype InType, int Root, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.scatter(UniformBlocks{Out, OutCount, OutType},
                            {In, InCount, InType}, Root) &&
               Call.run(Agenda::Scatter, core::scatter));
}

int MPI_Iscatter(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                 int InCount, MPI_Datatype InType, int Root, MPI_Comm Comm,
                 MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.scatter(UniformBlocks{Out, OutCount, OutType},
                            {In, InCount, InType}, Root) &&
               Call.start(Agenda::Scatter, Made));
}

int MPI_Scatter_init(const void *Out, int OutCount, MPI_Datatype OutType,
                     void *In, int InCount, MPI_Datatype InType, int Root,
                     MPI_Comm Comm, MPI_Info Hints, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.scatter(UniformBlocks{Out, OutCount, OutType},
                            {In, InCount, InType}, Root) &&
               Call.prepare(Agenda::Scatter, Hints, Made));
}

int MPI_Scatterv(const void *Out, const int OutCounts[], const int OutOffsets[],
                 MPI_Datatype OutType, void *In, int InCount,
                 MPI_Datatype InType, int Root, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.scatter(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                            {In, InCount, InType}, Root) &&
               Call.run(Agenda::Scatter, core::scatter));
}

int MPI_Iscatterv(const void *Out, const int OutCounts[],
                  const int OutOffsets[], MPI_Datatype OutType, void *In,
                  int InCount, MPI_Datatype InType, int Root, MPI_Comm Comm,
                  MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.scatter(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                            {In, InCount, InType}, Root) &&
               Call.start(Agenda::Scatter, Made));
}

int MPI_Scatterv_init(const void *Out, const int OutCounts[],
                      const int OutOffsets[], MPI_Datatype OutType, void *In,
                      int InCount, MPI_Datatype InType, int Root, MPI_Comm Comm,
                      MPI_Info Hints, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.scatter(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                            {In, InCount, InType}, Root) &&
               Call.prepare(Agenda::Scatter, Hints, Made));
}

int MPI_Allgather(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                  int InCount, MPI_Datatype InType, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(UniformBlocks{Out, OutCount, OutType},
                          UniformBlocks{In, InCount, InType}) &&
               Call.run(Agenda::Allgather, core::allgather));
}

int MPI_Iallgather(const void *Out, int OutCount, MPI_Datatype OutType,
                   void *In, int InCount, MPI_Datatype InType, MPI_Comm Comm,
                   MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(UniformBlocks{Out, OutCount, OutType},
                          UniformBlocks{In, InCount, InType}) &&
               Call.start(Agenda::Allgather, Made));
}

int MPI_Allgather_init(const void *Out, int OutCount, MPI_Datatype OutType,
                       void *In, int InCount, MPI_Datatype InType,
                       MPI_Comm Comm, MPI_Info Hints, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(UniformBlocks{Out, OutCount, OutType},
                          UniformBlocks{In, InCount, InType}) &&
               Call.prepare(Agenda::Allgather, Hints, Made));
}

int MPI_Allgatherv(const void *Out, int OutCount, MPI_Datatype OutType,
                   void *In, const int InCounts[], const int InOffsets[],
                   MPI_Datatype InType, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(UniformBlocks{Out, OutCount, OutType},
                          VariedBlocks{In, InCounts, InOffsets, InType}) &&
               Call.run(Agenda::Allgather, core::allgather));
}

int MPI_Iallgatherv(const void *Out, int OutCount, MPI_Datatype OutType,
                    void *In, const int InCounts[], const int InOffsets[],
                    MPI_Datatype InType, MPI_Comm Comm, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(UniformBlocks{Out, OutCount, OutType},
                          VariedBlocks{In, InCounts, InOffsets, InType}) &&
               Call.start(Agenda::Allgather, Made));
}

int MPI_Allgatherv_init(const void *Out, int OutCount, MPI_Datatype OutType,
                        void *In, const int InCounts[], const int InOffsets[],
                        MPI_Datatype InType, MPI_Comm Comm, MPI_Info Hints,
                        MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(UniformBlocks{Out, OutCount, OutType},
                          VariedBlocks{In, InCounts, InOffsets, InType}) &&
               Call.prepare(Agenda::Allgather, Hints, Made));
}

int MPI_Alltoall(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                 int InCount, MPI_Datatype InType, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.alltoall({Out, OutCount, OutType}, {In, InCount, InType}) &&
               Call.run(Agenda::Alltoall, core::alltoall));
}

int MPI_Ialltoall(const void *Out, int OutCount, MPI_Datatype OutType, void *In,
                  int InCount, MPI_Datatype InType, MPI_Comm Comm,
                  MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.alltoall({Out, OutCount, OutType}, {In, InCount, InType}) &&
               Call.start(Agenda::Alltoall, Made));
}

int MPI_Alltoall_init(const void *Out, int OutCount, MPI_Datatype OutType,
                      void *In, int InCount, MPI_Datatype InType, MPI_Comm Comm,
                      MPI_Info Hints, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.alltoall({Out, OutCount, OutType}, {In, InCount, InType}) &&
               Call.prepare(Agenda::Alltoall, Hints, Made));
}

int MPI_Alltoallv(const void *Out, const int OutCounts[],
                  const int OutOffsets[], MPI_Datatype OutType, void *In,
                  const int InCounts[], const int InOffsets[],
                  MPI_Datatype InType, MPI_Comm Comm) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                          VariedBlocks{In, InCounts, InOffsets, InType}) &&
               Call.run(Agenda::Alltoall, core::alltoall));
}

int MPI_Ialltoallv(const void *Out, const int OutCounts[],
                   const int OutOffsets[], MPI_Datatype OutType, void *In,
                   const int InCounts[], const int InOffsets[],
                   MPI_Datatype InType, MPI_Comm Comm, MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                          VariedBlocks{In, InCounts, InOffsets, InType}) &&
               Call.start(Agenda::Alltoall, Made));
}

int MPI_Alltoallv_init(const void *Out, const int OutCounts[],
                       const int OutOffsets[], MPI_Datatype OutType, void *In,
                       const int InCounts[], const int InOffsets[],
                       MPI_Datatype InType, MPI_Comm Comm, MPI_Info Hints,
                       MPI_Request *Made) {
  DataCall Call(__func__, Comm);
  return leave(Call.toAll(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                          VariedBlocks{In, InCounts, InOffsets, InType}) &&
               Call.prepare(Agenda::Alltoall, Hints, Made));
}

int MPI_Alltoallw(const void *Out, const int OutCounts[],
                  const int OutOffsets[], const MPI_Datatype OutTypes[],
                  void *In, const int InCounts[], const int InOffsets[],
                  const MPI_Datatype InTypes[], MPI_Comm Comm) {
  TypedCall Call(__func__, Comm);
  return leave(Call.alltoall({Out, OutCounts, OutOffsets, OutTypes},
                             {In, InCounts, InOffsets, InTypes}) &&
               Call.run(Agenda::Alltoall, core::alltoall));
}

int MPI_Ialltoallw(const void *Out, const int OutCounts[],
                   const int OutOffsets[], const MPI_Datatype OutTypes[],
                   void *In, const int InCounts[], const int InOffsets[],
                   const MPI_Datatype InTypes[], MPI_Comm Comm,
                   MPI_Request *Made) {
  TypedCall Call(__func__, Comm);
  return leave(Call.alltoall({Out, OutCounts, OutOffsets, OutTypes},
                             {In, InCounts, InOffsets, InTypes}) &&
               Call.start(Agenda::Alltoall, Made));
}

int MPI_Alltoallw_init(const void *Out, const int OutCounts[],
                       const int OutOffsets[], const MPI_Datatype OutTypes[],
                       void *In, const int InCounts[], const int InOffsets[],
                       const MPI_Datatype InTypes[], MPI_Comm Comm,
                       MPI_Info Hints, MPI_Request *Made) {
  TypedCall Call(__func__, Comm);
  return leave(Call.alltoall({Out, OutCounts, OutOffsets, OutTypes},
                             {In, InCounts, InOffsets, InTypes}) &&
               Call.prepare(Agenda::Alltoall, Hints, Made));
}
