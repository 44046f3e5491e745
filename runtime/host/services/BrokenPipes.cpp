#include "host/services/BrokenPipes.h"

namespace mpi2gpu::host {

static sigset_t pipeSignal() {
  sigset_t Set;
  sigemptyset(&Set);
  sigaddset(&Set, SIGPIPE);
  return Set;
}

void BrokenPipes::ignore(uint32_t Rank, bool Ignores) {
  if (Ignores)
    Ignoring.insert(Rank);
  else
    Ignoring.erase(Rank);
}

BrokenPipes::Guard::Guard(const BrokenPipes &Choices, uint32_t Rank) {
  if (!Choices.Ignoring.contains(Rank))
    return;
  sigset_t Pipe = pipeSignal();
  pthread_sigmask(SIG_BLOCK, &Pipe, &EarlierMask.emplace());
}

BrokenPipes::Guard::~Guard() {
  if (!EarlierMask)
    return;
  sigset_t Pipe = pipeSignal();
  timespec AtOnce{};
  sigtimedwait(&Pipe, nullptr, &AtOnce);
  pthread_sigmask(SIG_SETMASK, &*EarlierMask, nullptr);
}

} // namespace mpi2gpu::host
