// A rank that waits is parked, and costs nothing until another wakes it. Only
// its own worker touches its state: other threads go through the inbox.
//
// A worker that has one rank does not listen to its inbox while that rank
// spins, since the rank sees for itself what it waits for.
//
// A rank switches straight to the next that is ready. The worker's own stack is
// for when none is, and for whatever needs more stack than a rank may have.
//
// In a job of several processes, workers also drive the network and with it the
// courier: when a rank has sent something, when no rank is ready, and otherwise
// every so many switches. They do so on their own stacks.

#ifndef MPI2GPU_HOST_CPU_WORKER_H
#define MPI2GPU_HOST_CPU_WORKER_H

#include "host/cpu/Context.h"
#include "host/cpu/Inbox.h"
#include "host/cpu/Scheduler.h"
#include "host/network/Network.h"

#include <functional>
#include <queue>

namespace mpi2gpu::host {

using Clock = std::chrono::steady_clock;

struct Fiber {
  enum class Phase : uint8_t {
    Running,
    /// It was woken while it was not parked, so it must look again first.
    Notified,
    Parked,
    /// No longer parked, and waiting for its turn.
    Woken,
    Ended,
  };

  Phase State = Phase::Running;
  uint32_t Slot;
  /// The link of the queue of ready ranks.
  Fiber *Next = nullptr;
  /// Null before the rank starts.
  Context Saved = nullptr;
};

class Worker {
public:
  Worker(Scheduler &All, uint32_t FirstSlot, uint32_t Count);

  [[noreturn]] void run();
  bool owns(uint32_t Slot) const { return Slot - FirstSlot < Fibers.size(); }
  std::span<const Fiber> fibers() const { return Fibers; }

  /// From this worker's own thread.
  void wake(uint32_t Slot) {
    Fiber &Woken = Fibers[Slot - FirstSlot];
    if (Woken.State == Fiber::Phase::Running) {
      Woken.State = Fiber::Phase::Notified;
    } else if (Woken.State == Fiber::Phase::Parked) {
      Woken.State = Fiber::Phase::Woken;
      makeReady(Woken);
    }
  }
  /// From any other thread.
  void post(uint32_t Slot) {
    if (Posted.push(Slot))
      rouse();
  }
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
  bool hasOtherWork() const { return Head || !Posted.isEmpty(); }
  void makeReady(Fiber &Ready) {
    Ready.Next = nullptr;
    (Head ? Tail->Next : Head) = &Ready;
    Tail = &Ready;
  }
  void collect() {
    if (!Posted.isEmpty() || !Sleepers.empty())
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
  void goHome() { switchTo(Home, Running->Saved); }
  void suspend();
  bool spin(uint32_t &Spun);
  void listen(bool Wanted);

  Scheduler &All;
  const uint32_t FirstSlot;
  std::vector<Fiber> Fibers;
  Fiber *Running = nullptr;
  Fiber *Head = nullptr, *Tail = nullptr;
  std::priority_queue<Sleeper, std::vector<Sleeper>, std::greater<>> Sleepers;
  /// The worker's own context, while a rank runs.
  Context Home = nullptr;
  /// Something that the running rank wants done on the worker's stack.
  std::function<void()> Errand;
  std::string Request, Reply;
  std::optional<Pacer> Pace;
  /// Since the running rank began to wait, or last helped with a copy.
  uint32_t RankSpins = 0;
  uint32_t Switches = 0, FruitlessPolls = 0;

  bool IsListening = true;

  Inbox Posted;
  bool CountedIdle = false;
  std::condition_variable Wakeup;
};

/// Null on a thread that is no worker.
extern constinit thread_local Worker *ThisWorker;

void joinParts(std::span<const abi::Bytes> Parts, std::string &Request);

} // namespace mpi2gpu::host

#endif
