// Nothing can interrupt a GPU thread, so a handler runs only when its rank
// raises the signal itself.

#include "platform/Heap.h"
#include "platform/Report.h"
#include "process/Process.h"
#include "support/System.h"

#include <signal.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

using Action = struct sigaction;

/// Made when the first handler is set.
static Action *Actions;
static unsigned long Blocked, Pending;

static bool isSignal(int Signal) { return Signal > 0 && Signal < NSIG; }
static unsigned long bitOf(int Signal) { return 1UL << Signal; }

/// The host writes for the rank, and so it is the host that gets SIGPIPE.
static void tellHostOfPipes() {
  bool Ignores = Blocked & bitOf(SIGPIPE) ||
                 (Actions && Actions[SIGPIPE].sa_handler == SIG_IGN);
  callSystem({LibcCall::IgnoreBrokenPipes, {{Ignores}}});
}

static int exchangeAction(int Signal, const Action *New, Action *Old) {
  if (!isSignal(Signal) || (New && (Signal == SIGKILL || Signal == SIGSTOP)))
    return fail(EINVAL);
  if (!Actions) {
    void *Table = platform::allocate(NSIG * sizeof(Action));
    if (!Table)
      return fail(ENOMEM);
    Actions = static_cast<Action *>(
        __builtin_memset(Table, 0, NSIG * sizeof(Action)));
  }
  Action Before = Actions[Signal];
  if (New)
    Actions[Signal] = *New;
  if (New && Signal == SIGPIPE)
    tellHostOfPipes();
  if (Old)
    *Old = Before;
  return 0;
}

bool libc::deliver(int Signal) {
  if (!Actions || Actions[Signal].sa_handler == SIG_DFL)
    return false;
  Action Chosen = Actions[Signal];
  if (Chosen.sa_handler == SIG_IGN)
    return true;
  if (Chosen.sa_flags & SA_RESETHAND)
    Actions[Signal] = {};
  if (Chosen.sa_flags & SA_SIGINFO) {
    siginfo_t Information{.si_signo = Signal, .si_pid = processId()};
    Chosen.sa_sigaction(Signal, &Information, nullptr);
  } else {
    Chosen.sa_handler(Signal);
  }
  return true;
}

static unsigned long blockedInHandlerOf(int Signal) {
  if (!Actions)
    return 0;
  const Action &Chosen = Actions[Signal];
  return Chosen.sa_mask.__bits |
         (Chosen.sa_flags & SA_NODEFER ? 0 : bitOf(Signal));
}

static void deliverPending() {
  while (unsigned long Due = Pending & ~Blocked) {
    int Signal = __builtin_ctzl(Due);
    Pending ^= bitOf(Signal);
    bool IsHarmless = Signal == SIGCHLD || Signal == SIGCONT ||
                      Signal == SIGURG || Signal == SIGWINCH;
    unsigned long Before = Blocked;
    Blocked |= blockedInHandlerOf(Signal) & ~(bitOf(SIGKILL) | bitOf(SIGSTOP));
    if (!deliver(Signal) && !IsHarmless)
      platform::abortJob(128 + Signal, "raised signal %d", Signal);
    Blocked = Before;
  }
}

int raise(int Signal) {
  if (Signal == 0)
    return 0;
  if (!isSignal(Signal))
    return fail(EINVAL);
  Pending |= bitOf(Signal);
  deliverPending();
  return 0;
}

int kill(pid_t Process, int Signal) {
  return Process == processId() ? raise(Signal)
                                : unsupported("kill of another process");
}

sighandler_t signal(int Signal, sighandler_t Handler) {
  Action Exchanged{};
  Exchanged.sa_handler = Handler;
  // As in strict ISO C mode, a plain `longjmp` may leave the handler.
  Exchanged.sa_flags = SA_NODEFER;
  return exchangeAction(Signal, &Exchanged, &Exchanged) == 0
             ? Exchanged.sa_handler
             : SIG_ERR;
}

int sigaction(int Signal, const Action *New, Action *Old) {
  return exchangeAction(Signal, New, Old);
}

int sigprocmask(int How, const sigset_t *Change, sigset_t *Old) {
  if (Change && (How < SIG_BLOCK || How > SIG_SETMASK))
    return fail(EINVAL);
  unsigned long Before = Blocked;
  if (Change)
    Blocked = How == SIG_BLOCK     ? Before | Change->__bits
              : How == SIG_UNBLOCK ? Before & ~Change->__bits
                                   : Change->__bits;
  Blocked &= ~(bitOf(SIGKILL) | bitOf(SIGSTOP));
  if ((Blocked ^ Before) & bitOf(SIGPIPE))
    tellHostOfPipes();
  if (Old)
    Old->__bits = Before;
  deliverPending();
  return 0;
}

int sigemptyset(sigset_t *Set) {
  Set->__bits = 0;
  return 0;
}

int sigfillset(sigset_t *Set) {
  Set->__bits = ~0UL;
  return 0;
}

int sigaddset(sigset_t *Set, int Signal) {
  if (!isSignal(Signal))
    return fail(EINVAL);
  Set->__bits |= bitOf(Signal);
  return 0;
}

int sigdelset(sigset_t *Set, int Signal) {
  if (!isSignal(Signal))
    return fail(EINVAL);
  Set->__bits &= ~bitOf(Signal);
  return 0;
}

int sigismember(const sigset_t *Set, int Signal) {
  return isSignal(Signal) ? (Set->__bits & bitOf(Signal)) != 0 : fail(EINVAL);
}
