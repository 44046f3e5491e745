// What the driver keeps for a process, and the meaning of its handles. A
// context is a device's address, since each device has only its primary one.

#ifndef MPI2GPU_SIMULATOR_DRIVERSTATE_H
#define MPI2GPU_SIMULATOR_DRIVERSTATE_H

#include "Simulator/Device.h"
#include "Simulator/Runner.h"

#include <set>

namespace mpi2gpu::sim {

class DriverState {
public:
  void initialize();

  std::deque<Device> &devices();
  Device &deviceNumbered(int Ordinal);
  Device &deviceOfStream(cuda::Stream Handle);
  cuda::Stream createStream();

  bool canAccessPeer(const Device &From, const Device &To) const {
    return Chosen.HasPeerAccess && &From != &To;
  }
  /// From the current context.
  void enablePeerAccess(cuda::Context To);

  /// Where a launch goes. Throws if it might have to wait for a kernel.
  Runner &runner();
  /// Returns whether the device's kernel is still live.
  bool poll(Device &Asked);

  /// For the calling thread.
  void setCurrent(cuda::Context Handle);
  Device &current();
  /// The same, for a call that a real driver may block in until every kernel
  /// has ended.
  Device &idle(const char *Call);

  /// Keeps a failure's explanation for good, and returns its status.
  Result remember(const Error &Failure);
  /// Null if nothing has failed with that status.
  const char *latestExplanation(Result Code) { return Latest[Code]; }

  PinnedMemory Pinned;
  abi::Profiler *Profiler = nullptr;

private:
  Device &deviceOfContext(const void *Handle);
  void writeCounters() const;

  Settings Chosen;
  /// Empty until `initialize`.
  std::deque<Device> Devices;
  /// While any kernel is live.
  std::optional<Runner> Live;
  /// The device of each stream.
  std::deque<Device *> Streams;
  std::set<std::string> Explanations;
  std::map<Result, const char *> Latest;
};

} // namespace mpi2gpu::sim

#endif
