/* A plan as one of Open MPI's own requests. */

#include "pnbc/component/Component.h"

#include "ompi/communicator/communicator.h"
#include "ompi/mca/coll/base/coll_base_util.h"

typedef struct {
  /* The MPI calls take any collective's request for one of these. */
  ompi_coll_base_nbc_request_t super;
  struct pnbc_plan *plan;
} request_t;

static OBJ_CLASS_INSTANCE(request_t, ompi_coll_base_nbc_request_t, NULL, NULL);

static void complete(void *owner, int error) {
  ompi_request_t *request = owner;
  request->req_status.MPI_ERROR = error;
  ompi_request_complete(request, true);
}

static int start(size_t count, ompi_request_t **requests) {
  for (size_t index = 0; index < count; ++index) {
    ompi_request_t *request = requests[index];
    /* MPI_Start raises nothing itself. */
    if (request->req_state != OMPI_REQUEST_INACTIVE)
      return OMPI_ERRHANDLER_INVOKE(request->req_mpi_object.comm,
                                    MPI_ERR_REQUEST, "MPI_Start");
    request->req_state = OMPI_REQUEST_ACTIVE;
    request->req_complete = REQUEST_PENDING;
    pnbc_start(((request_t *)request)->plan, complete, request);
  }
  return OMPI_SUCCESS;
}

static int cancel(ompi_request_t *request, int flag) {
  (void)request, (void)flag;
  return MPI_ERR_REQUEST;
}

static int destroy(ompi_request_t **handle) {
  ompi_request_t *request = *handle;
  if (request->req_state == OMPI_REQUEST_ACTIVE)
    return MPI_ERR_REQUEST;
  pnbc_free(((request_t *)request)->plan);
  OBJ_RELEASE(request->req_mpi_object.comm);
  OMPI_REQUEST_FINI(request);
  OBJ_RELEASE(request);
  *handle = MPI_REQUEST_NULL;
  return OMPI_SUCCESS;
}

ompi_request_t *pnbc_new_request(struct pnbc_plan *plan, MPI_Comm comm) {
  request_t *self = OBJ_NEW(request_t);
  self->plan = plan;
  ompi_request_t *request = &self->super.super;
  OMPI_REQUEST_INIT(request, true);
  request->req_type = OMPI_REQUEST_COLL;
  request->req_status = ompi_status_empty;
  request->req_start = start;
  request->req_cancel = cancel;
  request->req_free = destroy;
  request->req_mpi_object.comm = comm;
  OBJ_RETAIN(comm);
  return request;
}

static ompi_request_wait_fn_t earlier_wait;

/* A turn of Open MPI's loop polls every transport, which takes about as long as
 * a short plan does. */
static int wait(ompi_request_t **handle, MPI_Status *status) {
  if ((*handle)->req_start == start && !REQUEST_COMPLETE(*handle))
    pnbc_wait(&(*handle)->req_complete, REQUEST_COMPLETED);
  return earlier_wait(handle, status);
}

void pnbc_take_waits(void) {
  earlier_wait = ompi_request_functions.req_wait;
  ompi_request_functions.req_wait = wait;
}

void pnbc_return_waits(void) {
  if (ompi_request_functions.req_wait == wait)
    ompi_request_functions.req_wait = earlier_wait;
}
