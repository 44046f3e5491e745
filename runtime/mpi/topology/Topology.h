// What the three kinds of topology share. Ranks are never reordered: the
// launcher has placed them already, and all reach each other alike.

#ifndef MPI2GPU_MPI_TOPOLOGY_TOPOLOGY_H
#define MPI2GPU_MPI_TOPOLOGY_TOPOLOGY_H

#include "mpi/Communicator.h"

namespace mpi2gpu::mpi {

struct Topology : Extension {
  explicit Topology(int Kind) : Kind(Kind) {}

  /// Gives this topology the neighbours of another, and returns it.
  Topology *linkLike(const Topology &Other) {
    Sources.assign(Other.Sources);
    Destinations.assign(Other.Destinations);
    return this;
  }

  /// MPI_CART, MPI_GRAPH or MPI_DIST_GRAPH.
  const int Kind;
  /// This rank's neighbours, in the order of a collective's blocks. Beyond a
  /// grid's edge they are MPI_PROC_NULL.
  core::Vector<int> Sources;
  core::Vector<int> Destinations;
};

/// Rejects a communicator that has no topology of that kind, or, for
/// MPI_UNDEFINED, none at all.
const Topology *findTopology(const Communicator &Comm, int Kind);

/// Begins a function that needs a topology of the kind `T`.
template <typename T>
const T *enterTopology(const char *Name, MPI_Comm Handle) {
  const Communicator *Comm = enter(Name, Handle);
  return Comm ? static_cast<const T *>(findTopology(*Comm, T::OwnKind))
              : nullptr;
}

/// Collective. The first `Count` ranks get a communicator, and the rest null.
Communicator *takeFirst(Communicator &Parent, int Count);

/// Gives a new communicator its topology and a handle.
inline MPI_Comm publish(Communicator &Comm, Topology *Shape) {
  Comm.Extensions[Extension::Topology] = Shape;
  return publish(&Comm);
}

/// Gives as many values as there is room for.
bool giveList(int *Output, int Room, const int *Values, size_t Count,
              const char *Name);

} // namespace mpi2gpu::mpi

#endif
