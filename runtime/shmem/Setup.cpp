#include "shmem/Setup.h"

#include "core/WatchedMemory.h"
#include "platform/Job.h"
#include "shmem/Collectives.h"

namespace mpi2gpu::shmem {

static enum class Phase : uint8_t { Unstarted, Running, Finished } CurrentPhase;
static int ThreadLevel;
static core::Seat JobSeat{};
static core::Team Job;

/// Whether each context is in use. Their handles follow the default one.
[[clang::no_destroy]] static core::Vector<bool> Contexts;
constexpr uintptr_t FirstContext = 2;

void start(int ThreadsWanted, int *ThreadsProvided) {
  if (CurrentPhase == Phase::Finished)
    refuse("OpenSHMEM cannot start again after shmem_finalize");
  if (CurrentPhase == Phase::Unstarted) {
    ThreadLevel = core::min(ThreadsWanted, SHMEM_THREAD_FUNNELED);
    core::watched::open();
    Job.joinJob(JobSeat, core::JobTeam::Shmem);
    CurrentPhase = Phase::Running;
    synchronize(Job);
  }
  if (ThreadsProvided)
    *ThreadsProvided = ThreadLevel;
}

/// Programs from before OpenSHMEM 1.2 just exit, and a rank's memory outlasts
/// it. So only this call is one that a rank must not leave.
void finish() {
  if (CurrentPhase == Phase::Finished)
    return;
  platform::Membership Library{"shmem_finalize"};
  platform::joinJob(Library);
  core::complete();
  everyone().meet({core::Agenda::Finish});
  CurrentPhase = Phase::Finished;
  platform::leaveJob(Library);
}

void exitAll(int Status) {
  platform::abortJob(Status, "called shmem_global_exit with status %d", Status);
}

static void checkResult(const void *Result) {
  if (!Result)
    refuse("the pointer for the result is null");
}

void queryThreadLevel(int *Level) {
  checkResult(Level);
  *Level = ThreadLevel;
}

void queryVersion(int *Major, int *Minor) {
  checkResult(Major);
  checkResult(Minor);
  *Major = SHMEM_MAJOR_VERSION;
  *Minor = SHMEM_MINOR_VERSION;
}

void queryName(char *Name) {
  checkResult(Name);
  __builtin_memcpy(Name, SHMEM_VENDOR_STRING, sizeof SHMEM_VENDOR_STRING);
}

void checkRunning() {
  if (CurrentPhase != Phase::Running)
    refuse("called %s", CurrentPhase == Phase::Unstarted
                            ? "before shmem_init"
                            : "after shmem_finalize");
}

core::Team &everyone() {
  checkRunning();
  return Job;
}

void checkRank(int Rank) {
  if (!isRank(Rank))
    refuse("there is no PE %d; the job has PEs 0 to %d", Rank,
           platform::rankCount() - 1);
}

int createContext(long Options, shmem_ctx_t *Context) {
  checkRunning();
  checkResult(Context);
  *Context = SHMEM_CTX_INVALID;
  if (Options & ~(SHMEM_CTX_SERIALIZED | SHMEM_CTX_PRIVATE | SHMEM_CTX_NOSTORE))
    return 1;
  size_t Index = 0;
  while (Index < Contexts.size() && Contexts[Index])
    ++Index;
  if (Index == Contexts.size())
    Contexts.resize(Index + 1);
  Contexts[Index] = true;
  *Context = reinterpret_cast<shmem_ctx_t>(FirstContext + Index);
  return 0;
}

void destroyContext(shmem_ctx_t Context) {
  if (Context == SHMEM_CTX_INVALID)
    return;
  if (Context == SHMEM_CTX_DEFAULT)
    refuse("SHMEM_CTX_DEFAULT cannot be destroyed");
  checkContext(Context);
  core::complete();
  Contexts[uintptr_t(Context) - FirstContext] = false;
}

void checkContext(shmem_ctx_t Context) {
  const uintptr_t Index = uintptr_t(Context) - FirstContext;
  if (Context != SHMEM_CTX_DEFAULT &&
      (Index >= Contexts.size() || !Contexts[Index]))
    refuse("the context is not from shmem_ctx_create, or has been destroyed");
}

} // namespace mpi2gpu::shmem
