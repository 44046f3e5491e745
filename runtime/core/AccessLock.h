// A lock that ranks may hold for long, and for which any number of them may
// wait without costing the others anything.

#ifndef MPI2GPU_CORE_ACCESSLOCK_H
#define MPI2GPU_CORE_ACCESSLOCK_H

#include "core/far/Courier.h"

namespace mpi2gpu::core {

/// All zero bytes are unlocked.
class AccessLock {
public:
  enum class Mode : uint8_t {
    Shared,
    Exclusive,
    /// Keeps out `Shared`, but not its like. Whoever locks a part of something
    /// exclusively holds the whole's lock so, and one `Shared` hold on that
    /// then stands for one on every part.
    Intent,
  };

  /// `At` is an address on the device of the job's rank `Owner`.
  static void lock(int Owner, AccessLock *At, Mode How);
  static void unlock(int Owner, AccessLock *At, Mode How);

  /// Like `openGlobalMemory`, for the locks of this device.
  static void open();

private:
  /// The ranks that wait on one side, each by its number plus one.
  struct Queue {
    Atomic<uint32_t> First;
    Atomic<uint32_t> Last;
  };

  void lockNear(Mode How);
  void unlockNear(Mode How);
  bool shouldGiveWay(Mode How) const;
  void waitInQueue(Mode How);
  static void serve(const far::Packet &Request);

  Atomic<uint64_t> State;
  Queue Queues[2];
  Atomic<uint32_t> FarWaiters[2];
};

} // namespace mpi2gpu::core

#endif
