#include "host/gpu/CudaLibrary.h"

#include "host/Text.h"

#include <dlfcn.h>
#include <glob.h>

namespace mpi2gpu::host {

/// Without the version this may be the toolkit's stub.
static constexpr char NvidiaDriver[] = "libcuda.so.1";

static void *openDriver(const char *Path) {
  // Either default can make the driver wait for a kernel that waits for us.
  setenv("CUDA_MODULE_LOADING", "EAGER", /*replace=*/1);
  unsetenv("CUDA_LAUNCH_BLOCKING");
  return dlopen(Path, RTLD_NOW | RTLD_LOCAL);
}

CudaLibrary::CudaLibrary(const std::string &Path, bool MayShareGpus,
                         const char *Remedy)
    : MayShareGpus(MayShareGpus) {
  void *Library = openDriver(Path.c_str());
  if (!Library)
    throw LaunchError(Remedy, " (", dlerror(), ")");
  auto Resolve = [&]<typename Call>(Call &Pointer, const char *Symbol) {
    Pointer = reinterpret_cast<Call>(dlsym(Library, Symbol));
    // Drivers before 470 lack this one, which only a check needs.
    if (!Pointer && static_cast<void *>(&Pointer) != &deviceGetUuid)
      throw LaunchError(Path, " lacks ", Symbol, "; install a newer one");
  };
#define MPI2GPU_RESOLVE(Name, Symbol, Parameters) Resolve(Name, #Symbol);
  MPI2GPU_CUDA_DRIVER_CALLS(MPI2GPU_RESOLVE)
#undef MPI2GPU_RESOLVE
  SetProfiler = reinterpret_cast<abi::SetProfiler *>(
      dlsym(Library, abi::SetProfilerName));
}

CudaLibrary CudaLibrary::nvidia() {
  return {NvidiaDriver, /*MayShareGpus=*/true,
          "cannot load the NVIDIA driver; install it, or choose "
          "--device cpu or --device sim"};
}

CudaLibrary CudaLibrary::simulator(const std::string &Path) {
  return {Path, /*MayShareGpus=*/false,
          "cannot load the simulator; start the program with rv1run"};
}

std::string CudaLibrary::explain(cuda::Result Failure) const {
  const char *Name = nullptr, *Meaning = nullptr;
  getErrorName(Failure, &Name);
  getErrorString(Failure, &Meaning);
  if (!Name || !Meaning)
    return concat("CUDA error ", static_cast<unsigned>(Failure));
  return concat(Name, ": ", Meaning);
}

void CudaLibrary::check(cuda::Result Outcome,
                        const std::string &Attempt) const {
  if (Outcome != cuda::Result::Success)
    throw LaunchError("cannot ", Attempt, ": ", explain(Outcome));
}

static bool hasDeviceFile() {
  glob_t Found;
  bool Any = glob("/dev/nvidia[0-9]*", 0, nullptr, &Found) == 0;
  globfree(&Found);
  return Any;
}

bool isGpuPresent() {
  // Schedulers name a job's GPUs here, and users hide all of them.
  if (const char *Visible = getenv("CUDA_VISIBLE_DEVICES")) {
    std::string_view List = Visible;
    return !List.empty() && List != "-1" && List != "NoDevFiles";
  }
  if (getenv("SLURM_JOB_GPUS") || getenv("SLURM_STEP_GPUS"))
    return true;
  void *Library = openDriver(NvidiaDriver);
  auto *Init = reinterpret_cast<decltype(cuda::Calls::init)>(
      Library ? dlsym(Library, "cuInit") : nullptr);
  cuda::Result Outcome = Init ? Init(0) : cuda::Result::StubLibrary;
  if (Outcome == cuda::Result::StubLibrary)
    return hasDeviceFile();
  return Outcome != cuda::Result::NoDevice;
}

} // namespace mpi2gpu::host
