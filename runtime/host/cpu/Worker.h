// A rank that waits is parked, and costs nothing until another wakes it. So
// that no wake-up is lost, parking takes two calls with a test of the condition
// between them:
//
//   Notified --park--> Armed --park--> Parked
//       ^----------------+---------------+----- wake (queues it if Parked)
//
// While a rank is spinning it stays Notified, and waking it is a read. A rank
// that its own worker wakes goes on Armed, and so parks again in one call.
//
// A rank switches straight to the next that is ready. The worker's own stack is
// for when none is, and for whatever needs more stack than a rank may have.
//
// In a job of several processes, workers also drive the network and with it the
// courier: when a rank has sent something, when no rank is ready, and otherwise
// every so many switches. They do so on their own stacks.

#ifndef MPI2GPU_HOST_CPU_WORKER_H
#define MPI2GPU_HOST_CPU_WORKER_H

#include "host/cpu/Scheduler.h"
#include "host/network/Network.h"

#include <atomic>
#include <boost/context/fiber.hpp>
#include <functional>
#include <queue>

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
  void makeReady(Fiber &Ready) {
    Ready.Next = nullptr;
    (Head ? Tail->Next : Head) = &Ready;
    Tail = &Ready;
  }
  /// From any other thread.
  void post(Fiber &Woken);
  /// Ends its sleep, if it sleeps.
  void rouse();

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
  void collect() {
    if (Inbox.load(std::memory_order_relaxed) || !Sleepers.empty())
      collectWoken();
  }
  void collectWoken();
  bool pollsNetwork() const {
    return All.Net && All.Net->room() != Pacer::Room::OwnCore;
  }
  Activity drive();
  void driveForRank();
  bool pollUntilWork();
  void idle();
  void begin(Fiber &New);
  void resume(Fiber &Next);
  void enter(Fiber &Next);
  void switchTo(context::fiber &Target, context::fiber &Own);
  void goHome() { switchTo(Home, Running->Context); }
  void suspend();
  bool spin(uint32_t &Spun);

  Scheduler &All;
  Fiber *Running = nullptr;
  Fiber *Head = nullptr, *Tail = nullptr;
  std::priority_queue<Sleeper, std::vector<Sleeper>, std::greater<>> Sleepers;
  /// The worker's own context, while a rank runs.
  context::fiber Home;
  /// Where the context that is being left belongs.
  context::fiber *Leaving = nullptr;
  /// Something that the running rank wants done on the worker's stack.
  std::function<void()> Errand;
  std::string Request, Reply;
  std::optional<Pacer> Pace;
  /// Since the running rank began to wait, or last helped with a copy.
  uint32_t RankSpins = 0;
  uint32_t Switches = 0, FruitlessPolls = 0;

  /// Ranks that other workers woke, the latest first.
  alignas(64) std::atomic<Fiber *> Inbox = nullptr;
  std::atomic<bool> Asleep = false;
  bool CountedIdle = false;
  std::condition_variable Wakeup;
};

/// Null on a thread that is no worker.
extern constinit thread_local Worker *ThisWorker;

void joinParts(std::span<const abi::Bytes> Parts, std::string &Request);

} // namespace mpi2gpu::host

#endif
