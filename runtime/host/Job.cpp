#include "host/Job.h"

#include "host/HostName.h"
#include "host/Launcher.h"
#include "host/Text.h"
#include "host/cpu/Debugger.h"
#include "host/network/Network.h"
#include "host/observe/Observer.h"

#include <csignal>
#include <unistd.h>

using namespace std::chrono_literals;

namespace mpi2gpu::host {

using Topic = Note::Topic;

Job::Job(const JobOptions &Given)
    : Options(Given), Net(Network::join(Options)),
      Terminal(rankCount(), Options.TagOutput),
      Libc(LibcServices::create(Terminal)) {
  Observations = std::make_unique<Observer>(
      Options, [this](const Note &Event) { record(Event); });
  catchSignals();
  Forwards = Net && Net->process() != 0;
  if (!Forwards)
    tellLauncher(Milestone::Started, 1);
  if (!Net)
    return;

  if (Forwards)
    Terminal.divert([this](uint32_t Rank, int To, std::string_view Text) {
      Net->outbox().push({Topic::Output, Rank, To, std::string(Text)});
    });
  // Writing may block, which the thread that drives the network must not.
  std::thread([this] {
    for (;; takeNotes())
      Net->inbox().waitForNote();
  }).detach();
}

Job::~Job() = default;

Share Job::share() const {
  return Net ? Net->roster().share() : Share{0, rankCount()};
}

void Job::takeNotes() {
  if (!Net || Net->inbox().empty())
    return;
  std::scoped_lock Lock(Mutex);
  std::vector<Note> Taken;
  Net->inbox().drain([&](const Note &Next) {
    Taken.push_back(Next);
    return true;
  });
  for (const Note &Each : Taken)
    record(Each);
}

/// Ranks that give the same warning may differ in a size or in a rank.
static std::string withoutAmounts(std::string_view Text) {
  std::string Rest;
  for (char Next : Text)
    if (!isdigit(static_cast<unsigned char>(Next)) || !Rest.ends_with(' '))
      Rest += Next;
  return Rest;
}

bool Job::isRepetition(const Note &Event) {
  if (Event.About == Topic::Warning)
    return !Said.insert(withoutAmounts(Event.Text)).second;
  return (Event.About == Topic::Report || Event.About == Topic::Complaint) &&
         !Said.insert(Event.Text).second;
}

void Job::record(const Note &Event) {
  std::scoped_lock Lock(Mutex);
  if (isRepetition(Event))
    return;
  if (Event.About == Topic::Failure || Event.About == Topic::Signal) {
    if (Cause)
      return;
    doom();
    Cause = Event;
    // A shell sees only the low byte, and a failure must not look like success.
    ExitStatus = Event.Value && !(Event.Value & 0xff) ? 1 : Event.Value;
  }
  if (Forwards)
    return Net->outbox().push(Event);

  switch (Event.About) {
  case Topic::Output:
    Terminal.write(Event.Rank, Event.Value, Event.Text);
    break;
  case Topic::Warning:
    Terminal.report(concat("rank ", Event.Rank, ": warning: ", Event.Text));
    break;
  case Topic::Report:
    Terminal.report(Event.Text);
    break;
  case Topic::Leftovers:
    Unfinished.add(Event.Rank, Event.Text);
    break;
  case Topic::Complaint:
    Terminal.write(Event.Rank, STDERR_FILENO, Event.Text);
    break;
  case Topic::Status:
    ExitStatus = ExitStatus || FailedAt ? ExitStatus : Event.Value;
    break;
  case Topic::Failure:
    Terminal.report(Event.Text);
    __mpi2gpu_job_failed();
    break;
  case Topic::Signal:
    // That may be mpirun clearing up after another process, so it is said last.
    break;
  case Topic::Whereabouts:
    Watch.hear(Event);
    break;
  case Topic::Observation:
    Observations->receive(Event);
    break;
  case Topic::Ended:
    EndedProcesses.insert(Event.Rank);
    break;
  }
}

void Job::endRank(uint32_t Rank, std::string_view Request) {
  abi::Ending Ending{1, true};
  Request.remove_prefix(
      Request.copy(reinterpret_cast<char *>(&Ending), sizeof Ending));
  if (Ending.EndsJob && !Request.empty())
    failRank(Rank, Ending.Status, Request);
  else if (Ending.EndsJob && rankCount() > 1)
    failRank(Rank, Ending.Status, concat("exited with status ", Ending.Status));
  else
    record({Topic::Status, Rank, Ending.Status});
}

abi::HostReply Job::serveLibc(uint32_t Rank, abi::HostCall Call,
                              std::string_view Request, std::string &Reply) {
  while (Net && Net->outbox().isFull() && !shouldStop())
    std::this_thread::sleep_for(200us);
  std::scoped_lock Running(UntilFinish);
  std::scoped_lock Lock(Mutex);
  takeNotes();
  return Libc->serve(Rank, Call, Request, Reply);
}

abi::HostReply Job::serve(uint32_t Rank, abi::HostCall Call,
                          std::string_view Request, std::string &Reply) {
  Reply.clear();
  abi::HostReply Result{};
  if (Call >= abi::HostCall::FirstLibcCall)
    Result = serveLibc(Rank, Call, Request, Reply);
  std::scoped_lock Lock(Mutex);
  if (FailedAt)
    LastCall = Clock::now();
  takeNotes();
  switch (Call) {
  case abi::HostCall::Warn:
    record({Topic::Warning, Rank, 0, std::string(Request)});
    break;
  case abi::HostCall::ReportLeftovers:
    record({Topic::Leftovers, Rank, 0, std::string(Request)});
    break;
  case abi::HostCall::Complain:
    record({Topic::Complaint, Rank, 0, std::string(Request)});
    break;
  case abi::HostCall::Disagree:
    if (!Cause) {
      failRank(Rank, 1, Request);
      Watch.explainFailure();
    }
    break;
  case abi::HostCall::EndRank:
    endRank(Rank, Request);
    break;
  case abi::HostCall::StackOverflow:
    failWithStackOverflow(Rank);
    break;
  case abi::HostCall::Locate:
    Watch.takeAnswer(Request);
    break;
  case abi::HostCall::Clock:
    Result.Value = Observer::clock();
    break;
  case abi::HostCall::HostName:
    Reply = hostName();
    break;
  default:
    break;
  }
  Result.Size = Reply.size();
  return Result;
}

void Job::report(std::string_view Message) {
  record({Topic::Report, 0, 0, std::string(Message)});
}

void Job::print(std::string_view Text) {
  record({Topic::Output, share().FirstRank, STDOUT_FILENO, std::string(Text)});
}

void Job::doom() {
  Watch.noteFailure();
  if (!FailedAt)
    FailedAt = LastCall = Clock::now();
  if (Net && !Forwards)
    Net->lifeline().Doomed = true;
}

void Job::fail(int Status, std::string_view Message) {
  std::scoped_lock Lock(Mutex);
  if (Message.empty())
    return doom();
  record({Topic::Failure, 0, Status,
          Net ? concat("host ", Net->roster().hostOf(Net->process()), ": ",
                       Message)
              : std::string(Message)});
}

void Job::failRank(uint32_t Rank, int Status, std::string_view Message) {
  record({Topic::Failure, Rank, Status, concat("rank ", Rank, ": ", Message)});
}

void Job::failWithStackOverflow(uint32_t Rank) {
  failRank(Rank, 128 + SIGSEGV,
           "stack overflow; give each rank more with --stack-size");
}

} // namespace mpi2gpu::host
