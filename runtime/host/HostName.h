// The name of this machine.

#ifndef MPI2GPU_HOST_HOSTNAME_H
#define MPI2GPU_HOST_HOSTNAME_H

#include <string>
#include <sys/utsname.h>

namespace mpi2gpu::host {

inline std::string hostName() {
  utsname Names{};
  uname(&Names);
  return Names.nodename;
}

} // namespace mpi2gpu::host

#endif
