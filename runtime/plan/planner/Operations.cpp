// Which algorithms each operation has. Of two that cost the same, the earlier
// is chosen.

#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan {

template <const Algorithm &...Methods>
constexpr const Algorithm *List[] = {&Methods...};

template <const Algorithm &...Methods>
static constexpr Operation operation(const char *Name) {
  return {Name, List<Methods...>, sizeof...(Methods)};
}

constexpr Operation Barrier =
    operation<knomial::Barrier, binomial::Barrier, hierarchical::Barrier,
              bruck::Barrier>("barrier");
constexpr Operation Broadcast =
    operation<knomial::Broadcast, binomial::Broadcast, hierarchical::Broadcast,
              ring::Broadcast>("bcast");
constexpr Operation Gather = operation<direct::Gather>("gather");
constexpr Operation Scatter = operation<direct::Scatter>("scatter");
constexpr Operation Allgather =
    operation<pairwise::Allgather, direct::Allgather, knomial::Allgather,
              hierarchical::Allgather, ring::Allgather, bruck::Allgather>(
        "allgather");
constexpr Operation Alltoall =
    operation<pairwise::Alltoall, direct::Alltoall, bruck::Alltoall,
              aggregated::Alltoall>("alltoall");
constexpr Operation Neighbour =
    operation<direct::Neighbour, aggregated::Neighbour>("neighbor");
constexpr Operation Reduce =
    operation<knomial::Reduce, binomial::Reduce, hierarchical::Reduce,
              sliced::Reduce>("reduce");
constexpr Operation Allreduce =
    operation<knomial::Allreduce, binomial::Allreduce, hierarchical::Allreduce,
              direct::Allreduce, sliced::Allreduce, doubling::Allreduce,
              rabenseifner::Allreduce, ring::Allreduce>("allreduce");
constexpr Operation ReduceScatter =
    operation<knomial::ReduceScatter, binomial::ReduceScatter,
              hierarchical::ReduceScatter, sliced::ReduceScatter>(
        "reduce_scatter");
constexpr Operation Scan = operation<doubling::Scan>("scan");
constexpr Operation ExclusiveScan =
    operation<doubling::ExclusiveScan>("exscan");

constexpr const Operation *Operations[] = {
    &Barrier,   &Broadcast,     &Gather,    &Scatter,
    &Allgather, &Alltoall,      &Neighbour, &Reduce,
    &Allreduce, &ReduceScatter, &Scan,      &ExclusiveScan};

} // namespace mpi2gpu::plan
