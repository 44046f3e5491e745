// The neighbourhood collectives. They differ only in how their arguments
// describe a buffer for each neighbour, and all run the same schedule.

#include "mpi/Collective.h"
#include "mpi/topology/Topology.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

/// One block that goes to every neighbour.
struct SameBlock : UniformBlocks {};

using TypedBlocks = TypedBlocksWith<MPI_Aint>;

class NeighbourCall {
public:
  NeighbourCall(const char *Name, MPI_Comm Handle)
      : Comm(enter(Name, Handle)),
        Shape(Comm ? findTopology(*Comm, MPI_UNDEFINED) : nullptr) {}

  template <typename Sent, typename Received> bool run(Sent Out, Received In) {
    if (!Shape)
      return false;
    plan::Arguments Own(Comm->Roles, Comm->Team.members());
    return describe(Own, Out, In) && runSchedule(*Comm, plan::Neighbour, Own);
  }

  template <typename Sent, typename Received>
  bool start(Sent Out, Received In, MPI_Request *Made) {
    return describeNew(Out, In) &&
           launchSchedule(*Comm, plan::Neighbour, Task, Made);
  }

  template <typename Sent, typename Received>
  bool prepare(Sent Out, Received In, MPI_Info Hints, MPI_Request *Made) {
    return describeNew(Out, In) &&
           launchPlan(*Comm, plan::Neighbour, Task, Hints, Made);
  }

private:
  using Space = plan::Region::Space;

  template <typename Sent, typename Received>
  bool describeNew(Sent Out, Received In) {
    if (!Shape)
      return false;
    if (describe(*new plan::Arguments(Comm->Roles, Comm->Team.members()), Out,
                 In))
      return true;
    delete Task;
    return false;
  }

  template <typename Sent, typename Received>
  bool describe(plan::Arguments &Into, Sent Out, Received In) {
    Task = &Into;
    Task->setNeighbours(Shape->Destinations, Shape->Sources);
    return add(Space::Send, Out, Task->Send.Count) &&
           add(Space::Receive, In, Task->Receive.Count);
  }

  /// What is sent down an axis arrives from above, even if both neighbours are
  /// one rank. Blocks pair up in order, so then the upper one is taken first.
  int blockAt(Space In, int Turn) const {
    const bool Swaps = In == Space::Receive && Shape->Kind == MPI_CART &&
                       Shape->Sources[Turn] == Shape->Sources[Turn ^ 1];
    return Turn ^ Swaps;
  }

  [[gnu::noinline]] bool addBlock(Space In, const void *Address,
                                  ptrdiff_t Offset, int Count,
                                  const Datatype &Type) {
    // With MPI_BOTTOM the offset is the address.
    if (!checkCount(Count) || !checkAddress(Address, Offset ? 0 : Count, Type))
      return false;
    Task->addBlock(
        In, Buffer::array(Buffer::advance(Address, Offset), Count, Type));
    return true;
  }

  /// The blocks are `Step` elements apart.
  bool add(Space In, UniformBlocks Given, int Neighbours, ptrdiff_t Step) {
    const Datatype *Type = findCommittedType(Given.Type);
    if (!Type || !checkCount(Given.Count))
      return false;
    for (int Turn = 0; Turn < Neighbours; ++Turn)
      if (!addBlock(In, Given.Address, blockAt(In, Turn) * Step * Type->Extent,
                    Given.Count, *Type))
        return false;
    return true;
  }
  bool add(Space In, UniformBlocks Given, int Neighbours) {
    return add(In, Given, Neighbours, Given.Count);
  }
  bool add(Space In, SameBlock Given, int Neighbours) {
    return add(In, Given, Neighbours, 0);
  }

  static bool checkArrays(const int *Counts, const void *Offsets, int Length) {
    return checkArray(Counts, Length, "the array of counts") &&
           checkArray(Offsets, Length, "the array of displacements");
  }

  bool add(Space In, VariedBlocks Given, int Neighbours) {
    const Datatype *Type = findCommittedType(Given.Type);
    if (!Type || !checkArrays(Given.Counts, Given.Offsets, Neighbours))
      return false;
    for (int Turn = 0; Turn < Neighbours; ++Turn)
      if (const int Index = blockAt(In, Turn);
          !checkAddress(Given.Address, Given.Counts[Index] > 0, *Type) ||
          !addBlock(In, Given.Address, Given.Offsets[Index] * Type->Extent,
                    Given.Counts[Index], *Type))
        return false;
    return true;
  }

  bool add(Space In, TypedBlocks Given, int Neighbours) {
    if (!checkArrays(Given.Counts, Given.Offsets, Neighbours) ||
        !checkArray(Given.Types, Neighbours, "the array of datatypes"))
      return false;
    for (int Turn = 0; Turn < Neighbours; ++Turn) {
      const int Index = blockAt(In, Turn), Count = Given.Counts[Index];
      const Datatype *Type = Given.findType(Index);
      if (!Type ||
          !addBlock(In, Given.Address, Given.Offsets[Index], Count, *Type))
        return false;
    }
    return true;
  }

  Communicator *Comm;
  /// Null if the call has already failed.
  const Topology *Shape;
  plan::Arguments *Task = nullptr;
};

} // namespace

int MPI_Neighbor_allgather(const void *Out, int OutCount, MPI_Datatype OutType,
                           void *In, int InCount, MPI_Datatype InType,
                           MPI_Comm Comm) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.run(SameBlock{{Out, OutCount, OutType}},
                        UniformBlocks{In, InCount, InType}));
}

int MPI_Ineighbor_allgather(const void *Out, int OutCount, MPI_Datatype OutType,
                            void *In, int InCount, MPI_Datatype InType,
                            MPI_Comm Comm, MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.start(SameBlock{{Out, OutCount, OutType}},
                          UniformBlocks{In, InCount, InType}, Made));
}

int MPI_Neighbor_allgather_init(const void *Out, int OutCount,
                                MPI_Datatype OutType, void *In, int InCount,
                                MPI_Datatype InType, MPI_Comm Comm,
                                MPI_Info Hints, MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.prepare(SameBlock{{Out, OutCount, OutType}},
                            UniformBlocks{In, InCount, InType}, Hints, Made));
}

int MPI_Neighbor_allgatherv(const void *Out, int OutCount, MPI_Datatype OutType,
                            void *In, const int InCounts[],
                            const int InOffsets[], MPI_Datatype InType,
                            MPI_Comm Comm) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.run(SameBlock{{Out, OutCount, OutType}},
                        VariedBlocks{In, InCounts, InOffsets, InType}));
}

int MPI_Ineighbor_allgatherv(const void *Out, int OutCount,
                             MPI_Datatype OutType, void *In,
                             const int InCounts[], const int InOffsets[],
                             MPI_Datatype InType, MPI_Comm Comm,
                             MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.start(SameBlock{{Out, OutCount, OutType}},
                          VariedBlocks{In, InCounts, InOffsets, InType}, Made));
}

int MPI_Neighbor_allgatherv_init(const void *Out, int OutCount,
                                 MPI_Datatype OutType, void *In,
                                 const int InCounts[], const int InOffsets[],
                                 MPI_Datatype InType, MPI_Comm Comm,
                                 MPI_Info Hints, MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.prepare(SameBlock{{Out, OutCount, OutType}},
                            VariedBlocks{In, InCounts, InOffsets, InType},
                            Hints, Made));
}

int MPI_Neighbor_alltoall(const void *Out, int OutCount, MPI_Datatype OutType,
                          void *In, int InCount, MPI_Datatype InType,
                          MPI_Comm Comm) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.run(UniformBlocks{Out, OutCount, OutType},
                        UniformBlocks{In, InCount, InType}));
}

int MPI_Ineighbor_alltoall(const void *Out, int OutCount, MPI_Datatype OutType,
                           void *In, int InCount, MPI_Datatype InType,
                           MPI_Comm Comm, MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.start(UniformBlocks{Out, OutCount, OutType},
                          UniformBlocks{In, InCount, InType}, Made));
}

int MPI_Neighbor_alltoall_init(const void *Out, int OutCount,
                               MPI_Datatype OutType, void *In, int InCount,
                               MPI_Datatype InType, MPI_Comm Comm,
                               MPI_Info Hints, MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.prepare(UniformBlocks{Out, OutCount, OutType},
                            UniformBlocks{In, InCount, InType}, Hints, Made));
}

int MPI_Neighbor_alltoallv(const void *Out, const int OutCounts[],
                           const int OutOffsets[], MPI_Datatype OutType,
                           void *In, const int InCounts[],
                           const int InOffsets[], MPI_Datatype InType,
                           MPI_Comm Comm) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.run(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                        VariedBlocks{In, InCounts, InOffsets, InType}));
}

int MPI_Ineighbor_alltoallv(const void *Out, const int OutCounts[],
                            const int OutOffsets[], MPI_Datatype OutType,
                            void *In, const int InCounts[],
                            const int InOffsets[], MPI_Datatype InType,
                            MPI_Comm Comm, MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.start(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                          VariedBlocks{In, InCounts, InOffsets, InType}, Made));
}

int MPI_Neighbor_alltoallv_init(const void *Out, const int OutCounts[],
                                const int OutOffsets[], MPI_Datatype OutType,
                                void *In, const int InCounts[],
                                const int InOffsets[], MPI_Datatype InType,
                                MPI_Comm Comm, MPI_Info Hints,
                                MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.prepare(VariedBlocks{Out, OutCounts, OutOffsets, OutType},
                            VariedBlocks{In, InCounts, InOffsets, InType},
                            Hints, Made));
}

int MPI_Neighbor_alltoallw(const void *Out, const int OutCounts[],
                           const MPI_Aint OutOffsets[],
                           const MPI_Datatype OutTypes[], void *In,
                           const int InCounts[], const MPI_Aint InOffsets[],
                           const MPI_Datatype InTypes[], MPI_Comm Comm) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.run(TypedBlocks{Out, OutCounts, OutOffsets, OutTypes},
                        TypedBlocks{In, InCounts, InOffsets, InTypes}));
}

int MPI_Ineighbor_alltoallw(const void *Out, const int OutCounts[],
                            const MPI_Aint OutOffsets[],
                            const MPI_Datatype OutTypes[], void *In,
                            const int InCounts[], const MPI_Aint InOffsets[],
                            const MPI_Datatype InTypes[], MPI_Comm Comm,
                            MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.start(TypedBlocks{Out, OutCounts, OutOffsets, OutTypes},
                          TypedBlocks{In, InCounts, InOffsets, InTypes}, Made));
}

int MPI_Neighbor_alltoallw_init(const void *Out, const int OutCounts[],
                                const MPI_Aint OutOffsets[],
                                const MPI_Datatype OutTypes[], void *In,
                                const int InCounts[],
                                const MPI_Aint InOffsets[],
                                const MPI_Datatype InTypes[], MPI_Comm Comm,
                                MPI_Info Hints, MPI_Request *Made) {
  NeighbourCall Call(__func__, Comm);
  return leave(Call.prepare(TypedBlocks{Out, OutCounts, OutOffsets, OutTypes},
                            TypedBlocks{In, InCounts, InOffsets, InTypes},
                            Hints, Made));
}
