// A binomial tree: log2(N) rounds up or down, each with all n bytes. For one
// group or two, and any operator.

#include "plan/planner/Tree.h"

namespace mpi2gpu::plan::binomial {

using tree::algorithm;

constexpr char Name[] = "binomial";
constexpr tree::Shape Form{.Radix = 2};

constexpr Algorithm Barrier =
    algorithm<Form, tree::barrier, tree::allreduceCost>(Name, always);
constexpr Algorithm Broadcast =
    algorithm<Form, tree::broadcast, tree::broadcastCost>(Name, always);
constexpr Algorithm Reduce =
    algorithm<Form, tree::reduce, tree::reduceCost>(Name, always);
constexpr Algorithm Allreduce =
    algorithm<Form, tree::allreduce, tree::allreduceCost>(Name, always);
constexpr Algorithm ReduceScatter =
    algorithm<Form, tree::reduceScatter, tree::allreduceCost>(Name, always);

} // namespace mpi2gpu::plan::binomial
