#include "host/Job.h"

#include "host/Text.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <sys/utsname.h>
#include <unistd.h>

using namespace std::chrono_literals;

namespace mpi2gpu::host {

static std::atomic<int> ReceivedSignal;

Job::Job(const JobOptions &Options)
    : Options(Options), Terminal(rankCount(), Options.TagOutput),
      Libc(LibcServices::create(Terminal)) {
  // The second signal ends the process at once.
  struct sigaction Note = {}, Earlier = {};
  Note.sa_handler = [](int Signal) { ReceivedSignal = Signal; };
  Note.sa_flags = SA_RESETHAND | SA_RESTART;
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    if (sigaction(Signal, nullptr, &Earlier) == 0 &&
        Earlier.sa_handler != SIG_IGN)
      sigaction(Signal, &Note, nullptr);
}

void Job::endRank(uint32_t Rank, std::string_view Request) {
  abi::Ending Ending{1, true};
  Request.remove_prefix(
      Request.copy(reinterpret_cast<char *>(&Ending), sizeof Ending));
  if (!Ending.EndsJob)
    ExitStatus = ExitStatus || FailedAt ? ExitStatus : Ending.Status;
  else if (!Request.empty())
    fail(Ending.Status, concat("rank ", Rank, ": ", Request));
  else if (rankCount() > 1)
    fail(Ending.Status,
         concat("rank ", Rank, ": exited with status ", Ending.Status));
  else
    ExitStatus = Ending.Status;
}

abi::HostReply Job::serve(uint32_t Rank, abi::HostCall Call,
                          std::string_view Request, std::string &Reply) {
  std::scoped_lock Lock(Mutex);
  if (FailedAt)
    LastCall = Clock::now();
  Reply.clear();
  abi::HostReply Result{};
  switch (Call) {
  case abi::HostCall::Warn:
    if (Warnings.emplace(Request).second)
      report(concat("rank ", Rank, ": warning: ", Request));
    break;
  case abi::HostCall::EndRank:
    endRank(Rank, Request);
    break;
  case abi::HostCall::StackOverflow:
    failWithStackOverflow(Rank);
    break;
  case abi::HostCall::HostName:
    if (utsname Names; uname(&Names) == 0)
      Reply = Names.nodename;
    break;
  default:
    Result = Libc->serve(Rank, Call, Request, Reply);
  }
  Result.Size = Reply.size();
  return Result;
}

void Job::report(std::string_view Message) {
  std::scoped_lock Lock(Mutex);
  Terminal.report(Message);
}

void Job::fail(int Status, std::string_view Message) {
  std::scoped_lock Lock(Mutex);
  if (FailedAt)
    return;
  FailedAt = LastCall = Clock::now();
  // A shell sees only the low byte, and a failure must not look like success.
  ExitStatus = Status != 0 && (Status & 0xff) == 0 ? 1 : Status;
  report(Message);
}

void Job::failWithStackOverflow(uint32_t Rank) {
  fail(128 + SIGSEGV,
       concat("rank ", Rank,
              ": stack overflow; give each rank more with --stack-size"));
}

bool Job::shouldStop() {
  if (ReceivedSignal)
    return true;
  std::scoped_lock Lock(Mutex);
  Clock::time_point Now = Clock::now();
  return FailedAt && (Now > LastCall + 500ms || Now > *FailedAt + 2s);
}

void Job::finish() {
  Mutex.lock();
  Libc->finish();
  Terminal.finish();
  // Native libraries write through the host's own stdio.
  fflush(nullptr);
  if (ReceivedSignal)
    raise(ReceivedSignal);
  _exit(ExitStatus);
}

} // namespace mpi2gpu::host
