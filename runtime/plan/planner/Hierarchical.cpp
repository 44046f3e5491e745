// A tree of radix 8 on each host, under a binomial tree of the H hosts: only
// log2(H) rounds cross hosts, and the data reaches each host once. For one
// group on several hosts, and any operator.

#include "plan/planner/Tree.h"

namespace mpi2gpu::plan::hierarchical {

using tree::algorithm;

static bool spansHosts(const Problem &Task) {
  return isOneGroup(Task) && Task.Machine.Count > 1;
}

static bool canGather(const Problem &Task) {
  return spansHosts(Task) && isUniform(Task);
}

constexpr char Name[] = "hierarchical";
constexpr tree::Shape Form{.Radix = 8, .HostRadix = 2};

constexpr Algorithm Barrier =
    algorithm<Form, tree::barrier, tree::allreduceCost>(Name, spansHosts);
constexpr Algorithm Broadcast =
    algorithm<Form, tree::broadcast, tree::broadcastCost>(Name, spansHosts);
constexpr Algorithm Allgather =
    algorithm<Form, tree::allgather, tree::allgatherCost>(Name, canGather);
constexpr Algorithm Reduce =
    algorithm<Form, tree::reduce, tree::reduceCost>(Name, spansHosts);
constexpr Algorithm Allreduce =
    algorithm<Form, tree::allreduce, tree::allreduceCost>(Name, spansHosts);
constexpr Algorithm ReduceScatter =
    algorithm<Form, tree::reduceScatter, tree::allreduceCost>(Name, spansHosts);

} // namespace mpi2gpu::plan::hierarchical
