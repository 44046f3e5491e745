#include "mpi/topology/Topology.h"

namespace mpi2gpu::mpi {

static const Topology *topologyOf(const Communicator &Comm) {
  return static_cast<const Topology *>(Comm.Extensions[Extension::Topology]);
}

const Topology *findTopology(const Communicator &Comm, int Kind) {
  const Topology *Shape = topologyOf(Comm);
  if (Shape && (Kind == MPI_UNDEFINED || Kind == Shape->Kind))
    return Shape;
  reject(MPI_ERR_TOPOLOGY, "the communicator has no %stopology",
         Kind == MPI_CART         ? "Cartesian "
         : Kind == MPI_GRAPH      ? "graph "
         : Kind == MPI_DIST_GRAPH ? "distributed graph "
                                  : "");
  return nullptr;
}

Communicator *takeFirst(Communicator &Parent, int Count) {
  if (Count == Parent.size())
    return duplicate(Parent);
  return split(Parent, Parent.rank() < Count ? 0 : MPI_UNDEFINED, 0);
}

[[gnu::noinline]] bool giveList(int *Output, int Room, const int *Values,
                                size_t Count, const char *Name) {
  if (Room < 0)
    return reject(MPI_ERR_ARG,
                  "the length of %s is %d, and must not be negative", Name,
                  Room);
  Count = core::min<size_t>(Count, Room);
  if (!checkArray(Output, Count, Name))
    return false;
  platform::copy(Output, Values, Count * sizeof(int));
  return true;
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu::mpi;

int MPI_Topo_test(MPI_Comm Handle, int *Kind) {
  const Communicator *Comm = enter(__func__, Handle);
  const Topology *Shape = Comm ? topologyOf(*Comm) : nullptr;
  return leave(Comm &&
               give(Kind, Shape ? Shape->Kind : MPI_UNDEFINED, "status"));
}
