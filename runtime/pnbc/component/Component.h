/* The `coll` component pnbc, for the Open MPI 4.1 series. */

#ifndef MPI2GPU_PNBC_COMPONENT_COMPONENT_H
#define MPI2GPU_PNBC_COMPONENT_COMPONENT_H

#include "ompi_config.h"

#include "ompi/mca/coll/coll.h"
#include "pnbc/component/Bridge.h"

/* Module.c */
mca_coll_base_module_t *pnbc_new_module(bool takes_blocking_calls);

/* Request.c. The request owns the plan. */
ompi_request_t *pnbc_new_request(struct pnbc_plan *plan, MPI_Comm comm);
/* Has MPI_Wait poll our requests directly, or no longer. */
void pnbc_take_waits(void);
void pnbc_return_waits(void);

#endif
