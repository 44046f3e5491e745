// Where every executable starts: chooses the device, and runs the job on it.

#include "host/Job.h"
#include "host/Resources.h"
#include "host/Text.h"
#include "host/cpu/CpuDevice.h"
#include "host/gpu/GpuDevice.h"
#include "host/gpu/GpuDryRun.h"
#include "host/gpu/GpuJob.h"
#include "host/network/Network.h"
#include "host/observe/Observer.h"

using namespace mpi2gpu;
using namespace mpi2gpu::host;

extern "C" const abi::Program __mpi2gpu_program;

static std::string simulatorPath() {
  return findLibrary(SimulatorVariable, SimulatorLibrary);
}

static void requireTarget(bool Built, const char *Target) {
  if (!Built)
    throw LaunchError("the program was not built for the ", Target,
                      "; choose another --device, or build it with "
                      "--targets=cpu,gpu");
}

static void checkProcesses(const Job &Work) {
  if (Work.network())
    Work.network()->roster().check();
  else if (!Work.options().Hosts.empty() || !Work.options().HostFile.empty())
    throw LaunchError("MPI2GPU_HOST and MPI2GPU_HOSTFILE are for rv1run, which "
                      "starts the processes; start the program with that");
}

static void run(Job &Work, const StartupData &Startup) {
  const abi::Program &Program = __mpi2gpu_program;
  checkProcesses(Work);
  if (!Work.options().GpuModel.empty()) {
    requireTarget(Program.Ptx, "GPU");
    return rehearseOnModel(
        Work, GpuDevice::needsOf(Program, Startup, Work.options()));
  }
  // Without any option this is a plain command, such as a configure probe.
  bool Plain = !Work.options().Ranks && Program.CpuEntry;
  DeviceKind Kind = Work.options().Device.value_or(Plain ? DeviceKind::Cpu
                                                         : DeviceKind::Auto);
  if (Kind == DeviceKind::Auto && Program.CpuEntry &&
      (!Program.Ptx || !isGpuPresent())) {
    Work.report(Program.Ptx ? "no GPU is present, so the ranks run on the CPU"
                            : "the program was built for the CPU alone, so the "
                              "ranks run there");
    Kind = DeviceKind::Cpu;
  }

  if (Kind == DeviceKind::Auto)
    Kind = DeviceKind::Gpu;
  if (!Work.options().IsDryRun)
    Work.observer().open(Kind, Work.share().FirstRank == 0);

  if (Kind == DeviceKind::Cpu) {
    requireTarget(Program.CpuEntry, "CPU");
    if (Work.options().IsDryRun)
      return rehearseOnCpu(Work, Program, Startup);
    return runOnCpu(Work, Program, Startup);
  }
  requireTarget(Program.Ptx, "GPU");
  runOnGpu(Work, Program, Startup,
           Kind == DeviceKind::Sim ? CudaLibrary::simulator(simulatorPath())
                                   : CudaLibrary::nvidia());
}

int main(int, char **Arguments, char **Environment) {
  StartupData Startup(Arguments, Environment);
  std::optional<Job> Work;
  try {
    run(Work.emplace(JobOptions::fromEnvironment()), Startup);
  } catch (const std::exception &Failure) {
    if (!Work)
      Work.emplace(JobOptions());
    Work->fail(1, Failure.what());
  }
  Work->finish();
}
