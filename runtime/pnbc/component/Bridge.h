/* The library as the component's C sees it: Open MPI's internal headers are not
 * valid C++. */

#ifndef MPI2GPU_PNBC_COMPONENT_BRIDGE_H
#define MPI2GPU_PNBC_COMPONENT_BRIDGE_H

#include "pnbc/include/pnbc/collectives.h"

#include <mpi.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct pnbc_plan;
/* Plans for the blocking calls that a communicator has seen again and again. */
struct pnbc_habits;

/* Collective, at the end of MPI_Init. */
void pnbc_launch(void);
/* Returns whether plans can be made on the communicator now. */
bool pnbc_adopt(MPI_Comm comm, unsigned context);

/* Each returns an error code, and leaves `plan` null for a call that it leaves
 * to the MPI. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define PNBC_DECLARE(Name, name, parameters, arguments)                        \
  int pnbc_plan_##name(PNBC_LIST parameters, MPI_Info info,                    \
                       struct pnbc_plan **plan);
/* NOLINTEND(bugprone-macro-parentheses) */
PNBC_COLLECTIVES(PNBC_DECLARE)
#undef PNBC_DECLARE

/* `done` is called now or from the progress loop, perhaps on another thread. */
void pnbc_start(struct pnbc_plan *plan, void (*done)(void *owner, int error),
                void *owner);
/* Advances all plans until `*flag` has the value. */
void pnbc_wait(volatile void *const volatile *flag, const void *value);
void pnbc_free(struct pnbc_plan *plan);

/* Returns whether it has done the call, and then sets `error`. */
bool pnbc_repeat_allreduce(struct pnbc_habits **habits, const void *sendbuf,
                           void *recvbuf, int count, MPI_Datatype type,
                           MPI_Op op, MPI_Comm comm, int *error);
void pnbc_forget(struct pnbc_habits *habits);

#ifdef __cplusplus
}
#endif

#endif
