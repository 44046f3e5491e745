// A rank that waits is parked, and costs nothing until another wakes it. So
// that no wake-up is lost, parking takes two calls with a test of the condition
// between them:
//
//   Notified --park--> Armed --park--> Parked
//       ^----------------+---------------+----- wake (queues it if Parked)
//
// While a rank is running or spinning it stays Notified, and waking it is a
// read.
//
// In a job of several processes, workers also drive the network and with it the
// courier: when a rank has sent something, when no rank is ready, and otherwise
// every so many switches. They do so on their own stacks.

#include "host/cpu/Scheduler.h"

#include "abi/CpuDevice.h"
#include "host/Text.h"
#include "host/cpu/Crash.h"
#include "host/network/Network.h"

#include <atomic>
#include <boost/context/fiber.hpp>
#include <functional>
#include <queue>
#include <thread>

__thread char *__mpi2gpu_cpu_globals;

namespace mpi2gpu::host {

namespace context = boost::context;
using Clock = std::chrono::steady_clock;

struct alignas(64) Fiber {
  enum class Wait : uint32_t { Notified, Armed, Parked };

  std::atomic<Wait> State;
  uint32_t Slot;
  bool Ended = false;
  Worker *Owner;
  /// The link of whichever queue it is in.
  Fiber *Next = nullptr;
  /// Empty before the rank starts and while it runs.
  context::fiber Context;
};

class Worker {
public:
  explicit Worker(Scheduler &All) : All(All) {}

  [[noreturn]] void run();
  void makeReady(Fiber &Ready);
  /// From any other thread.
  void post(Fiber &Woken);

  // For the running rank.
  Fiber *running() const { return Running; }
  void park(uint32_t Attempt);
  void wakeCourier();
  void yield();
  void sleepUntil(Clock::time_point Time);
  abi::HostReply callHost(abi::HostCall Call, std::span<const abi::Bytes> Parts,
                          std::span<char> Buffer);
  [[noreturn]] void exit();

private:
  using Sleeper = std::pair<Clock::time_point, Fiber *>;

  /// About 20 us: long enough for a peer on another core to answer.
  static constexpr uint32_t Spins = 1000;
  static constexpr uint32_t SwitchesPerDrive = 64;
  static constexpr uint32_t PollsPerGivingWay = 256;

  /// Whether another thread may soon wake a rank of this one.
  bool shouldSpin() const {
    return !pollsNetwork() && (All.Net || All.Workers.size() > 1);
  }
  bool hasOtherWork() const {
    return Head || Inbox.load(std::memory_order_relaxed);
  }
  void collect();
  bool pollsNetwork() const {
    return All.Net && All.Net->room() != Pacer::Room::OwnCore;
  }
  Activity drive();
  void driveForRank();
  bool pollUntilWork();
  void idle();
  void begin(Fiber &New);
  void resume(Fiber &Next);
  void suspend() { Home = std::move(Home).resume(); }

  Scheduler &All;
  Fiber *Running = nullptr;
  Fiber *Head = nullptr, *Tail = nullptr;
  std::priority_queue<Sleeper, std::vector<Sleeper>, std::greater<>> Sleepers;
  /// The worker's own context, while a rank runs.
  context::fiber Home;
  /// Something that the running rank wants done on the worker's stack.
  std::function<void()> Errand;
  std::string Request, Reply;
  std::optional<Pacer> Pace;
  uint32_t Switches = 0, FruitlessPolls = 0;

  /// Ranks that other workers woke, the latest first.
  alignas(64) std::atomic<Fiber *> Inbox = nullptr;
  std::atomic<bool> Asleep = false;
  bool CountedIdle = false;
  std::condition_variable Wakeup;
};

static Scheduler *TheScheduler;
static thread_local Worker *ThisWorker;
static thread_local bool InCourier;

void Worker::makeReady(Fiber &Ready) {
  Ready.Next = nullptr;
  (Head ? Tail->Next : Head) = &Ready;
  Tail = &Ready;
}

void Worker::post(Fiber &Woken) {
  Woken.Next = Inbox.load(std::memory_order_relaxed);
  while (!Inbox.compare_exchange_weak(Woken.Next, &Woken)) {
  }
  if (!Asleep)
    return;
  std::scoped_lock Lock(All.IdleMutex);
  All.IdleWorkers -= std::exchange(CountedIdle, false);
  Wakeup.notify_one();
}

void Worker::collect() {
  if (Inbox.load(std::memory_order_relaxed)) {
    Fiber *Oldest = nullptr;
    for (Fiber *Latest = Inbox.exchange(nullptr); Latest;)
      Oldest = std::exchange(Latest, std::exchange(Latest->Next, Oldest));
    while (Oldest)
      makeReady(*std::exchange(Oldest, Oldest->Next));
  }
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
    Asleep = true;
    if (!Inbox)
      Wakeup.wait_for(Lock, Sleep);
    Asleep = false;
  }
}

void Worker::idle() {
  if (pollsNetwork() && pollUntilWork())
    return;
  for (uint32_t Spin = 0; Spin < Spins && shouldSpin(); ++Spin) {
    if (hasOtherWork())
      return;
    relax();
  }
  std::unique_lock Lock(All.IdleMutex);
  Asleep = true;
  if (!Inbox && !Sleepers.empty()) {
    Wakeup.wait_until(Lock, Sleepers.top().first);
  } else if (!Inbox) {
    CountedIdle = true;
    if (++All.IdleWorkers == All.Workers.size())
      All.AllIdle.notify_one();
    Wakeup.wait(Lock, [&] { return !CountedIdle; });
  }
  Asleep = false;
}

void Worker::begin(Fiber &New) {
  struct NeverFreed {
    void deallocate(context::stack_context &) {}
  };
  std::span<char> Memory = All.RankStacks.prepare(New.Slot);
  context::stack_context Stack;
  Stack.size = Memory.size();
  Stack.sp = Memory.data() + Memory.size();
  New.Context = context::fiber(
      std::allocator_arg, context::preallocated(Stack.sp, Stack.size, Stack),
      NeverFreed(), [this](context::fiber &&Caller) {
        Home = std::move(Caller);
        All.Program.CpuEntry(Running->Slot);
        return context::fiber();
      });
}

void Worker::resume(Fiber &Next) {
  if (!Next.Context)
    begin(Next);
  const abi::Launch &Launch = __mpi2gpu_cpu_launch;
  for (;;) {
    __mpi2gpu_cpu_globals = Launch.Globals + Next.Slot * Launch.GlobalsStride;
    Running = &Next;
    Next.Context = std::move(Next.Context).resume();
    Running = nullptr;
    if (All.RankStacks.hasOverflowed(Next.Slot)) {
      All.Work.failWithStackOverflow(All.Own.FirstRank + Next.Slot);
      All.Work.finish();
    }
    if (!Errand)
      return;
    std::exchange(Errand, nullptr)();
  }
}

void Worker::run() {
  ThisWorker = this;
  installSignalStack();
  if (All.Net)
    Pace.emplace(All.Net->room());
  for (;;) {
    if (++Switches % SwitchesPerDrive == 0 && pollsNetwork())
      drive();
    collect();
    if (Head)
      resume(*std::exchange(Head, Head->Next));
    else
      idle();
  }
}

void Worker::park(uint32_t Attempt) {
  if (Attempt < Spins && shouldSpin() && !hasOtherWork())
    return relax();
  Fiber::Wait Expected = Fiber::Wait::Armed;
  if (Running->State.compare_exchange_strong(Expected, Fiber::Wait::Parked))
    return suspend();
  Running->State.store(Fiber::Wait::Armed, std::memory_order_relaxed);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void Worker::driveForRank() {
  Errand = [this] { drive(); };
  suspend();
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

static void join(std::span<const abi::Bytes> Parts, std::string &Request) {
  Request.clear();
  for (abi::Bytes Part : Parts)
    Request.append(static_cast<const char *>(Part.Data), Part.Size);
}

/// The host's libc needs far more stack than a rank should have to keep. The
/// copies stay on the rank's side, so that a bad pointer is the rank's crash.
abi::HostReply Worker::callHost(abi::HostCall Call,
                                std::span<const abi::Bytes> Parts,
                                std::span<char> Buffer) {
  join(Parts, Request);
  abi::HostReply Result;
  auto Serve = [&, Rank = All.Own.FirstRank + Running->Slot] {
    Result = All.Work.serve(Rank, Call, Request, Reply);
  };
  Errand = std::ref(Serve);
  suspend();
  Reply.copy(Buffer.data(), Buffer.size());
  return Result;
}

void Worker::exit() {
  Running->Ended = true;
  --All.Unended;
  suspend();
  __builtin_unreachable();
}

Scheduler::Scheduler(Job &Work, const Stacks &RankStacks,
                     const abi::Program &Program, uint32_t WorkerCount)
    : Work(Work), RankStacks(RankStacks), Program(Program),
      Fibers(new Fiber[Own.RankCount]) {
  TheScheduler = this;
  while (Workers.size() < WorkerCount)
    Workers.push_back(std::make_unique<Worker>(*this));
  for (uint32_t Slot = 0; Slot < Own.RankCount; ++Slot) {
    Fiber &New = Fibers[Slot];
    New.Slot = Slot;
    New.Owner = Workers[uint64_t{Slot} * WorkerCount / Own.RankCount].get();
    New.Owner->makeReady(New);
  }
}

Scheduler::~Scheduler() = default;

void Scheduler::start() {
  try {
    if (Net)
      Net->driveInBackground(Workers.size(),
                             {[this] { return stepCourier(); },
                              [this] {
                                std::scoped_lock Lock(IdleMutex);
                                return findStandstill();
                              }});
    for (const std::unique_ptr<Worker> &Each : Workers)
      std::thread(&Worker::run, Each.get()).detach();
  } catch (const std::system_error &Failure) {
    Work.fail(1, concat("cannot start ", Workers.size(),
                        " threads: ", Failure.what(), "; lower --workers"));
    Work.finish();
  }
}

void Scheduler::wake(uint32_t Slot) {
  Fiber &Woken = Fibers[Slot];
  if (Woken.Owner != ThisWorker)
    std::atomic_thread_fence(std::memory_order_seq_cst);
  if (Woken.State.load(std::memory_order_relaxed) == Fiber::Wait::Notified ||
      Woken.State.exchange(Fiber::Wait::Notified) != Fiber::Wait::Parked)
    return;
  if (Woken.Owner == ThisWorker)
    ThisWorker->makeReady(Woken);
  else
    Woken.Owner->post(Woken);
}

bool Scheduler::stepCourier() {
  const abi::Launch &Launch = __mpi2gpu_cpu_launch;
  __mpi2gpu_cpu_globals = Launch.Globals + Own.RankCount * Launch.GlobalsStride;
  InCourier = true;
  bool Worked = Program.CpuCourier(!std::exchange(CourierStarted, true));
  InCourier = false;
  return Worked;
}

std::optional<Standstill> Scheduler::findStandstill() const {
  if (IdleWorkers < Workers.size())
    return std::nullopt;
  if (Unended == 0)
    return Standstill();
  std::span All(Fibers.get(), Own.RankCount);
  return Standstill{Unended,
                    Own.FirstRank +
                        std::ranges::find(All, false, &Fiber::Ended)->Slot};
}

bool Scheduler::waitUntilIdle(std::chrono::milliseconds Timeout) {
  std::unique_lock Lock(IdleMutex);
  if (!AllIdle.wait_for(Lock, Timeout, [&] {
        return IdleWorkers == Workers.size() && (!Net || Unended == 0);
      }))
    return false;
  if (Unended > 0)
    Work.fail(1, describeDeadlock(*findStandstill(), Own.RankCount));
  return true;
}

std::optional<uint32_t> Scheduler::runningSlot() {
  if (!ThisWorker || !ThisWorker->running())
    return std::nullopt;
  return ThisWorker->running()->Slot;
}

bool Scheduler::isInCourier() { return InCourier; }

/// A courier has no number of its own, so it speaks as the first rank.
static abi::HostReply callHostForCourier(abi::HostCall Call,
                                         std::span<const abi::Bytes> Parts,
                                         std::span<char> Buffer) {
  std::string Request, Reply;
  join(Parts, Request);
  Job &Work = TheScheduler->job();
  abi::HostReply Result =
      Work.serve(Work.share().FirstRank, Call, Request, Reply);
  Reply.copy(Buffer.data(), Buffer.size());
  return Result;
}

extern "C" {

void __mpi2gpu_cpu_park(uint32_t Attempt) { ThisWorker->park(Attempt); }
void __mpi2gpu_cpu_wake(uint32_t Slot) { TheScheduler->wake(Slot); }

void __mpi2gpu_cpu_wake_courier() {
  if (!InCourier)
    ThisWorker->wakeCourier();
}

void __mpi2gpu_cpu_back_off(uint32_t Attempt) {
  if (Attempt < 100)
    relax();
  else
    std::this_thread::yield();
}

void __mpi2gpu_cpu_yield() {
  if (!InCourier)
    ThisWorker->yield();
}

void __mpi2gpu_cpu_exit() {
  if (!InCourier)
    ThisWorker->exit();
  TheScheduler->job().network()->abandonCourier();
  TheScheduler->job().finish();
}

void __mpi2gpu_cpu_sleep(uint64_t Nanoseconds) {
  // A century is for ever, and does not overflow the clock.
  std::chrono::nanoseconds Time(std::min(Nanoseconds, uint64_t{1} << 62));
  ThisWorker->sleepUntil(Clock::now() + Time);
}

uint64_t __mpi2gpu_cpu_clock() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

void __mpi2gpu_cpu_call_host(abi::HostCall Call, const abi::Bytes *Parts,
                             size_t PartCount, void *Buffer, size_t Capacity,
                             abi::HostReply *Reply) {
  std::span Room(static_cast<char *>(Buffer), Capacity);
  *Reply = InCourier ? callHostForCourier(Call, {Parts, PartCount}, Room)
                     : ThisWorker->callHost(Call, {Parts, PartCount}, Room);
}
}

} // namespace mpi2gpu::host
