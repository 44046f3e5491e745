// Says where every rank is: after a deadlock, at --timeout, on Ctrl-C and on
// SIGUSR1. The first process decides on a survey and the lifeline spreads that.
// Each process then sends it notes of its own ranks.

#ifndef MPI2GPU_HOST_WATCH_WATCHDOG_H
#define MPI2GPU_HOST_WATCH_WATCHDOG_H

#include "host/JobOptions.h"
#include "host/network/Notes.h"
#include "host/watch/Census.h"
#include "host/watch/Witness.h"

#include <chrono>
#include <memory>

namespace mpi2gpu::host {

class Network;

/// Not thread-safe.
class Watchdog {
public:
  enum class Occasion { Question, Interrupt, Timeout, Deadlock, Failure };
  struct Report {
    Occasion Why;
    std::string Text;
  };
  /// Gets a note to the `hear` of the first process.
  using Sender = std::function<void(const Note &)>;

  /// Catches SIGUSR1. `Net` is null in a job of one process.
  Watchdog(const JobOptions &Options, Network *Net, Sender Send);

  /// Nothing happens before this.
  void watch(std::unique_ptr<Witness> Device) { Ranks = std::move(Device); }

  void noteDeadlock() { FoundDeadlock = true; }
  bool hasFoundDeadlock() const;
  void noteInterrupt() { IsInterrupted = true; }
  /// From now on there is no report but the one that `explainFailure` asks for.
  void noteFailure() { HasFailed = true; }
  void explainFailure() { Send({Note::Topic::Whereabouts, 0, 0}); }
  /// Whether the job should not stop yet.
  bool isBusy() const { return FailureToExplain || Open || IsSurveying; }

  /// The request of `HostCall::Locate`.
  void takeAnswer(std::string_view Packed);
  void hear(const Note &Said);

  /// To be called often. Only the first process ever gets a report.
  std::optional<Report> tend();

private:
  using Clock = std::chrono::steady_clock;

  /// The first process's survey of the whole job.
  struct Inquiry {
    Inquiry(Occasion Why, uint32_t RankCount) : Why(Why), Found(RankCount) {}

    Occasion Why;
    Census Found;
    uint32_t ProcessesHeard = 0;
    Clock::time_point Begun = Clock::now(), LastNews = Begun;
  };

  std::optional<Occasion> findOccasion() const;
  void surveyOwnRanks();
  bool isInquiryOver() const;
  std::string describeInquiry() const;

  const JobOptions &Options;
  Network *Net;
  Sender Send;
  Clock::time_point Begun = Clock::now();
  std::unique_ptr<Witness> Ranks;
  bool FoundDeadlock = false, IsInterrupted = false, HasFailed = false;
  std::optional<Clock::time_point> FailureToExplain;
  bool IsFailureExplained = false;
  std::optional<Inquiry> Open;
  /// The number of the job's last survey, and of the last that this process
  /// began.
  uint32_t Survey = 0, OwnSurvey = 0;
  bool IsSurveying = false;
};

} // namespace mpi2gpu::host

#endif
