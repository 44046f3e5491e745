// A rank that waits is parked, and costs nothing until another wakes it. So
// that no wake-up is lost, parking takes two calls with a test of the condition
// between them:
//
//   Notified --park--> Armed --park--> Parked
//       ^----------------+---------------+----- wake (queues it if Parked)
//
// While a rank is running or spinning it stays Notified, and waking it is a
// read.

#include "host/cpu/Scheduler.h"

#include "abi/CpuDevice.h"
#include "host/Text.h"
#include "host/cpu/Crash.h"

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
  uint32_t Rank;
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

  // For the running rank.
  Fiber *running() const { return Running; }
  void park(uint32_t Attempt);
  void wake(uint32_t Rank);
  void yield();
  void sleepUntil(Clock::time_point Time);
  abi::HostReply callHost(abi::HostCall Call, std::span<const abi::Bytes> Parts,
                          std::span<char> Buffer);
  [[noreturn]] void exit();

private:
  using Sleeper = std::pair<Clock::time_point, Fiber *>;

  /// About 20 us: long enough for a peer on another core to answer.
  static constexpr uint32_t Spins = 1000;

  bool hasOtherWork() const {
    return Head || Inbox.load(std::memory_order_relaxed);
  }
  void post(Fiber &Woken);
  void collect();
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

  /// Ranks that other workers woke, the latest first.
  alignas(64) std::atomic<Fiber *> Inbox = nullptr;
  std::atomic<bool> Asleep = false;
  bool CountedIdle = false;
  std::condition_variable Wakeup;
};

static thread_local Worker *ThisWorker;

static void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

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

void Worker::idle() {
  for (uint32_t Spin = 0; Spin < Spins && All.Workers.size() > 1; ++Spin) {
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
  std::span<char> Memory = All.RankStacks.prepare(New.Rank);
  context::stack_context Stack;
  Stack.size = Memory.size();
  Stack.sp = Memory.data() + Memory.size();
  New.Context = context::fiber(
      std::allocator_arg, context::preallocated(Stack.sp, Stack.size, Stack),
      NeverFreed(), [this](context::fiber &&Caller) {
        Home = std::move(Caller);
        All.Entry(Running->Rank);
        return context::fiber();
      });
}

void Worker::resume(Fiber &Next) {
  if (!Next.Context)
    begin(Next);
  const abi::Launch &Launch = __mpi2gpu_cpu_launch;
  __mpi2gpu_cpu_globals = Launch.Globals + Next.Rank * Launch.GlobalsStride;
  for (;;) {
    Running = &Next;
    Next.Context = std::move(Next.Context).resume();
    Running = nullptr;
    if (All.RankStacks.hasOverflowed(Next.Rank)) {
      All.Work.failWithStackOverflow(Next.Rank);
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
  for (;;) {
    collect();
    if (Head)
      resume(*std::exchange(Head, Head->Next));
    else
      idle();
  }
}

void Worker::park(uint32_t Attempt) {
  if (Attempt < Spins && All.Workers.size() > 1 && !hasOtherWork())
    return relax();
  Fiber::Wait Expected = Fiber::Wait::Armed;
  if (Running->State.compare_exchange_strong(Expected, Fiber::Wait::Parked))
    return suspend();
  Running->State.store(Fiber::Wait::Armed, std::memory_order_relaxed);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void Worker::wake(uint32_t Rank) {
  Fiber &Woken = All.Fibers[Rank];
  if (Woken.Owner != this)
    std::atomic_thread_fence(std::memory_order_seq_cst);
  if (Woken.State.load(std::memory_order_relaxed) == Fiber::Wait::Notified ||
      Woken.State.exchange(Fiber::Wait::Notified) != Fiber::Wait::Parked)
    return;
  if (Woken.Owner == this)
    makeReady(Woken);
  else
    Woken.Owner->post(Woken);
}

void Worker::yield() {
  collect();
  if (!Head)
    return;
  makeReady(*Running);
  suspend();
}

void Worker::sleepUntil(Clock::time_point Time) {
  Sleepers.emplace(Time, Running);
  suspend();
}

/// The host's libc needs far more stack than a rank should have to keep. The
/// copies stay on the rank's side, so that a bad pointer is the rank's crash.
abi::HostReply Worker::callHost(abi::HostCall Call,
                                std::span<const abi::Bytes> Parts,
                                std::span<char> Buffer) {
  Request.clear();
  for (abi::Bytes Part : Parts)
    Request.append(static_cast<const char *>(Part.Data), Part.Size);
  abi::HostReply Result;
  auto Serve = [&, Rank = Running->Rank] {
    Result = All.Work.serve(Rank, Call, Request, Reply);
  };
  Errand = std::ref(Serve);
  suspend();
  Reply.copy(Buffer.data(), Buffer.size());
  return Result;
}

void Worker::exit() {
  Running->Ended = true;
  suspend();
  __builtin_unreachable();
}

Scheduler::Scheduler(Job &Work, const Stacks &RankStacks,
                     void (*Entry)(uint32_t), uint32_t WorkerCount)
    : Work(Work), RankStacks(RankStacks), Entry(Entry),
      Fibers(new Fiber[Work.rankCount()]) {
  while (Workers.size() < WorkerCount)
    Workers.push_back(std::make_unique<Worker>(*this));
  for (uint32_t Rank = 0; Rank < Work.rankCount(); ++Rank) {
    Fiber &New = Fibers[Rank];
    New.Rank = Rank;
    New.Owner = Workers[uint64_t{Rank} * WorkerCount / Work.rankCount()].get();
    New.Owner->makeReady(New);
  }
}

Scheduler::~Scheduler() = default;

void Scheduler::start() {
  try {
    for (const std::unique_ptr<Worker> &Each : Workers)
      std::thread(&Worker::run, Each.get()).detach();
  } catch (const std::system_error &Failure) {
    Work.fail(1, concat("cannot start ", Workers.size(),
                        " threads: ", Failure.what(), "; lower --workers"));
    Work.finish();
  }
}

void Scheduler::reportDeadlock() {
  std::span All(Fibers.get(), Work.rankCount());
  auto Waiting = std::ranges::count(All, false, &Fiber::Ended);
  if (Waiting > 0)
    Work.fail(1, concat("deadlock: every rank that has not ended (", Waiting,
                        " of ", All.size(), ", the first being rank ",
                        std::ranges::find(All, false, &Fiber::Ended)->Rank,
                        ") waits for another; look for a send or a collective "
                        "call that some rank never makes"));
}

bool Scheduler::waitUntilIdle(std::chrono::milliseconds Timeout) {
  std::unique_lock Lock(IdleMutex);
  if (!AllIdle.wait_for(Lock, Timeout,
                        [&] { return IdleWorkers == Workers.size(); }))
    return false;
  reportDeadlock();
  return true;
}

std::optional<uint32_t> Scheduler::runningRank() {
  if (!ThisWorker || !ThisWorker->running())
    return std::nullopt;
  return ThisWorker->running()->Rank;
}

extern "C" {

void __mpi2gpu_cpu_park(uint32_t Attempt) { ThisWorker->park(Attempt); }
void __mpi2gpu_cpu_wake(uint32_t Rank) { ThisWorker->wake(Rank); }
void __mpi2gpu_cpu_yield() { ThisWorker->yield(); }
void __mpi2gpu_cpu_exit() { ThisWorker->exit(); }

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
  *Reply = ThisWorker->callHost(Call, {Parts, PartCount},
                                {static_cast<char *>(Buffer), Capacity});
}
}

} // namespace mpi2gpu::host
