// A rank's neighbours in any of the three kinds of topology.

#ifndef MPI2GPU_PNBC_NEIGHBOURHOOD_H
#define MPI2GPU_PNBC_NEIGHBOURHOOD_H

#include <mpi.h>
#include <optional>
#include <vector>

namespace mpi2gpu::pnbc {

struct Neighbourhood {
  /// Negative for nobody.
  std::vector<int> Sources, Destinations;
  bool IsGrid = false;

  static std::optional<Neighbourhood> of(MPI_Comm Comm);
};

} // namespace mpi2gpu::pnbc

#endif
