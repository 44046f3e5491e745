// What happens before what, by PTX's memory model.
//
// Each thread has a time, which steps at each of its releases, and a clock of
// the other threads' times that it has acquired. A strong store leaves at its
// address what its thread has released, by the store itself or by an earlier
// fence. A strong load picks that up, and acquires it at once or at the next
// fence. Both steps are limited by scope.
//
// What is left at an address only grows, until a plain store ends its use as a
// flag. That covers release sequences and every other pattern of the model, at
// the price of some order that the model does not promise.

#ifndef MPI2GPU_SIMULATOR_RACES_CAUSALITY_H
#define MPI2GPU_SIMULATOR_RACES_CAUSALITY_H

#include "Simulator/Machine/Access.h"
#include "Simulator/Races/Clock.h"

#include <bitset>
#include <unordered_map>

namespace mpi2gpu::sim {

class Causality {
public:
  explicit Causality(std::span<const Warp> Warps);

  Time now(unsigned Thread) const { return Threads[Thread].Now; }
  /// Whether what `Earlier` did at `When` happens before what `Later` does now.
  bool precedes(unsigned Earlier, Time When, unsigned Later) const {
    return Earlier == Later || When <= Threads[Later].Known[Earlier];
  }
  /// The narrowest scope that includes both threads.
  Scope scopeOf(unsigned A, unsigned B) const;

  /// The halves of a strong access. `store` returns whether it
  /// left anything at the address.
  void load(unsigned Thread, Word At, Ordering Order);
  bool store(unsigned Thread, Word At, Ordering Order);
  void forget(Word At) { Flags.erase(At); }

  /// The host may pass on whatever it is told, so all the memory that it
  /// shares with devices is one flag. These have system scope.
  void loadFromHost(unsigned Thread, Ordering Order);
  void storeToHost(unsigned Thread, Ordering Order);
  bool hostKnows(unsigned Thread, Time When) const {
    return When <= Host[Thread];
  }

  void fence(unsigned Thread, Ordering Order);

  /// Warps arrive at a barrier of their block, and pass it once it is complete.
  void arrive(const Warp &W, unsigned Index) {
    gather(barrier(*W.Home, Index), W, W.Live);
  }
  void pass(const Warp &W, unsigned Index) {
    spread(barrier(*W.Home, Index), W, W.Live);
  }
  void reset(const Block &Home, unsigned Index) { barrier(Home, Index) = {}; }
  /// `bar.warp.sync`.
  void meet(const Warp &W, LaneMask Lanes);

private:
  /// What has been released to a whole device, by threads of `Sources`.
  struct DeviceRelease {
    unsigned Device;
    Clock Released;
    std::bitset<model::BlocksPerDevice> Sources;
  };

  /// What has been released at one address.
  struct Flag {
    /// To the other devices too.
    Clock Widest;
    std::vector<DeviceRelease> Wide;
    /// To one block only.
    std::map<unsigned, Clock> Narrow;
  };

  struct ThreadState {
    Time Now = 1;
    /// `Block` is a number among those of all devices.
    unsigned Device = 0, Block = 0;
    Clock Known;
    /// By scope: what its last fence of at least that scope released, and what
    /// its relaxed loads have seen that such a fence would acquire.
    Clock Fenced[ScopeCount], Seen[ScopeCount];
    /// What it last joined into `Known` and `Seen`, which makes polling cheap.
    Clock LastAcquired[ScopeCount], LastSeen[ScopeCount];
  };

  const Clock &release(unsigned Thread);
  static void observe(ThreadState &Self, const Clock &Left, Scope Needed,
                      Ordering Order);
  static void leave(Flag &At, const Clock &Released, const ThreadState &By,
                    Scope Within);
  static void observe(ThreadState &Self, const Flag &From, Ordering Order);
  void gather(Clock &Into, const Warp &W, LaneMask Lanes);
  void spread(const Clock &From, const Warp &W, LaneMask Lanes);
  Clock &barrier(const Block &Home, unsigned Index) {
    return Barriers[Home.Number * model::BarriersPerBlock + Index];
  }

  std::vector<ThreadState> Threads;
  std::unordered_map<Word, Flag> Flags;
  /// Each `fence.sc` synchronises with the later ones, as if through a flag.
  Flag SequentialFences;
  Clock Host;
  std::vector<Clock> Barriers;
};

} // namespace mpi2gpu::sim

#endif
