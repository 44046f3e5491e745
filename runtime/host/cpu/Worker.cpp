#include "host/cpu/Worker.h"

#include "abi/CpuDevice.h"
#include "host/cpu/Copy.h"
#include "host/cpu/Crash.h"
#include "host/cpu/Debugger.h"

__thread char *__mpi2gpu_cpu_globals;

namespace mpi2gpu::host {

constinit thread_local Worker *ThisWorker;

Worker::Worker(Scheduler &All, uint32_t FirstSlot, uint32_t Count)
    : All(All), FirstSlot(FirstSlot), Fibers(Count), Posted(Count) {
  for (uint32_t Slot = FirstSlot; Fiber &New : Fibers) {
    New.Slot = Slot++;
    makeReady(New);
  }
  showToDebugger(Fibers);
}

void Worker::rouse() {
  if (!Posted.isAsleep())
    return;
  std::scoped_lock Lock(All.IdleMutex);
  All.IdleWorkers -= std::exchange(CountedIdle, false);
  Wakeup.notify_one();
}

void Worker::collectWoken() {
  Posted.drain([this](uint32_t Slot) {
    if (Slot != Inbox::EveryRank)
      return wake(Slot);
    for (const Fiber &Each : Fibers)
      wake(Each.Slot);
  });
  while (!Sleepers.empty() && Sleepers.top().first <= Clock::now()) {
    makeReady(*Sleepers.top().second);
    Sleepers.pop();
  }
}

Activity Worker::drive() {
  Activity Found = All.Net->drive();
  if (Found == Activity::Moved)
    FruitlessPolls = 0;
  return Found;
}

/// Returns false once the network has been quiet for so long that it is left to
/// the thread that dozes.
bool Worker::pollUntilWork() {
  for (Pace->restart();;) {
    Activity Found = drive();
    collect();
    if (Head)
      return true;
    Clock::duration Sleep = Pace->pause(Found);
    if (Sleep == Pacer::LongestSleep)
      return false;
    if (Sleep == Clock::duration::zero())
      continue;
    std::unique_lock Lock(All.IdleMutex);
    if (Posted.beginSleep())
      Wakeup.wait_for(Lock, Sleep);
    Posted.endSleep();
  }
}

/// Waits a moment, or returns false if it has spun for long enough.
bool Worker::spin(uint32_t &Spun) {
  if (Spun >= Spins || !shouldSpin())
    return false;
  Spun = helpToCopy() ? 0 : Spun + 1;
  relax();
  return true;
}

void Worker::idle() {
  if (pollsNetwork() && pollUntilWork())
    return;
  for (uint32_t Spun = 0; spin(Spun);)
    if (hasOtherWork())
      return;
  std::unique_lock Lock(All.IdleMutex);
  if (!Posted.beginSleep())
    return;
  if (!Sleepers.empty()) {
    Wakeup.wait_until(Lock, Sleepers.top().first);
  } else {
    CountedIdle = true;
    if (++All.IdleWorkers == All.Workers.size())
      All.AllIdle.notify_one();
    Wakeup.wait(Lock, [&] { return !CountedIdle; });
  }
  Posted.endSleep();
}

void Worker::begin(Fiber &New) {
  std::span<char> Stack = All.RankStacks.prepare(New.Slot);
  New.Saved = make_fcontext(
      Stack.data() + Stack.size(), Stack.size(), [](Switch Arrival) {
        keepLeft(Arrival);
        ThisWorker->All.Program.CpuEntry(ThisWorker->Running->Slot);
      });
}

void Worker::enter(Fiber &Next) {
  const abi::Launch &Launch = __mpi2gpu_cpu_launch;
  __mpi2gpu_cpu_globals = Launch.Globals + Next.Slot * Launch.GlobalsStride;
  Running = &Next;
}

/// The rank that comes home need not be the one that was resumed.
void Worker::resume(Fiber &Next) {
  if (!Next.Saved)
    begin(Next);
  for (Fiber *Current = &Next;;) {
    enter(*Current);
    switchTo(Current->Saved, Home);
    Current = std::exchange(Running, nullptr);
    if (All.RankStacks.hasOverflowed(Current->Slot)) {
      All.Work.failWithStackOverflow(All.Own.FirstRank + Current->Slot);
      All.Work.finish();
    }
    if (!Errand)
      return;
    std::exchange(Errand, nullptr)();
  }
}

void Worker::suspend() {
  Fiber &Current = *Running;
  collect();
  if (!Head || !Head->Saved || Head == &Current ||
      (All.Net && ++Switches >= SwitchesPerDrive) ||
      All.RankStacks.hasOverflowed(Current.Slot))
    return goHome();
  Fiber &Next = *std::exchange(Head, Head->Next);
  enter(Next);
  switchTo(Next.Saved, Current.Saved);
}

void Worker::run() {
  ThisWorker = this;
  installSignalStack();
  if (All.Net)
    Pace.emplace(All.Net->room());
  for (;;) {
    if (++Switches >= SwitchesPerDrive) {
      Switches = 0;
      if (pollsNetwork())
        drive();
    }
    collect();
    if (Head)
      resume(*std::exchange(Head, Head->Next));
    else
      idle();
  }
}

void Worker::listen(bool Wanted) {
  IsListening = Wanted;
  Posted.listen(Wanted);
}

void Worker::park(uint32_t Attempt) {
  if (Attempt == 0)
    RankSpins = 0;
  if (!hasOtherWork() && spin(RankSpins)) {
    if (IsListening && Fibers.size() == 1)
      listen(false);
    return;
  }
  if (!IsListening)
    return listen(true);
  Fiber &Current = *Running;
  if (Current.State != Fiber::Phase::Notified) {
    Current.State = Fiber::Phase::Parked;
    suspend();
  }
  Current.State = Fiber::Phase::Running;
}

void Worker::driveForRank() {
  Errand = [this] { drive(); };
  goHome();
}

void Worker::wakeCourier() {
  if (pollsNetwork() && !hasOtherWork())
    driveForRank();
}

void Worker::yield() {
  // Ranks that poll may be waiting for a process that needs this core.
  if (pollsNetwork() && ++FruitlessPolls % PollsPerGivingWay == 0)
    Pace->giveWay();
  collect();
  if (Head) {
    makeReady(*Running);
    suspend();
  } else if (pollsNetwork()) {
    driveForRank();
  }
}

void Worker::sleepUntil(Clock::time_point Time) {
  Sleepers.emplace(Time, Running);
  suspend();
}

void joinParts(std::span<const abi::Bytes> Parts, std::string &Request) {
  Request.clear();
  for (abi::Bytes Part : Parts)
    Request.append(static_cast<const char *>(Part.Data), Part.Size);
}

/// The host's libc needs far more stack than a rank should have to keep. The
/// copies stay on the rank's side, so that a bad pointer is the rank's crash.
abi::HostReply Worker::callHost(abi::HostCall Call,
                                std::span<const abi::Bytes> Parts,
                                std::span<char> Buffer) {
  joinParts(Parts, Request);
  abi::HostReply Result;
  auto Serve = [&, Rank = All.Own.FirstRank + Running->Slot] {
    Result = All.Work.serve(Rank, Call, Request, Reply);
  };
  Errand = std::ref(Serve);
  goHome();
  Reply.copy(Buffer.data(), Buffer.size());
  return Result;
}

void Worker::exit() {
  Running->State = Fiber::Phase::Ended;
  --All.Unended;
  suspend();
  __builtin_unreachable();
}

extern "C" void __mpi2gpu_cpu_park(uint32_t Attempt) {
  ThisWorker->park(Attempt);
}

} // namespace mpi2gpu::host
