// How hard a thread polls the network. Spinning is quickest while the peer has
// a core. Yielding is while it waits for this one, but hands a whole time slice
// to a thread that computes; then short sleeps are, since a sleeper that wakes
// takes the core back.

#ifndef MPI2GPU_HOST_NETWORK_PACER_H
#define MPI2GPU_HOST_NETWORK_PACER_H

#include <chrono>

namespace mpi2gpu::host {

/// What one poll found.
enum class Activity { None, UnderWay, Moved };

class Pacer {
public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds LongestSleep{1};

  /// Whether the host has fewer cores than busy threads, as many, or so many
  /// that this thread has one for polling alone.
  enum class Room { Crowded, Enough, OwnCore };

  /// For the calling thread.
  explicit Pacer(Room Available);

  void restart() { Quiet = false; }
  /// Spins or yields for a moment, or else returns how long to sleep.
  Clock::duration pause(Activity Found);
  /// For a thread that may have work, but may also be keeping a peer from it.
  void giveWay();

private:
  /// Refuses if that has lately cost a time slice.
  bool yield(Clock::time_point Now);

  Room Available;
  bool Quiet = false;
  Clock::time_point QuietSince, NoYieldUntil;
};

} // namespace mpi2gpu::host

#endif
