// When a job stops, and how its processes leave together. Each tells the first
// that its ranks have ended. When all have, the first has all output and knows
// the exit status, and dismisses them.

#include "host/Job.h"

#include "host/Launcher.h"
#include "host/Text.h"
#include "host/network/Network.h"
#include "host/observe/Observer.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <unistd.h>
#include <utility>

using namespace std::chrono_literals;

namespace mpi2gpu::host {

using Topic = Note::Topic;

static std::atomic<int> ReceivedSignal;

void Job::catchSignals() {
  // The second signal ends a process that is alone at once. One of several may
  // get the same signal both from Slurm and from mpirun.
  struct sigaction Remember = {}, Earlier = {};
  Remember.sa_handler = [](int Signal) { ReceivedSignal = Signal; };
  Remember.sa_flags = SA_RESTART | (Net ? 0 : SA_RESETHAND);
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    if (sigaction(Signal, nullptr, &Earlier) == 0 &&
        Earlier.sa_handler != SIG_IGN)
      sigaction(Signal, &Remember, nullptr);
}

void Job::watch(std::unique_ptr<Witness> Ranks) {
  std::scoped_lock Lock(Mutex);
  Watch.watch(std::move(Ranks));
}

void Job::noteDeadlock() {
  std::scoped_lock Lock(Mutex);
  Watch.noteDeadlock();
}

void Job::keepWatch() {
  using Occasion = Watchdog::Occasion;
  // The status that timeout(1) gives.
  constexpr int TimedOut = 124;
  std::optional<Watchdog::Report> Found = Watch.tend();
  if (!Found)
    return;
  IsCalledOff = Found->Why != Occasion::Question;
  if (Found->Why == Occasion::Deadlock || Found->Why == Occasion::Timeout)
    return record({Topic::Failure, 0,
                   Found->Why == Occasion::Timeout ? TimedOut : 1,
                   Found->Text});
  Terminal.report(Found->Text);
  tellLauncher(Milestone::Answered, 0);
}

bool Job::shouldStop() {
  // Of several processes, rv1run asks where the ranks are before it stops them.
  bool IsInterrupted = ReceivedSignal == SIGINT && !Net;
  if ((ReceivedSignal && !IsInterrupted) || (Net && Net->lifeline().Broken))
    return true;
  std::scoped_lock Lock(Mutex);
  if (IsInterrupted)
    Watch.noteInterrupt();
  keepWatch();
  if (IsCalledOff || (FailedAt && IsInterrupted))
    return true;
  if (Net && Net->lifeline().Doomed)
    doom();
  if (Cause && Cause->About == Topic::Signal)
    return true;
  Clock::time_point Now = Clock::now();
  return FailedAt && !Watch.isBusy() &&
         (Watch.hasFoundDeadlock() || Now > LastCall + 500ms ||
          Now > *FailedAt + 2s);
}

/// Returns whether the job ended in order.
bool Job::awaitOtherProcesses() {
  Lifeline &Life = Net->lifeline();
  Clock::time_point Begun = Clock::now();
  std::optional<Clock::time_point> Deadline;
  auto GiveUpAfter = [&](Clock::duration Time) {
    Deadline = std::min(Deadline.value_or(Clock::time_point::max()),
                        Clock::now() + Time);
  };
  for (bool Told = false;; std::this_thread::sleep_for(1ms)) {
    std::unique_lock Lock(Mutex);
    takeNotes();
    keepWatch();
    if (ReceivedSignal)
      record(
          {Topic::Signal, 0, 128 + ReceivedSignal,
           concat(Net->roster().describe(Net->process()),
                  " was ended by a signal (", strsignal(ReceivedSignal), ")")});
    if (!std::exchange(Told, true))
      record({Topic::Ended, Net->process()});
    if (Life.Dismissed || EndedProcesses.size() == Net->processCount())
      return true;

    // mpirun's SIGKILL follows its SIGTERM after a second.
    if (ReceivedSignal && Clock::now() > Begun + 300ms)
      Terminal.finish();
    bool Failed = FailedAt || Life.Doomed;
    if (Life.Broken)
      GiveUpAfter(200ms);
    else if (Failed && !Forwards)
      GiveUpAfter(5s);
    else if (Failed && !Life.Doomed)
      GiveUpAfter(8s);
    else
      Deadline.reset();
    if (Deadline && Clock::now() > *Deadline)
      return false;
    Lock.unlock();
    Net->endRanks(Failed);
  }
}

/// Says what the first process cannot be trusted to, or which others are lost.
void Job::explainBreak() {
  if (Forwards) {
    Terminal.divert(nullptr);
    Net->outbox().drain([&](const Note &Unsent) {
      if (Unsent.About == Topic::Output)
        Terminal.write(Unsent.Rank, Unsent.Value, Unsent.Text);
      return true;
    });
    if (Cause && Cause->About == Topic::Failure && !Net->lifeline().Doomed)
      Terminal.report(Cause->Text);
  } else if (!Net->lifeline().Broken) {
    uint32_t Lost = 0;
    while (EndedProcesses.contains(Lost))
      ++Lost;
    Terminal.report(concat("lost ", Net->roster().describe(Lost)));
  }
}

void Job::leaveNetwork(bool InOrder) {
  if (!InOrder) {
    ExitStatus = ExitStatus ? ExitStatus : 1;
    tellLauncher(Milestone::Broken, ExitStatus);
    _exit(ExitStatus);
  }
  int Status = Forwards ? Net->lifeline().FinalStatus.load() : ExitStatus;
  if (!Forwards)
    tellLauncher(Milestone::Ended, Status);
  static int Final = isSupervised() ? 0 : Status;
  // The ranks of a failed job may have left MPI in any state.
  if (FailedAt || Net->lifeline().Doomed) {
    signal(SIGALRM, [](int) { _exit(Final); });
    alarm(3);
  }
  Net->close(Status);
  _exit(Final);
}

void Job::finish() {
  UntilFinish.lock();
  Mutex.lock();
  Libc->finish();
  Observations->sendTraces();
  bool InOrder = true;
  if (Net) {
    bool Failed = FailedAt || ReceivedSignal;
    Mutex.unlock();
    Net->endRanks(Failed);
    InOrder = awaitOtherProcesses();
    Mutex.lock();
    if (!InOrder)
      explainBreak();
    else if (!Forwards && Cause && Cause->About == Topic::Signal)
      Terminal.report(Cause->Text);
  }
  if (!Terminal.finish() && ExitStatus == 0)
    ExitStatus = 1;
  if (std::string Summary = Unfinished.describe(); !Summary.empty())
    Terminal.report(Summary);
  if (!Observations->conclude(Terminal,
                              FailedAt || ReceivedSignal || !InOrder) &&
      !ExitStatus)
    ExitStatus = 1;
  // Native libraries write through the host's own stdio.
  fflush(nullptr);
  if (Net)
    leaveNetwork(InOrder);
  if (ReceivedSignal)
    raise(ReceivedSignal);
  if (launchedProcesses() == 1 && isSupervised()) {
    tellLauncher(Milestone::Ended, ExitStatus);
    _exit(0);
  }
  _exit(ExitStatus);
}

} // namespace mpi2gpu::host
