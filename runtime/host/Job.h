// A running job as the host sees it, on any device: it serves the ranks' calls,
// and decides when the job ends and with what status.

#ifndef MPI2GPU_HOST_JOB_H
#define MPI2GPU_HOST_JOB_H

#include "host/Console.h"
#include "host/JobOptions.h"
#include "host/LeftoverSummary.h"
#include "host/network/Notes.h"
#include "host/network/Share.h"
#include "host/services/LibcServices.h"
#include "host/watch/Watchdog.h"

#include <chrono>
#include <mutex>
#include <set>

namespace mpi2gpu::host {

class Network;
class Observer;

/// All members are thread-safe.
class Job {
public:
  /// Joins the job's other processes, if it has any. Throws a `LaunchError`.
  explicit Job(const JobOptions &Given);
  ~Job();

  const JobOptions &options() const { return Options; }
  /// In the whole job. Ranks are known by their numbers in it.
  uint32_t rankCount() const { return Options.Ranks.value_or(1); }
  Share share() const;
  /// Null in a job of one process.
  Network *network() const { return Net.get(); }
  Observer &observer() const { return *Observations; }

  abi::HostReply serve(uint32_t Rank, abi::HostCall Call,
                       std::string_view Request, std::string &Reply);

  void report(std::string_view Message);
  /// To stdout, for a job whose ranks do not run.
  void print(std::string_view Text);

  /// Dooms the job. Only the first failure is reported: later ones follow from
  /// it. Without a message, it waits for another process to give the cause.
  void fail(int Status, std::string_view Message);
  void failRank(uint32_t Rank, int Status, std::string_view Message);
  void failWithStackOverflow(uint32_t Rank);

  /// The device calls this once its ranks run. Then it must `shouldStop` often.
  void watch(std::unique_ptr<Witness> Ranks);
  /// In a job of one process: no rank can go on, and not all have ended.
  void noteDeadlock();

  /// Whether the device should stop waiting for its ranks. After a failure they
  /// get a moment more, as with mpirun: often all ranks abort, and only one of
  /// them first says why.
  bool shouldStop();

  /// Flushes all output and ends the process, whatever the ranks are doing.
  /// One process of several first waits for the others.
  [[noreturn]] void finish();

private:
  using Clock = std::chrono::steady_clock;

  abi::HostReply serveLibc(uint32_t Rank, abi::HostCall Call,
                           std::string_view Request, std::string &Reply);
  void endRank(uint32_t Rank, std::string_view Request);
  /// Acts on an event of any process, or forwards it to the one that does.
  void record(const Note &Event);
  bool isRepetition(const Note &Event);
  void takeNotes();
  void doom();

  void catchSignals();
  void keepWatch();
  bool awaitOtherProcesses();
  void explainBreak();
  [[noreturn]] void leaveNetwork(bool InOrder);

  JobOptions Options;
  std::unique_ptr<Network> Net;
  Watchdog Watch{Options, Net.get(),
                 [this](const Note &Said) { record(Said); }};
  /// Whether the ranks have been described for the last time.
  bool IsCalledOff = false;
  /// Whether another process has the terminal.
  bool Forwards = false;
  /// Taken for good by `finish`, and before `Mutex`.
  std::recursive_mutex UntilFinish;
  std::recursive_mutex Mutex;
  Console Terminal;
  std::unique_ptr<LibcServices> Libc;
  std::unique_ptr<Observer> Observations;
  std::set<std::string> Said;
  LeftoverSummary Unfinished;
  std::set<uint32_t> EndedProcesses;
  int ExitStatus = 0;
  std::optional<Note> Cause;
  std::optional<Clock::time_point> FailedAt;
  Clock::time_point LastCall;
};

} // namespace mpi2gpu::host

#endif
