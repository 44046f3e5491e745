// printf for ranks. Each conversion is checked, and then given to the host's
// printf with an argument of the type that it names.

#ifndef MPI2GPU_HOST_SERVICES_PRINTER_H
#define MPI2GPU_HOST_SERVICES_PRINTER_H

#include "host/services/Request.h"

namespace mpi2gpu::host {

/// Appends to `Text`. `Data` is what follows `Header` in the request. Returns 0
/// or an errno value.
int printTo(std::string &Text, const abi::PrintRequest &Header,
            RequestReader Data);

} // namespace mpi2gpu::host

#endif
