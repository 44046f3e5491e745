#include "pnbc/Engine.h"

#include "pnbc/ProgressThread.h"
#include "pnbc/links/Ring.h"

#include <cstdio>

// Open MPI's progress loop. They are null on any other MPI.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] int opal_progress_register(int (*)());
[[gnu::weak, gnu::visibility("default")]] int
opal_progress_unregister(int (*)());
}

namespace mpi2gpu::pnbc {

static int progressForMpi() { return engine().isBusy() && engine().progress(); }

bool Engine::needsThread(const Settings &Wishes) {
  return Wishes.Background == Progress::Thread ||
         (Wishes.Background == Progress::Auto && !opal_progress_register);
}

void Engine::launch(const Settings &Wishes) {
  // A launcher may have passed the environment to some nodes only.
  Settings Agreed = Wishes;
  PMPI_Bcast(&Agreed, sizeof Agreed, MPI_BYTE, 0, MPI_COMM_WORLD);
  Agreed.Background = Wishes.Background;

  Instance = new Engine(Agreed);
  if (const Machine &Job = Instance->Job; Instance->isReporting())
    fprintf(stderr, "pnbc: shared window: %s; window between nodes: %s\n",
            Job.Mates.empty() ? "no" : "yes",
            Job.Window == MPI_WIN_NULL ? "no" : "yes");
  Instance->Costs = Calibration::measure();
  Communicator::startNaming();
  Instance->startBackground();

  // Attributes are deleted last first, so the program's own can still use us.
  int Key;
  PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, stop, &Key, nullptr);
  PMPI_Comm_set_attr(MPI_COMM_SELF, Key, nullptr);
  PMPI_Comm_free_keyval(&Key);
}

Engine::Engine(const Settings &Wishes)
    : Wishes(Wishes), Job(Wishes), Letters(Job.World) {
  PMPI_Query_thread(&ThreadLevel);
}

Engine::~Engine() = default;

void Engine::startBackground() {
  IsGuestOfMpi = opal_progress_register != nullptr;
  if (IsGuestOfMpi)
    opal_progress_register(progressForMpi);
  if (!needsThread(Wishes))
    return;
  if (ThreadLevel == MPI_THREAD_MULTIPLE)
    Thread = std::make_unique<ProgressThread>(
        /*IsEager=*/Wishes.Background == Progress::Thread);
  else if (Job.Rank == 0)
    fputs("pnbc: warning: there is no progress thread, since the MPI was not "
          "started with MPI_THREAD_MULTIPLE\n",
          stderr);
}

int Engine::stop(MPI_Comm, int, void *, void *) {
  Engine &Self = engine();
  Self.Thread = nullptr;
  if (Self.IsGuestOfMpi)
    opal_progress_unregister(progressForMpi);
  Self.Letters.drain();
  if (Self.Wishes.IsVerbose) {
    PMPI_Barrier(Self.Job.World);
    RingInlet::reclaim();
  }
  if (Self.isReporting())
    fprintf(stderr, "pnbc: %zu bytes of the windows are in use at the end\n",
            Self.Job.SharedMemory.bytesInUse() +
                Self.Job.WindowMemory.bytesInUse());
  Communicator::stopNaming();
  delete Instance;
  Instance = nullptr;
  return MPI_SUCCESS;
}

bool Engine::advance(Request &Operation) {
  if (!Operation.advance())
    return true;
  noteActivity();
  if (Operation.OnCompletion)
    Operation.OnCompletion(Operation.Owner, Operation.retire());
  else
    Operation.Now.store(Request::Complete, std::memory_order_release);
  return false;
}

void Engine::start(Request &Operation) {
  Operation.Error = MPI_SUCCESS;
  Operation.Now.store(Request::Running, std::memory_order_relaxed);
  Operation.begin();
  // An eager thread is there to take the copying off the program's hands.
  const bool IsHandedOver = Thread && Thread->isEager();
  if (!IsHandedOver && !advance(Operation))
    return;
  Running.push_back(&Operation);
  IsBusy.store(true, std::memory_order_relaxed);
  if (IsHandedOver)
    Thread->wake();
}

bool Engine::mayCallMpi() const {
  return ThreadLevel >= MPI_THREAD_SERIALIZED ||
         pthread_equal(pthread_self(), MainThread);
}

void Engine::advanceIfAllowed(Request &Operation) {
  if (Operation.state() != Request::Running ||
      (Operation.callsMpi() && !mayCallMpi()) || advance(Operation))
    return;
  std::erase(Running, &Operation);
  IsBusy.store(!Running.empty(), std::memory_order_relaxed);
}

bool Engine::progress() {
  Polls.store(Polls.load(std::memory_order_relaxed) + 1,
              std::memory_order_relaxed);
  // The MPI also calls this from within our own calls of it.
  const std::unique_lock Guard(Lock, std::try_to_lock);
  if (!Guard)
    return false;
  const unsigned Before = Activity;
  std::erase_if(Running, [&](Request *Next) { return !advance(*Next); });
  IsBusy.store(!Running.empty(), std::memory_order_relaxed);
  return Activity != Before;
}

void Engine::progressOnce() {
  if (!isBusy() || progress())
    return;
  Job.pokeMpi();
  if (Job.IsCrowded)
    sched_yield();
}

void Engine::relax(unsigned Turn) const {
  constexpr unsigned TurnsBetweenPokes = 256, TurnsBeforeYielding = 1 << 15;
  if (!Job.IsCrowded && Turn % TurnsBetweenPokes)
    return;
  Job.pokeMpi();
  if (Job.IsCrowded || Turn >= TurnsBeforeYielding)
    sched_yield();
}

void Engine::tidy() {
  Letters.poll();
  Letters.tidy();
  RingInlet::reclaim();
}

} // namespace mpi2gpu::pnbc
