// The collectives on a tree, whose shape is what tells `binomial`, `knomial`
// and `hierarchical` apart.

#ifndef MPI2GPU_PLAN_PLANNER_TREE_H
#define MPI2GPU_PLAN_PLANNER_TREE_H

#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan::tree {

struct Shape {
  /// At each level a member has one child less than this.
  int Radix;
  /// If not zero, each host has a tree of its own, and their tops make one of
  /// this radix.
  int HostRadix;
};

using TreeWriter = bool(const Problem &Task, Schedule &Plan, Shape Form);
TreeWriter barrier, broadcast, allgather, reduce, allreduce, reduceScatter;

using TreeCost = double(const Problem &Task, const Model &Costs, Shape Form);
TreeCost broadcastCost, allgatherCost, reduceCost, allreduceCost;

/// The steps that take `Data` from member `Root` to all of `Among`.
void spread(const Problem &Task, Schedule &Plan, Shape Form, Span Among,
            int Root, const Region &Data);

template <Shape Form, TreeWriter &Write>
bool write(const Problem &Task, Schedule &Plan) {
  return Write(Task, Plan, Form);
}

template <Shape Form, TreeCost &Cost>
double cost(const Problem &Task, const Model &Costs) {
  return Cost(Task, Costs, Form);
}

template <Shape Form, TreeWriter &Write, TreeCost &Cost>
constexpr Algorithm algorithm(const char *Name,
                              bool (&Applies)(const Problem &)) {
  return {Name, Applies, cost<Form, Cost>, write<Form, Write>};
}

} // namespace mpi2gpu::plan::tree

#endif
