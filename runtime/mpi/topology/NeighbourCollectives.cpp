// The neighbourhood collectives. They differ only in how their arguments
// describe a buffer for each neighbour, and all run the same schedule.

#include "mpi/Collective.h"
#include "mpi/topology/Topology.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

/// One block that goes to every neighbour.
struct SameBlock : UniformBlocks {};

struct TypedBlocks {
  const void *Address;
  const int *Counts;
  const MPI_Aint *Offsets;
  const MPI_Datatype *Types;
};

struct Exchange : core::Collective {
  static bool algorithm(const core::Collective &Call, plan::Schedule &Plan) {
    const auto &Self = static_cast<const Exchange &>(Call);
    const core::Vector<int> &Sources = Self.Shape->Sources;
    const core::Vector<int> &Destinations = Self.Shape->Destinations;
    // What is sent down an axis arrives from above, even if both neighbours are
    // one rank. Transfers pair up in order, so the upper one is taken first.
    const size_t Swap = Self.Shape->Kind == MPI_CART;
    for (size_t Turn = 0; Turn < Sources.size(); ++Turn)
      if (const size_t Index = Turn ^ Swap; Sources[Index] != MPI_PROC_NULL)
        Plan.get(Sources[Index], Self.Blocks[Destinations.size() + Index]);
    for (size_t Index = 0; Index < Destinations.size(); ++Index)
      if (Destinations[Index] != MPI_PROC_NULL)
        Plan.put(Destinations[Index], Self.Blocks[Index]);
    return false;
  }

  const Topology *Shape = nullptr;
  /// One for each destination, and then one for each source.
  core::Vector<Buffer> Blocks;
};

class ExchangeRequest : public ScheduleRequest {
public:
  ExchangeRequest(Communicator &Comm, const Exchange &Given)
      : ScheduleRequest(Comm, Exchange::algorithm, Call), Call{} {
    Call.Shape = Given.Shape;
    assign(Call.Blocks, Given.Blocks);
    for (const Buffer &Block : Call.Blocks)
      retain(Block.Shape);
  }
  ~ExchangeRequest() override {
    for (const Buffer &Block : Call.Blocks)
      release(Block.Shape);
  }

private:
  Exchange Call;
};

class NeighbourCall : Exchange {
public:
  NeighbourCall(const char *Name, MPI_Comm Handle)
      : Exchange{}, Comm(enter(Name, Handle)) {}

  template <typename Sent, typename Received> bool run(Sent Out, Received In) {
    if (!describe(Out, In))
      return false;
    runSchedule(*Comm, algorithm, *this);
    return checkNothingCut(*this);
  }

  template <typename Sent, typename Received>
  bool start(Sent Out, Received In, MPI_Request *Made) {
    return describe(Out, In) && checkPointer(Made, "request") &&
           launch(new ExchangeRequest(*Comm, *this), Made);
  }

private:
  template <typename Sent, typename Received>
  bool describe(Sent Out, Received In) {
    Shape = Comm ? findTopology(*Comm, MPI_UNDEFINED) : nullptr;
    return Shape && add(Out, Shape->Destinations.size()) &&
           add(In, Shape->Sources.size());
  }

  [[gnu::noinline]] bool addBlock(const void *Address, ptrdiff_t Offset,
                                  int Count, const Datatype &Type) {
    // With MPI_BOTTOM the offset is the address.
    if (!checkCount(Count) || !checkAddress(Address, Offset ? 0 : Count, Type))
      return false;
    Blocks.append(Buffer::array(Buffer::advance(Address, Offset), Count, Type));
    return true;
  }

  /// The blocks are `Step` elements apart.
  bool add(UniformBlocks Given, int Neighbours, ptrdiff_t Step) {
    const Datatype *Type = findCommittedType(Given.Type);
    if (!Type || !checkCount(Given.Count))
      return false;
    for (int Index = 0; Index < Neighbours; ++Index)
      if (!addBlock(Given.Address, Index * Step * Type->Extent, Given.Count,
                    *Type))
        return false;
    return true;
  }
  bool add(UniformBlocks Given, int Neighbours) {
    return add(Given, Neighbours, Given.Count);
  }
  bool add(SameBlock Given, int Neighbours) {
    return add(Given, Neighbours, 0);
  }

  static bool checkArrays(const int *Counts, const void *Offsets, int Length) {
    return checkArray(Counts, Length, "the array of counts") &&
           checkArray(Offsets, Length, "the array of displacements");
  }

  bool add(VariedBlocks Given, int Neighbours) {
    const Datatype *Type = findCommittedType(Given.Type);
    if (!Type || !checkArrays(Given.Counts, Given.Offsets, Neighbours))
      return false;
    for (int Index = 0; Index < Neighbours; ++Index)
      if (!checkAddress(Given.Address, Given.Counts[Index] > 0, *Type) ||
          !addBlock(Given.Address, Given.Offsets[Index] * Type->Extent,
                    Given.Counts[Index], *Type))
        return false;
    return true;
  }

  bool add(TypedBlocks Given, int Neighbours) {
    if (!checkArrays(Given.Counts, Given.Offsets, Neighbours) ||
        !checkArray(Given.Types, Neighbours, "the array of datatypes"))
      return false;
    for (int Index = 0; Index < Neighbours; ++Index) {
      // Programs leave the type of an empty block unset.
      const int Count = Given.Counts[Index];
      const Datatype *Type =
          findCommittedType(Count ? Given.Types[Index] : MPI_BYTE);
      if (!Type || !addBlock(Given.Address, Given.Offsets[Index], Count, *Type))
        return false;
    }
    return true;
  }

  Communicator *Comm;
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
