#include "host/cpu/Scheduler.h"

#include "abi/CpuDevice.h"
#include "host/Text.h"
#include "host/cpu/Copy.h"
#include "host/cpu/Worker.h"
#include "host/cpu/WorkerWitness.h"

#include <thread>

namespace mpi2gpu::host {

static Scheduler *TheScheduler;
static thread_local bool InCourier;

Scheduler::Scheduler(Job &Work, const Stacks &RankStacks,
                     const abi::Program &Program, uint32_t WorkerCount)
    : Work(Work), RankStacks(RankStacks), Program(Program) {
  TheScheduler = this;
  __mpi2gpu_cpu_launch.Workers = WorkerCount;
  auto FirstSlotOf = [&](uint64_t Index) -> uint32_t {
    return (Index * Own.RankCount + WorkerCount - 1) / WorkerCount;
  };
  for (uint32_t Index = 0; Index < WorkerCount; ++Index)
    Workers.push_back(
        std::make_unique<Worker>(*this, FirstSlotOf(Index),
                                 FirstSlotOf(Index + 1) - FirstSlotOf(Index)));
}

Scheduler::~Scheduler() = default;

void Scheduler::start() {
  auto Ranks = std::make_unique<WorkerWitness>();
  try {
    if (Net)
      Net->driveInBackground(Workers.size(),
                             {[this] { return stepCourier(); },
                              [this](uint64_t) {
                                std::scoped_lock Lock(IdleMutex);
                                return findStandstill();
                              }});
    for (const std::unique_ptr<Worker> &Each : Workers) {
      std::thread Started(&Worker::run, Each.get());
      Ranks->addWorker(Started.native_handle());
      Started.detach();
    }
  } catch (const std::system_error &Failure) {
    Work.fail(1, concat("cannot start ", Workers.size(),
                        " threads: ", Failure.what(), "; lower --workers"));
    Work.finish();
  }
  Work.watch(std::move(Ranks));
}

void Scheduler::wake(uint32_t Slot) {
  if (ThisWorker && ThisWorker->owns(Slot))
    ThisWorker->wake(Slot);
  else
    Workers[Slot * Workers.size() / Own.RankCount]->post(Slot);
}

void Scheduler::rouseWorkers() {
  for (const std::unique_ptr<Worker> &Each : Workers)
    Each->rouse();
}

static void findHelp() { TheScheduler->rouseWorkers(); }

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
  return Standstill{Unended};
}

bool Scheduler::waitUntilEnded(std::chrono::milliseconds Timeout) {
  std::unique_lock Lock(IdleMutex);
  auto IsIdle = [&] { return IdleWorkers == Workers.size(); };
  if (AllIdle.wait_for(Lock, Timeout, [&] { return IsIdle() && Unended == 0; }))
    return true;
  if (IsIdle() && !Net)
    Work.noteDeadlock();
  return false;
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
  joinParts(Parts, Request);
  Job &Work = TheScheduler->job();
  abi::HostReply Result =
      Work.serve(Work.share().FirstRank, Call, Request, Reply);
  Reply.copy(Buffer.data(), Buffer.size());
  return Result;
}

extern "C" {

void __mpi2gpu_cpu_wake(uint32_t Slot) { TheScheduler->wake(Slot); }

void __mpi2gpu_cpu_wake_courier() {
  if (!InCourier)
    ThisWorker->wakeCourier();
}

void __mpi2gpu_cpu_back_off(uint32_t Attempt) { backOff(Attempt); }

void __mpi2gpu_cpu_yield() {
  if (!InCourier)
    ThisWorker->yield();
}

void __mpi2gpu_cpu_copy(void *To, const void *From, size_t Size) {
  copyWithHelp(To, From, Size, findHelp);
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
