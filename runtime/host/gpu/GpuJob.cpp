// Almost any driver call may wait for a running kernel, while ours wait for the
// host and for each other. So everything is loaded and allocated on all GPUs
// first, and after the launches the host only touches pinned memory and asks
// whether the kernels have ended.

#include "host/gpu/GpuJob.h"

#include "host/Text.h"
#include "host/gpu/GpuDryRun.h"
#include "host/gpu/Profile.h"
#include "host/gpu/RollCaller.h"
#include "host/gpu/Routes.h"
#include "host/network/Network.h"

#include <algorithm>
#include <thread>

using namespace std::chrono_literals;

namespace mpi2gpu::host {
namespace {

using Clock = std::chrono::steady_clock;
using cuda::Result;

class GpuJob {
public:
  GpuJob(Job &Work, const CudaLibrary &Cuda) : Work(Work), Cuda(Cuda) {}

  /// It opens the GPUs that it asks about.
  LaunchPlanner planner(const abi::Program &Program,
                        const StartupData &Startup);
  void launch(std::span<const GpuPlan> Plans);
  void serve();
  void reportStatistics();

private:
  Portion ownGpus() const;
  void reportFault(const GpuDevice &Gpu, Result Fault);
  bool isRunning();
  void startWatching();
  void lookForDeadlock();

  Job &Work;
  const CudaLibrary &Cuda;
  std::vector<GpuDevice> Gpus;
  Clock::time_point LaunchedAt, LastRollCall;
  /// The job owns it.
  RollCaller *Roll = nullptr;
  std::optional<Profile> Counts;
};

} // namespace

/// The ordinals of those that this process may use.
Portion GpuJob::ownGpus() const {
  if (Result Outcome = Cuda.init(0); Outcome != Result::Success)
    throw LaunchError("cannot use the GPU (", Cuda.explain(Outcome),
                      "); check nvidia-smi, or choose --device cpu");
  int Visible = 0;
  Cuda.check(Cuda.deviceGetCount(&Visible), "count the GPUs");
  Share Own = Cuda.mayShareGpus() ? Work.share() : Share();
  return divideGpus(Visible, Own.GpuSharers, Own.GpuSharer);
}

LaunchPlanner GpuJob::planner(const abi::Program &Program,
                              const StartupData &Startup) {
  Portion Available = ownGpus();
  std::optional<uint32_t> Asked = Work.options().Devices;
  if (Asked > Available.Count)
    throw LaunchError("--devices asks for ", *Asked,
                      " GPUs, and this process has ", Available.Count,
                      "; ask for fewer, or check CUDA_VISIBLE_DEVICES");
  auto Open = [this, &Program, &Startup, Available](uint32_t Index) {
    if (Index == Gpus.size())
      Gpus.emplace_back(Work, Program, Startup, Cuda, Available.First + Index);
    return Gpus[Index].facts();
  };
  return {Work.options(), GpuDevice::needsOf(Program, Startup, Work.options()),
          Work.network() != nullptr, Asked.value_or(Available.Count), Open};
}

void GpuJob::launch(std::span<const GpuPlan> Plans) {
  for (auto Plan = Plans.begin(); GpuDevice &Gpu : Gpus) {
    Gpu.assign(*Plan++);
    Gpu.loadKernel();
    Gpu.allocate();
  }
  layRoutes(Work, Gpus, Cuda);
  for (GpuDevice &Gpu : Gpus)
    Gpu.prepare();
  if (Work.options().ShowsStatistics && Cuda.SetProfiler)
    Cuda.SetProfiler(&Counts.emplace());
  for (GpuDevice &Gpu : Gpus)
    Gpu.launch();
  LaunchedAt = Clock::now();
  startWatching();
  if (Network *Others = Work.network())
    Others->driveInBackground(
        1, {.FindStandstill = [Roll = Roll](uint64_t Events) {
          return Roll->findStandstill(Events);
        }});
}

void GpuJob::startWatching() {
  std::vector<abi::Launch> Launches(Gpus.size());
  std::ranges::transform(Gpus, Launches.begin(), &GpuDevice::parameters);
  auto Caller = std::make_unique<RollCaller>(Launches);
  Roll = Caller.get();
  Work.watch(std::move(Caller));
}

/// In a job of several processes, the network does so.
void GpuJob::lookForDeadlock() {
  if (Work.network() || Clock::now() < LastRollCall + 20ms)
    return;
  LastRollCall = Clock::now();
  if (std::optional<Standstill> Found = Roll->findStandstill(0);
      Found && Found->Waiting > 0)
    Work.noteDeadlock();
}

static const char *remedyFor(Result Fault) {
  return Fault == Result::MisalignedAddress
             ? "\nA GPU needs aligned accesses: use memcpy there, or compile "
               "that file with -fmax-type-align=1"
             : "";
}

void GpuJob::reportFault(const GpuDevice &Gpu, Result Fault) {
  std::vector<Crew> Crews(Gpus.size());
  std::ranges::transform(Gpus, Crews.begin(), &GpuDevice::crew);
  std::string Name = Gpu.parameters().DeviceCount == 1
                         ? "the GPU"
                         : concat("GPU ", Gpu.ordinal());
  Work.fail(1,
            describeFault(Cuda.explain(Fault), Crews, Name) + remedyFor(Fault));
}

/// False once all kernels have ended, or one has failed.
bool GpuJob::isRunning() {
  // Nothing promises that the kernels of several GPUs run at the same time.
  constexpr auto Handshake = 30s;
  bool IsAnyLive = false;
  for (GpuDevice &Gpu : Gpus) {
    Result State = Gpu.query();
    if (State == Result::NotReady) {
      IsAnyLive = true;
      if (Gpu.hasStarted() || Clock::now() < LaunchedAt + Handshake)
        continue;
      Work.fail(1,
                concat("GPU ", Gpu.ordinal(), " has not started its ranks in ",
                       Handshake.count(),
                       " s; check with nvidia-smi that nothing else uses it"));
      return false;
    }
    if (State != Result::Success) {
      Gpu.serve();
      reportFault(Gpu, State);
      return false;
    }
  }
  return IsAnyLive;
}

void GpuJob::serve() {
  Clock::time_point LastCall = Clock::now(), LastQuery;
  for (;;) {
    bool Served = false;
    for (GpuDevice &Gpu : Gpus)
      Served |= Gpu.serve();
    Clock::time_point Now = Clock::now();
    if (Served)
      LastCall = Now;

    // A kernel is only promised to run while the host keeps asking about it.
    if (Now > LastQuery + 500us) {
      LastQuery = Now;
      lookForDeadlock();
      if (!isRunning() || Work.shouldStop())
        return;
    }

    // Calls come in bursts. Between them, leave the core to others.
    if (Now > LastCall + 100us)
      std::this_thread::sleep_for(
          std::min<Clock::duration>((Now - LastCall) / 8, 500us));
  }
}

void GpuJob::reportStatistics() {
  auto HasFinished = [](const GpuDevice &Gpu) {
    return Gpu.query() == Result::Success;
  };
  if (!Work.options().ShowsStatistics ||
      !std::ranges::all_of(Gpus, HasFinished))
    return;
  for (const GpuDevice &Gpu : Gpus)
    Gpu.sendSummary();
  if (Counts)
    Work.report(
        Counts->describe(Work.share().FirstRank, Work.share().RankCount,
                         Gpus.front().parameters().Gpu.Place.RanksPerWarp));
}

void runOnGpu(Job &Work, const abi::Program &Program,
              const StartupData &Startup, const CudaLibrary &Cuda) {
  GpuJob Gpus(Work, Cuda);
  LaunchPlanner Planner = Gpus.planner(Program, Startup);
  if (Work.options().IsDryRun) {
    rehearseOnGpus(Work, Cuda.isSimulator() ? "sim" : "gpu", Planner);
    Work.finish();
  }
  Gpus.launch(Planner.plan(Work.share().RankCount));
  Gpus.serve();
  Gpus.reportStatistics();
  Work.finish();
}

} // namespace mpi2gpu::host
