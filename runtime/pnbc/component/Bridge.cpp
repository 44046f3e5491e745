#include "pnbc/component/Bridge.h"

#include "pnbc/Collective.h"
#include "pnbc/Engine.h"

using namespace mpi2gpu::pnbc;

static Collective &unwrap(pnbc_plan *Plan) {
  return *reinterpret_cast<Collective *>(Plan);
}

void pnbc_launch() { Engine::launch(Settings::fromEnvironment()); }

bool pnbc_adopt(MPI_Comm Comm, unsigned Context) {
  if (Engine::Instance && !Communicator::find(Comm))
    Communicator::nameByMembers(Comm, Context);
  return Engine::Instance;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PNBC_DEFINE(Name, name, parameters, arguments)                         \
  int pnbc_plan_##name(PNBC_LIST parameters, MPI_Info Info,                    \
                       pnbc_plan **Plan) {                                     \
    int Error = MPI_SUCCESS;                                                   \
    *Plan = reinterpret_cast<pnbc_plan *>(                                     \
        Collective::create(describe##Name arguments, comm, Info, Error)        \
            .release());                                                       \
    return Error;                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)
PNBC_COLLECTIVES(PNBC_DEFINE)

void pnbc_start(pnbc_plan *Plan, void (*Done)(void *, int), void *Owner) {
  const std::lock_guard Guard(engine().Lock);
  unwrap(Plan).OnCompletion = Done;
  unwrap(Plan).Owner = Owner;
  engine().start(unwrap(Plan));
}

void pnbc_wait(volatile void *const volatile *Flag, const void *Value) {
  engine().waitUntil(
      [&] { return __atomic_load_n(Flag, __ATOMIC_ACQUIRE) == Value; });
}

void pnbc_free(pnbc_plan *Plan) {
  const std::lock_guard Guard(engine().Lock);
  delete &unwrap(Plan);
  engine().tidy();
}
