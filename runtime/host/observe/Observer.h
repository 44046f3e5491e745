// --stats and --trace on the host. Each process sends what its devices have
// recorded to the first one, which adds it up and writes it out.

#ifndef MPI2GPU_HOST_OBSERVE_OBSERVER_H
#define MPI2GPU_HOST_OBSERVE_OBSERVER_H

#include "host/Console.h"
#include "host/network/Notes.h"
#include "host/observe/Summary.h"
#include "host/observe/Timeline.h"

namespace mpi2gpu::host {

/// The steps are declared in the order in which they are taken.
class Observer {
public:
  /// `Send` brings a note to the first process's `receive`. It is made when the
  /// processes have just met, which is thus time 0 for all of them.
  Observer(const JobOptions &Options, std::function<void(const Note &)> Send);

  /// For `HostCall::Clock`.
  static int64_t clock();

  /// Throws a `LaunchError`, before anything has run in vain.
  void open(DeviceKind Device, bool IsFirstProcess);
  /// The trace must last as long as the process.
  void addDevice(const Recording &Layout, const abi::Observing &Observed);
  /// Only for a device whose ranks have all ended.
  void sendSummary(const Summary &OfDevice);
  /// However the job ends.
  void sendTraces();

  // The job calls these with its lock held.
  void receive(const Note &Arrived);
  /// Returns false if the trace could not be written.
  bool conclude(Console &Terminal, bool HasJobFailed);

private:
  /// The `Value` of a note.
  enum class Part : int32_t { Call, Device, Events, Trace };

  template <typename T>
  void send(Part Kind, const T &Totals, std::string_view Name = "");
  void writeTrace(std::string_view Text);
  std::string describeTrace() const;

  const JobOptions &Options;
  std::function<void(const Note &)> Send;
  int64_t Origin = clock();
  DeviceKind Device = DeviceKind::Auto;
  std::vector<Timeline> Timelines;

  Summary Sum;
  TraceTotals Traced;
  FILE *TraceFile = nullptr;
  /// The first errno value from writing it.
  int TraceError = 0;
};

} // namespace mpi2gpu::host

#endif
