// The calls that make communicators, which must be named as they are made.

#include "pnbc/library/Handles.h"

#include <utility>

namespace mpi2gpu::pnbc {

static int nameChild(int Error, MPI_Comm Parent, const MPI_Comm *Child) {
  if (!Error && Engine::Instance)
    Communicator::nameChild(Parent, *Child);
  return Error;
}

static int nameByMembers(int Error, const MPI_Comm *Made, int Tag) {
  if (!Error && Engine::Instance && *Made != MPI_COMM_NULL)
    Communicator::nameByMembers(*Made, Tag);
  return Error;
}

template <typename... Types>
static int duplicate(int (*Call)(Types...), Types... Arguments) {
  const bool WasDuplicating = std::exchange(Communicator::IsDuplicating, true);
  const int Error = Call(Arguments...);
  Communicator::IsDuplicating = WasDuplicating;
  return Error;
}

PNBC_ENTRY(MPI_Comm_dup, MPI_Comm Comm, MPI_Comm *Made) {
  return duplicate(PMPI_Comm_dup, Comm, Made);
}

PNBC_ENTRY(MPI_Comm_dup_with_info, MPI_Comm Comm, MPI_Info Info,
           MPI_Comm *Made) {
  return duplicate(PMPI_Comm_dup_with_info, Comm, Info, Made);
}

PNBC_ENTRY(MPI_Comm_idup, MPI_Comm Comm, MPI_Comm *Made, MPI_Request *Handle) {
  return duplicate(PMPI_Comm_idup, Comm, Made, Handle);
}

#if MPI_VERSION >= 4
PNBC_ENTRY(MPI_Comm_idup_with_info, MPI_Comm Comm, MPI_Info Info,
           MPI_Comm *Made, MPI_Request *Handle) {
  return duplicate(PMPI_Comm_idup_with_info, Comm, Info, Made, Handle);
}
#endif

PNBC_ENTRY(MPI_Comm_split, MPI_Comm Comm, int Colour, int Key, MPI_Comm *Made) {
  return nameChild(PMPI_Comm_split(Comm, Colour, Key, Made), Comm, Made);
}

PNBC_ENTRY(MPI_Comm_split_type, MPI_Comm Comm, int Kind, int Key, MPI_Info Info,
           MPI_Comm *Made) {
  return nameChild(PMPI_Comm_split_type(Comm, Kind, Key, Info, Made), Comm,
                   Made);
}

PNBC_ENTRY(MPI_Comm_create, MPI_Comm Comm, MPI_Group Group, MPI_Comm *Made) {
  return nameChild(PMPI_Comm_create(Comm, Group, Made), Comm, Made);
}

PNBC_ENTRY(MPI_Comm_create_group, MPI_Comm Comm, MPI_Group Group, int Tag,
           MPI_Comm *Made) {
  return nameByMembers(PMPI_Comm_create_group(Comm, Group, Tag, Made), Made,
                       Tag);
}

PNBC_ENTRY(MPI_Intercomm_create, MPI_Comm Comm, int Leader, MPI_Comm Bridge,
           int RemoteLeader, int Tag, MPI_Comm *Made) {
  return nameByMembers(
      PMPI_Intercomm_create(Comm, Leader, Bridge, RemoteLeader, Tag, Made),
      Made, /*Tag=*/0);
}

PNBC_ENTRY(MPI_Intercomm_merge, MPI_Comm Comm, int IsHigh, MPI_Comm *Made) {
  return nameChild(PMPI_Intercomm_merge(Comm, IsHigh, Made), Comm, Made);
}

PNBC_ENTRY(MPI_Cart_create, MPI_Comm Comm, int Axes, const int *Lengths,
           const int *Periods, int Reorder, MPI_Comm *Made) {
  return nameChild(
      PMPI_Cart_create(Comm, Axes, Lengths, Periods, Reorder, Made), Comm,
      Made);
}

PNBC_ENTRY(MPI_Cart_sub, MPI_Comm Comm, const int *Kept, MPI_Comm *Made) {
  return nameChild(PMPI_Cart_sub(Comm, Kept, Made), Comm, Made);
}

PNBC_ENTRY(MPI_Graph_create, MPI_Comm Comm, int Nodes, const int *Index,
           const int *Edges, int Reorder, MPI_Comm *Made) {
  return nameChild(PMPI_Graph_create(Comm, Nodes, Index, Edges, Reorder, Made),
                   Comm, Made);
}

PNBC_ENTRY(MPI_Dist_graph_create, MPI_Comm Comm, int Count, const int *Sources,
           const int *Degrees, const int *Destinations, const int *Weights,
           MPI_Info Info, int Reorder, MPI_Comm *Made) {
  return nameChild(PMPI_Dist_graph_create(Comm, Count, Sources, Degrees,
                                          Destinations, Weights, Info, Reorder,
                                          Made),
                   Comm, Made);
}

PNBC_ENTRY(MPI_Dist_graph_create_adjacent, MPI_Comm Comm, int In,
           const int *Sources, const int *SourceWeights, int Out,
           const int *Destinations, const int *Weights, MPI_Info Info,
           int Reorder, MPI_Comm *Made) {
  return nameChild(PMPI_Dist_graph_create_adjacent(
                       Comm, In, Sources, SourceWeights, Out, Destinations,
                       Weights, Info, Reorder, Made),
                   Comm, Made);
}

} // namespace mpi2gpu::pnbc
