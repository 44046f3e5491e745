// Starting and ending ACP, and its numbering of the ranks, which `acp_reset`
// can make differ from the job's.

#ifndef MPI2GPU_ACP_SETUP_H
#define MPI2GPU_ACP_SETUP_H

#include "acp/Access.h"
#include "core/Team.h"

namespace mpi2gpu::acp {

/// Begins a call. Ends the job unless ACP is running.
void enter(const char *Call);

core::Team &everyone();

/// The job's number of one of ACP's ranks. Ends the job if there is none such.
int jobRankOf(int Rank);
int acpRankOf(int JobRank);

} // namespace mpi2gpu::acp

#endif
