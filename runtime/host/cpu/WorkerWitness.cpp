#include "host/cpu/WorkerWitness.h"

#include "abi/CpuDevice.h"
#include "host/cpu/Worker.h"

#include <csignal>
#include <cstring>

/// Absent from a program that was built for the GPU alone.
#pragma weak __mpi2gpu_cpu_locate

/// The linker's marks round all that the executable loads from its file.
extern "C" const char __ehdr_start[], _edata[];

namespace mpi2gpu::host {

using State = abi::Position::State;

/// Nothing else uses it, and debuggers let it pass in silence.
static constexpr int Question = SIGURG;

static WorkerWitness *TheWitness;
/// The last survey that was begun, and that this worker has answered.
static std::atomic<uint32_t> Survey;
static constinit thread_local uint32_t AnsweredSurvey;

static State stateOf(const Fiber &Rank) {
  switch (Rank.State) {
  case Fiber::Phase::Parked:
  case Fiber::Phase::Woken:
    return State::Waiting;
  case Fiber::Phase::Ended:
    return State::Ended;
  default:
    return Rank.Saved ? State::Running : State::Unstarted;
  }
}

/// Null unless the text is a constant: a stray write may have hit the pointer.
static const char *ifConstant(const char *Text) {
  bool IsInside = Text >= &__ehdr_start[0] && Text < &_edata[0];
  return IsInside && memchr(Text, '\0', _edata - Text) ? Text : nullptr;
}

void WorkerWitness::answer(int) {
  if (!ThisWorker || AnsweredSurvey == Survey)
    return;
  AnsweredSurvey = Survey;
  const abi::Launch &Launch = __mpi2gpu_cpu_launch;
  char *Interrupted = __mpi2gpu_cpu_globals;
  for (const Fiber &Each : ThisWorker->fibers()) {
    abi::Whereabouts &Its = TheWitness->Found[Each.Slot];
    Its = {{Launch.FirstRank + Each.Slot, stateOf(Each)}};
    __mpi2gpu_cpu_globals = Launch.Globals + Each.Slot * Launch.GlobalsStride;
    if (Its.At.Is == State::Running || Its.At.Is == State::Waiting)
      __mpi2gpu_cpu_locate(&Its);
  }
  __mpi2gpu_cpu_globals = Interrupted;
  --TheWitness->Unanswered;
}

WorkerWitness::WorkerWitness() {
  TheWitness = this;
  struct sigaction Action = {};
  Action.sa_handler = answer;
  Action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(Question, &Action, nullptr);
  sigset_t Wanted;
  sigemptyset(&Wanted);
  sigaddset(&Wanted, Question);
  pthread_sigmask(SIG_UNBLOCK, &Wanted, nullptr);
}

void WorkerWitness::beginSurvey() {
  Found.resize(__mpi2gpu_cpu_launch.DeviceRankCount);
  Unanswered = Workers.size();
  ++Survey;
}

bool WorkerWitness::endSurvey(const Listener &Tell) {
  if (Unanswered > 0) {
    // Again each time: a thread that has only just begun is no worker yet.
    for (pthread_t Each : Workers)
      pthread_kill(Each, Question);
    return false;
  }
  for (const abi::Whereabouts &Each : Found)
    Tell({Each.At, ifConstant(Each.Call), ifConstant(Each.Site)});
  Found = std::vector<abi::Whereabouts>();
  return true;
}

} // namespace mpi2gpu::host
