// The groups that a rank knows.

#ifndef MPI2GPU_GASPI_GROUPS_H
#define MPI2GPU_GASPI_GROUPS_H

#include "gaspi/Meeting.h"

namespace mpi2gpu::gaspi {

/// Makes GASPI_GROUP_ALL.
void openGroups(const core::Group &Everybody);
void closeGroups();

/// Fails unless the group has been committed.
Meeting *meetingOf(gaspi_group_t Id);

} // namespace mpi2gpu::gaspi

#endif
