// The link between the processes of a job. It carries the packets that the
// couriers of this process's devices write to their rings to the host.

#ifndef MPI2GPU_HOST_NETWORK_NETWORK_H
#define MPI2GPU_HOST_NETWORK_NETWORK_H

#include "host/network/Carrier.h"
#include "host/network/Lifeline.h"

#include <functional>

namespace mpi2gpu::host {

/// A device of this process.
struct Endpoint {
  /// In the job.
  uint32_t FirstRank;
  char *Globals;
  /// Its route to the host, as the host addresses it: the courier writes `Out`
  /// and reads `In`. The rings must last as long as the process.
  abi::Route Route;
  /// Such as a GPU's UUID. Two devices with the same one are refused, unless it
  /// is empty.
  std::string Identity;
  uint64_t ArenaSize;
};

struct DeviceTable {
  /// For `Launch::Devices`, so with the entry after the last. Every `Route` is
  /// 0, for the caller to set.
  std::vector<abi::Device> Devices;
  /// The number of this process's first device.
  uint32_t FirstOwn;
};

/// What a device wants called by whichever thread drives.
struct HostedCourier {
  /// If its courier is a function. Returns whether it did anything.
  std::function<bool()> Step;
  /// It is given `Standstill::Events`, and need only set `Waiting`.
  std::function<std::optional<Standstill>(uint64_t)> FindStandstill;
};

/// Any thread may drive it, one at a time. It lasts as long as the process.
class Network {
public:
  /// Returns null unless a launcher started this process as one of several.
  /// Throws a `LaunchError`.
  static std::unique_ptr<Network> join(const JobOptions &Options);
  Network(Wire &Link, const JobOptions &Options);

  uint32_t process() const { return Process; }
  uint32_t processCount() const { return ProcessCount; }
  const Roster &roster() const { return Processes; }
  Lifeline &lifeline() { return Life; }
  /// Notes for the first process, and notes for this one.
  NoteQueue &outbox() { return Outbox; }
  NoteQueue &inbox() { return Inbox; }

  /// Waits for all processes to bring their devices, in the order of their
  /// ranks. Throws a `LaunchError` if those cannot work together.
  DeviceTable connect(std::span<const Endpoint> Own, uint64_t GlobalsStride);

  /// Starts a thread that carries packets until the process ends. Where cores
  /// are spare it gets one, and the caller and the `BusyThreads` that it is or
  /// will start get the rest. Where not, it dozes while others `drive`.
  void driveInBackground(uint32_t BusyThreads = 1, HostedCourier Hosted = {});
  Pacer::Room room() const { return Room; }

  /// Does what can be done without waiting, unless another thread is at it.
  Activity drive() {
    Attended.store(true, std::memory_order_relaxed);
    return tryStep();
  }
  /// For a thread that has failed inside the courier, and will not return.
  void abandonCourier();

  /// Says that no rank of this process will run again. A hosted courier still
  /// serves the other processes, unless the job has `Failed`.
  void endRanks(bool Failed);
  /// Once every process has ended its ranks. The first one gives the status.
  void close(int Status);

private:
  using Clock = std::chrono::steady_clock;

  bool tryLock() {
    return !Locked.load(std::memory_order_relaxed) &&
           !Locked.exchange(true, std::memory_order_acquire);
  }
  Activity tryStep();
  Activity step();
  bool runCourier();
  std::optional<Standstill> findStandstill();
  [[noreturn]] void runDriver();

  Wire &Link;
  uint32_t Process = Link.process(), ProcessCount = Link.processCount();
  Roster Processes;
  NoteQueue Outbox, Inbox;
  Carrier Packets{Link, Outbox, Inbox};
  Lifeline Life;
  HostedCourier Courier;
  Pacer::Room Room = Pacer::Room::Crowded;
  bool Connected = false, Driven = false;
  uint64_t Events = 0;

  std::atomic<bool> RanksEnded = false, Detached = false, Closing = false;
  std::atomic<bool> TickDue = false;
  alignas(64) std::atomic<bool> Locked = false;
  /// Whether another thread has driven since the dozing one last looked.
  std::atomic<bool> Attended = false;
};

} // namespace mpi2gpu::host

#endif
