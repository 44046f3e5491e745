// Dates and times, in the time zone that the rank's environment names.

#ifndef MPI2GPU_HOST_SERVICES_CALENDAR_H
#define MPI2GPU_HOST_SERVICES_CALENDAR_H

#include "host/services/Request.h"

namespace mpi2gpu::host {

Outcome wallClock();
Outcome splitTime(Request &Asked);
Outcome joinTime(Request &Asked);
Outcome printTime(Request &Asked);
Outcome parseTime(Request &Asked);

} // namespace mpi2gpu::host

#endif
