// Keeps threads that only wait from taking the interpreter's time.
//
// Each thread's strong loads since its last `nanosleep` are logged. When a trip
// round a wait loop has read just what the trip before it read, the thread is
// parked until one of those words changes:
//
//   ld.acquire  flag -> 0     first trip: the log may hold older loads too
//   nanosleep                 runs on
//   ld.acquire  flag -> 0     second trip: the log is the loop's own
//   nanosleep                 runs on
//   ld.acquire  flag -> 0     the same again
//   nanosleep                 parked on `flag`
//
// Parking only ever lengthens a sleep. A loop may also end for a reason that
// the log does not show, such as a limit on its attempts, so every parked
// thread is retried now and then, and all are retried many times before they
// are declared to be in deadlock.

#ifndef MPI2GPU_SIMULATOR_MACHINE_PARKING_H
#define MPI2GPU_SIMULATOR_MACHINE_PARKING_H

#include "Simulator/Machine/Schedule.h"

#include <chrono>

namespace mpi2gpu::sim {

/// What a strong load saw.
struct Observation {
  Word Address;
  const char *Stored;
  /// The bytes at `Stored`.
  Word Seen;
  uint8_t Bytes;
  bool IsPinned;

  bool hasChanged() const;
};

class Parking {
public:
  Parking(std::span<Warp> Warps, Schedule &Queue);

  void notePoll(unsigned Thread, const Observation &Saw) {
    Waiter &Its = Waiters[Thread];
    if (!Its.isLogFull())
      Its.Polls.push_back({Saw, Thread});
  }
  void noteClock(unsigned Thread) { Waiters[Thread].ReadsClock = true; }
  /// For a strong store. A weak one cannot be waited for without a race.
  void noteWrite(unsigned Thread, const char *Stored) {
    Waiters[Thread].HasWritten = true;
    Bucket &Its = bucketOf(Stored);
    if (Its.First && !Its.IsQueued) {
      Its.IsQueued = true;
      Written.push_back(&Its);
    }
  }
  void noteProgress() { IsStalled = false; }

  /// A lane sleeps at `At`, and may be parked. Returns whether it has done
  /// nothing since its last sleep but poll in vain.
  bool sleep(Warp &W, unsigned Lane, const Instruction *At);

  /// Ends the sleep of lanes that are parked.
  void wake(Warp &W, LaneMask Lanes);
  /// Wakes whoever is due. Called before each turn.
  void tick();
  /// Called when no lane can run. Returns false if none ever will.
  bool idle();

  /// The first word that a parked thread waits on.
  Word polledAddress(unsigned Thread) const {
    return Waiters[Thread].Polls.front().Saw.Address;
  }

private:
  struct Poll {
    Observation Saw;
    uint32_t Thread;
    /// Its bucket's circular list, while the thread is parked.
    Poll *Previous = nullptr, *Next = nullptr;
  };
  struct Waiter {
    std::vector<Poll> Polls;
    /// It grows only for a thread that waits on more words, so that one which
    /// never sleeps costs little.
    size_t LogCapacity = 8;
    /// A hash of the last trip's log.
    uint64_t LastTrip = 0;
    bool ReadsClock = false, HasWritten = false;
    /// Whether it waits for the host or the clock, and is in `Outside`.
    bool WaitsOutside = false, IsListed = false;

    bool isLogFull() const { return Polls.size() == LogCapacity; }
    bool hasNews() const;
    void clearLog();
  };
  /// The parked polls of the words with one hash, oldest first.
  struct Bucket {
    Poll *First = nullptr;
    bool IsQueued = false;
  };

  Bucket &bucketOf(const char *Stored) {
    uint64_t Index = reinterpret_cast<uintptr_t>(Stored) / sizeof(Word);
    return Buckets[Index * HashFactor >> BucketShift];
  }

  void park(Warp &W, unsigned Lane);
  void wakeWithNeighbours(unsigned Thread);
  void wakeOneWritten();
  void wakeOutside();
  void retryOneWarp();
  void nap();
  size_t countParked() const;
  void wakeAll();
  bool retryAll();

  std::span<Warp> Warps;
  Schedule &Queue;
  std::vector<Waiter> Waiters;
  std::vector<Bucket> Buckets;
  unsigned BucketShift;
  std::deque<Bucket *> Written;
  std::vector<uint32_t> Outside;

  size_t TurnsToRetry = 0, NextToRetry = 0;
  /// Whether the grid has been idle before, with no progress since.
  bool IsStalled = false;
  std::chrono::steady_clock::time_point StalledSince;
  size_t VainRetries = 0;
  std::chrono::steady_clock::time_point NextBurst;
  size_t BurstLeft = 0;
};

} // namespace mpi2gpu::sim

#endif
