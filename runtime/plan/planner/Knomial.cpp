// A tree of radix 8: a third of the rounds of a binomial one, with 7 transfers
// of n bytes in each. For one group or two, and any operator. An allgather
// collects at the top, and is for one group and blocks of one size.

#include "plan/planner/Tree.h"

namespace mpi2gpu::plan::knomial {

using tree::algorithm;

constexpr char Name[] = "knomial";
constexpr tree::Shape Form{.Radix = 8};

constexpr Algorithm Barrier =
    algorithm<Form, tree::barrier, tree::allreduceCost>(Name, always);
constexpr Algorithm Broadcast =
    algorithm<Form, tree::broadcast, tree::broadcastCost>(Name, always);
constexpr Algorithm Allgather =
    algorithm<Form, tree::allgather, tree::allgatherCost>(Name, isUniform);
constexpr Algorithm Reduce =
    algorithm<Form, tree::reduce, tree::reduceCost>(Name, always);
constexpr Algorithm Allreduce =
    algorithm<Form, tree::allreduce, tree::allreduceCost>(Name, always);
constexpr Algorithm ReduceScatter =
    algorithm<Form, tree::reduceScatter, tree::allreduceCost>(Name, always);

} // namespace mpi2gpu::plan::knomial
