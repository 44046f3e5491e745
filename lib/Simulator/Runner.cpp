#include "Simulator/Runner.h"

#include "Simulator/Machine/Execution.h"

#include <cfenv>
#include <csignal>

namespace mpi2gpu::sim {

Runner::~Runner() {
  IsCancelled = true;
  if (hasStarted())
    Thread.join();
}

void Runner::start() {
  if (!hasStarted())
    Thread = std::thread(&Runner::run, this);
}

/// For a failure that is no one kernel's.
void Runner::fail(const Error &Fault) {
  for (const LaunchRequest &Each : Launches)
    if (!Each.State->HasEnded)
      Each.State->fail(Fault);
}

void Runner::run() {
  // The host's signals and floating-point modes are none of a GPU's business.
  sigset_t Signals;
  sigfillset(&Signals);
  pthread_sigmask(SIG_BLOCK, &Signals, nullptr);
  std::fesetenv(FE_DFL_ENV);
  try {
    Execution(Launches, Chosen).run(IsCancelled);
  } catch (const Error &Thrown) {
    fail(Thrown);
  } catch (const std::bad_alloc &) {
    fail({Result::OutOfMemory, "the simulator has run out of host memory"});
  }
}

} // namespace mpi2gpu::sim
