// Vector clocks that share what they have in common.
//
// A clock is a tree of immutable nodes, in which a missing node stands for
// zeros. Copying one is free, and joining two skips the subtrees that they
// share. So thousands of threads that have met at a barrier hold one clock
// between them, and a thread that has met few others holds few nodes.

#ifndef MPI2GPU_SIMULATOR_RACES_CLOCK_H
#define MPI2GPU_SIMULATOR_RACES_CLOCK_H

#include "Simulator/Model.h"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <type_traits>

namespace mpi2gpu::sim {

/// A thread's own count of its releases, from 1.
using Time = uint32_t;

template <typename Child, unsigned Width> class ClockTree {
  static constexpr bool IsLeaf = std::is_same_v<Child, Time>;
  static constexpr unsigned ThreadsPerChild = [] {
    if constexpr (IsLeaf)
      return 1;
    else
      return Child::Threads;
  }();

public:
  static constexpr unsigned Threads = Width * ThreadsPerChild;

  Time operator[](unsigned Thread) const {
    if (!Root)
      return 0;
    if constexpr (IsLeaf)
      return (*Root)[Thread];
    else
      return (*Root)[Thread / ThreadsPerChild][Thread % ThreadsPerChild];
  }

  void set(unsigned Thread, Time Now) {
    auto Changed =
        Root ? std::make_shared<Node>(*Root) : std::make_shared<Node>();
    if constexpr (IsLeaf)
      (*Changed)[Thread] = Now;
    else
      (*Changed)[Thread / ThreadsPerChild].set(Thread % ThreadsPerChild, Now);
    Root = std::move(Changed);
  }

  /// Takes the later time for each thread.
  void join(const ClockTree &Other) {
    if (!Other.Root || Root == Other.Root)
      return;
    if (!Root) {
      Root = Other.Root;
      return;
    }
    Node Joined = *Root;
    for (unsigned Index = 0; Index != Width; ++Index)
      if constexpr (IsLeaf)
        Joined[Index] = std::max(Joined[Index], (*Other.Root)[Index]);
      else
        Joined[Index].join((*Other.Root)[Index]);
    // Of two equal nodes every clock picks the same, so that sharing spreads.
    bool IsOurs = Joined == *Root, IsTheirs = Joined == *Other.Root;
    if (IsTheirs && (!IsOurs || std::less{}(Other.Root, Root)))
      Root = Other.Root;
    else if (!IsOurs)
      Root = std::make_shared<Node>(std::move(Joined));
  }

  /// Compares identity: equal times may still be in different trees.
  bool operator==(const ClockTree &) const = default;

private:
  using Node = std::array<Child, Width>;
  std::shared_ptr<const Node> Root;
};

/// For each thread, the latest of its times that is known to have passed.
using Clock = ClockTree<ClockTree<ClockTree<Time, 128>, 16>, 32>;

} // namespace mpi2gpu::sim

#endif
