// --dry-run on `gpu` and `sim`, and for a GPU that is only named.

#ifndef MPI2GPU_HOST_GPU_GPUDRYRUN_H
#define MPI2GPU_HOST_GPU_GPUDRYRUN_H

#include "host/Job.h"
#include "host/gpu/LaunchPlan.h"

namespace mpi2gpu::host {

void rehearseOnGpus(Job &Work, std::string_view Device,
                    const LaunchPlanner &Planner);

/// For --gpu-model. The process has one such GPU, or as many as --devices says.
void rehearseOnModel(Job &Work, RankNeeds Needs);

} // namespace mpi2gpu::host

#endif
