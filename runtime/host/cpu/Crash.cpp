#include "host/cpu/Crash.h"

#include "host/Arithmetic.h"
#include "host/Text.h"
#include "host/cpu/Backtrace.h"
#include "host/cpu/Copy.h"
#include "host/cpu/Scheduler.h"
#include "host/network/Network.h"

#include <csignal>
#include <mutex>

namespace mpi2gpu::host {

static Job *CrashingJob;
static const Stacks *CrashingStacks;

static std::string describe(const siginfo_t &Fault) {
  switch (Fault.si_signo) {
  case SIGSEGV:
  case SIGBUS:
    return concat("access to the invalid address ", Address(Fault.si_addr));
  case SIGFPE:
    return "integer division by zero, or overflow in a division";
  default:
    return "trap or illegal instruction";
  }
}

/// The fault is synchronous and in rank code, which holds none of the host's
/// locks, so the host's ordinary functions are safe here.
static void onFault(int Signal, siginfo_t *Fault, void *) {
  abandonBacktrace();
  std::optional<uint32_t> Slot = Scheduler::runningSlot();
  if (Scheduler::isInCourier())
    CrashingJob->network()->abandonCourier();
  if (Scheduler::isInCourier() || isHelpingToCopy()) {
    CrashingJob->fail(128 + Signal,
                      concat(describe(*Fault),
                             " while copying for a rank; "
                             "check the buffers and counts of MPI calls"));
    CrashingJob->finish();
  }
  if (!Slot) {
    signal(Signal, SIG_DFL);
    raise(Signal);
    return;
  }
  // Only the first failure is told, so the others need not look up their calls.
  static std::recursive_mutex UntilTheEnd;
  UntilTheEnd.lock();
  uint32_t Rank = CrashingJob->share().FirstRank + *Slot;
  if (CrashingStacks->isGuard(*Slot, Fault->si_addr) ||
      CrashingStacks->hasOverflowed(*Slot))
    CrashingJob->failWithStackOverflow(Rank);
  else
    CrashingJob->failRank(Rank, 128 + Signal,
                          describe(*Fault) + describeFaultingCalls());
  CrashingJob->finish();
}

void reportCrashes(Job &Work, const Stacks &RankStacks) {
  CrashingJob = &Work;
  CrashingStacks = &RankStacks;
  struct sigaction Action = {};
  Action.sa_sigaction = onFault;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int Signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
}

void installSignalStack() {
  constexpr size_t Bytes = 128 * KiB;
  static thread_local std::unique_ptr<char[]> Memory(new char[Bytes]);
  stack_t Stack{Memory.get(), 0, Bytes};
  sigaltstack(&Stack, nullptr);
}

} // namespace mpi2gpu::host
