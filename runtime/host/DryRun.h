// What --dry-run says on every device.

#ifndef MPI2GPU_HOST_DRYRUN_H
#define MPI2GPU_HOST_DRYRUN_H

#include "host/Job.h"
#include "host/Text.h"

#include <functional>

namespace mpi2gpu::host {

/// Plans so many ranks as a launch would, and describes the result. Throws the
/// `LaunchError` of that launch.
using Rehearsal = std::function<std::string(uint32_t Ranks)>;

/// Prints the plan of this process and the most ranks that it could have. If
/// its ranks do not fit, it then throws as a launch would.
void printDryRun(Job &Work, std::string_view Device, const Rehearsal &Rehearse);

/// A line of a plan.
template <typename... Parts>
std::string planLine(std::string Topic, const Parts &...Part) {
  Topic.resize(16, ' ');
  return concat("  ", Topic, Part..., "\n");
}

inline std::string eachAndInAll(uint64_t Each, uint64_t InAll) {
  return concat(Size{Each}, " a rank, ", Size{InAll}, " in all");
}

} // namespace mpi2gpu::host

#endif
