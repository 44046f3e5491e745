#include "Supervisor.h"

#include "OutputRelay.h"
#include "Probe.h"
#include "host/Launcher.h"
#include "host/Text.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

using namespace std::chrono_literals;

namespace mpi2gpu::launcher {
namespace {

using host::LaunchError;
using host::Milestone;

class Supervisor {
public:
  Supervisor(const std::vector<Host> &Hosts, std::chrono::seconds HostTimeout)
      : Hosts(Hosts), HostTimeout(HostTimeout) {}

  void start(const Command &Line);
  void watch();
  int finish();

private:
  bool relayErrors();
  void reach(Milestone Reached, int Status);
  void takeSignal();
  void stopJob();
  void checkStart();
  void giveUpAfter(Clock::duration Time) {
    Deadline = std::min(Deadline, Clock::now() + Time);
  }

  const std::vector<Host> &Hosts;
  std::chrono::seconds HostTimeout;
  Clock::time_point Begun = Clock::now(), Deadline = Clock::time_point::max();
  pid_t Mpirun = 0;
  OutputRelay Output;
  int Errors = -1, Signals = -1;
  /// The one signal that mpirun is left to hear.
  int StopSignal = SIGHUP;
  int ReceivedSignal = 0;
  /// Whether the job says where its ranks are on SIGUSR1, and does not die.
  bool Answers = false;
  /// After Ctrl-C, until when it may take to do so.
  std::optional<Clock::time_point> StopAt;
  /// What may be the beginning of a marker.
  std::string Held;
  bool Started = false;
  /// Whether mpirun has only the consequences of a known failure to tell.
  bool Muted = false;
  std::optional<std::string> Unreachable;
  std::optional<int> JobStatus, MpirunStatus;
};

} // namespace

static bool isIgnored(int Signal) {
  struct sigaction Action = {};
  return sigaction(Signal, nullptr, &Action) == 0 &&
         Action.sa_handler == SIG_IGN;
}

void Supervisor::start(const Command &Line) {
  sigset_t Handled, Unheard;
  sigemptyset(&Handled);
  sigemptyset(&Unheard);
  signal(SIGCHLD, SIG_DFL);
  sigaddset(&Handled, SIGCHLD);
  sigaddset(&Handled, SIGPIPE);
  sigaddset(&Handled, SIGUSR1);
  // A signal to the whole group would reach mpirun both directly and from us,
  // and on the second one it leaves without its processes' last output.
  StopSignal = isIgnored(SIGHUP) ? SIGINT : SIGHUP;
  for (int Signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (!isIgnored(Signal))
      sigaddset(&Handled, Signal);
    if (Signal != StopSignal)
      sigaddset(&Unheard, Signal);
  }
  sigprocmask(SIG_BLOCK, &Handled, nullptr);
  Signals = signalfd(-1, &Handled, SFD_CLOEXEC | SFD_NONBLOCK);
  prctl(PR_SET_CHILD_SUBREAPER, 1UL);

  int Pipe[2];
  Mpirun = Signals >= 0 && pipe2(Pipe, O_CLOEXEC) == 0 ? fork() : -1;
  if (Mpirun < 0)
    throw LaunchError("cannot start mpirun: ", strerror(errno));
  if (Mpirun == 0) {
    prctl(PR_SET_PDEATHSIG, StopSignal);
    sigprocmask(SIG_SETMASK, &Unheard, nullptr);
    Output.becomeSource();
    dup2(Pipe[1], STDERR_FILENO);
    try {
      become(Line.front(), Line);
    } catch (const LaunchError &Failure) {
      fprintf(stderr,
              "rv1run: %s; install Open MPI, or point MPI2GPU_MPIRUN "
              "at its mpirun\n",
              Failure.what());
      _exit(1);
    }
  }
  Output.becomeRelay();
  close(Pipe[1]);
  fcntl(Errors = Pipe[0], F_SETFL, O_NONBLOCK);
}

void Supervisor::reach(Milestone Reached, int Status) {
  Started = true;
  if (Reached == Milestone::Started)
    Answers = Status == 1;
  else if (Reached == Milestone::Answered && StopAt)
    stopJob();
  else if (Reached != Milestone::Answered && !JobStatus)
    JobStatus = Status;
  if (Reached == Milestone::Broken) {
    Muted = true;
    giveUpAfter(2500ms);
  }
}

/// Open MPI's mpirun announces that it passes SIGUSR1 on.
static void dropForwardingNotice(std::string &Text) {
  std::string Notice =
      host::concat(": Forwarding signal ", SIGUSR1, " to job\n");
  if (size_t At = Text.find(Notice); At != std::string::npos) {
    size_t Line = Text.rfind('\n', At) + 1;
    Text.erase(Line, At + Notice.size() - Line);
  }
}

/// Passes on mpirun's output without the markers. Returns false if none came.
bool Supervisor::relayErrors() {
  char Buffer[4096];
  ssize_t Length = read(Errors, Buffer, sizeof Buffer);
  if (Length == 0)
    close(std::exchange(Errors, -1));
  std::string_view Marker = host::Marker;
  std::string Passed;
  for (char Next : std::string_view(Buffer, std::max<ssize_t>(Length, 0))) {
    if (Muted)
      break;
    if (Next == Marker.front())
      Passed += std::exchange(Held, "");
    Held += Next;
    if (!Marker.starts_with(Held) && !Held.starts_with(Marker)) {
      Passed += std::exchange(Held, "");
    } else if (Next == '\n') {
      reach(static_cast<Milestone>(Held[Marker.size()]),
            static_cast<int>(strtol(&Held[Marker.size() + 1], nullptr, 10)));
      Held.clear();
    }
  }
  dropForwardingNotice(Passed);
  // What was printed before an error must come before it.
  bool Printed = Output.relay();
  fwrite(Passed.data(), 1, Passed.size(), stderr);
  return Length > 0 || Printed;
}

void Supervisor::stopJob() {
  StopAt.reset();
  if (!MpirunStatus)
    kill(Mpirun, StopSignal);
  giveUpAfter(6s);
}

void Supervisor::takeSignal() {
  for (signalfd_siginfo Signal; read(Signals, &Signal, sizeof Signal) > 0;) {
    int Number = static_cast<int>(Signal.ssi_signo);
    if (Number == SIGCHLD || (ReceivedSignal && !StopAt))
      continue;
    bool Asks = Answers && !MpirunStatus && !ReceivedSignal &&
                (Number == SIGUSR1 || Number == SIGINT);
    if (Asks)
      kill(Mpirun, SIGUSR1);
    if (Number == SIGUSR1)
      continue;
    ReceivedSignal = Number;
    Muted |= ReceivedSignal == SIGPIPE;
    StopAt = Clock::now() + (Asks ? 10s : 0s);
  }
  if (StopAt && Clock::now() >= *StopAt)
    stopJob();
}

/// A job that is merely slow to start may take as long as it likes.
void Supervisor::checkStart() {
  constexpr Clock::duration Usual = 2s;
  if (Started || ReceivedSignal || HostTimeout == 0s ||
      Clock::now() < Begun + Usual)
    return;
  if (!Unreachable) {
    Unreachable = probeHosts(Hosts, HostTimeout);
  } else if (!Unreachable->empty() && !JobStatus &&
             Clock::now() > Begun + Usual + HostTimeout) {
    JobStatus = 1;
    kill(Mpirun, StopSignal);
    giveUpAfter(1s);
  }
}

void Supervisor::watch() {
  while (!MpirunStatus && Clock::now() < Deadline) {
    pollfd Sources[] = {
        {Errors, POLLIN}, {Output.descriptor(), POLLIN}, {Signals, POLLIN}};
    poll(Sources, std::size(Sources), 100);
    relayErrors();
    takeSignal();
    if (int Status = 0; waitpid(Mpirun, &Status, WNOHANG) > 0)
      MpirunStatus =
          WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
    else
      checkStart();
  }
}

int Supervisor::finish() {
  if (!MpirunStatus)
    kill(Mpirun, SIGKILL);
  if (MpirunStatus != 0)
    killChildren();
  // Only a signal ends the wait for a reader that has stalled.
  while (relayErrors() && !(ReceivedSignal && Output.isStalled()))
    takeSignal();
  fwrite(Held.data(), 1, Held.size(), stderr);
  if (ReceivedSignal) {
    sigset_t None;
    sigemptyset(&None);
    raise(ReceivedSignal);
    sigprocmask(SIG_SETMASK, &None, nullptr);
  }
  if (!Started && MpirunStatus != 0 && !Unreachable && HostTimeout > 0s) {
    Unreachable = probeHosts(Hosts, HostTimeout);
    killChildren();
  }
  if (!Started && Unreachable && !Unreachable->empty())
    throw LaunchError(*Unreachable);
  int Status = JobStatus > 0 ? *JobStatus : MpirunStatus.value_or(1);
  return Status ? Status : Output.hasFailed();
}

int supervise(const Command &Mpirun, const std::vector<Host> &Hosts,
              std::chrono::seconds HostTimeout) {
  Supervisor Watcher(Hosts, HostTimeout);
  Watcher.start(Mpirun);
  Watcher.watch();
  return Watcher.finish();
}

} // namespace mpi2gpu::launcher
