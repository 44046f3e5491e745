/* A communicator's module. What it does not plan goes to the modules that were
 * chosen before it. */

#include "pnbc/component/Component.h"

#include "ompi/communicator/communicator.h"

typedef struct {
  mca_coll_base_module_t super;
  /* We hold a reference to each module that we may call. */
  mca_coll_base_comm_coll_t earlier;
  struct pnbc_habits *habits;
  enum { UNDECIDED, PLANS, DECLINES } blocking;
} module_t;

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_INIT(Name, name, parameters, arguments)                         \
  static int name##_init(PNBC_LIST parameters, MPI_Info info,                  \
                         MPI_Request *request, mca_coll_base_module_t *self) { \
    struct pnbc_plan *plan = NULL;                                             \
    if (pnbc_adopt(comm, ompi_comm_get_cid(comm))) {                           \
      int error = pnbc_plan_##name(PNBC_LIST arguments, info, &plan);          \
      if (error)                                                               \
        return error;                                                          \
    }                                                                          \
    if (plan) {                                                                \
      *request = pnbc_new_request(plan, comm);                                 \
      return OMPI_SUCCESS;                                                     \
    }                                                                          \
    const mca_coll_base_comm_coll_t *earlier = &((module_t *)self)->earlier;   \
    if (!earlier->coll_##name##_init)                                          \
      return OMPI_ERR_NOT_SUPPORTED;                                           \
    return earlier->coll_##name##_init(PNBC_LIST arguments, info, request,     \
                                       earlier->coll_##name##_init_module);    \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
PNBC_COLLECTIVES(DEFINE_INIT)

static bool is_turned_off(MPI_Comm comm) {
  bool is_on = true;
  int is_set = false;
  if (comm->super.s_info)
    opal_info_get_bool(comm->super.s_info, "pnbc", &is_on, &is_set);
  return is_set && !is_on;
}

static int allreduce(const void *sendbuf, void *recvbuf, int count,
                     MPI_Datatype type, MPI_Op op, MPI_Comm comm,
                     mca_coll_base_module_t *base) {
  module_t *self = (module_t *)base;
  if (self->blocking == UNDECIDED && pnbc_adopt(comm, ompi_comm_get_cid(comm)))
    self->blocking = is_turned_off(comm) ? DECLINES : PLANS;
  int error = MPI_SUCCESS;
  if (self->blocking == PLANS &&
      pnbc_repeat_allreduce(&self->habits, sendbuf, recvbuf, count, type, op,
                            comm, &error))
    return error;
  return self->earlier.coll_allreduce(sendbuf, recvbuf, count, type, op, comm,
                                      self->earlier.coll_allreduce_module);
}

static void retain(mca_coll_base_module_t *module) {
  if (module)
    OBJ_RETAIN(module);
}

static void release(mca_coll_base_module_t *module) {
  if (module)
    OBJ_RELEASE(module);
}

#define RETAIN(Name, name, ...) retain(self->earlier.coll_##name##_init_module);
#define RELEASE(Name, name, ...)                                               \
  release(self->earlier.coll_##name##_init_module);
#define OFFER(Name, name, ...) self->super.coll_##name##_init = name##_init;

static int enable(mca_coll_base_module_t *base, MPI_Comm comm) {
  module_t *self = (module_t *)base;
  self->earlier = *comm->c_coll;
  PNBC_COLLECTIVES(RETAIN)
  retain(self->earlier.coll_allreduce_module);
  if (!self->earlier.coll_allreduce)
    self->super.coll_allreduce = NULL;
  return OMPI_SUCCESS;
}

static void construct(module_t *self) {
  self->earlier = (mca_coll_base_comm_coll_t){0};
  self->habits = NULL;
  self->blocking = UNDECIDED;
}

static void destruct(module_t *self) {
  pnbc_forget(self->habits);
  PNBC_COLLECTIVES(RELEASE)
  release(self->earlier.coll_allreduce_module);
}

static OBJ_CLASS_INSTANCE(module_t, mca_coll_base_module_t, construct,
                          destruct);

mca_coll_base_module_t *pnbc_new_module(bool takes_blocking_calls) {
  module_t *self = OBJ_NEW(module_t);
  self->super.coll_module_enable = enable;
  PNBC_COLLECTIVES(OFFER)
  if (takes_blocking_calls)
    self->super.coll_allreduce = allreduce;
  return &self->super;
}
