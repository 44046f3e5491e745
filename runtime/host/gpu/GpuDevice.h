// One GPU of a job, and the consecutive ranks that it runs.

#ifndef MPI2GPU_HOST_GPU_GPUDEVICE_H
#define MPI2GPU_HOST_GPU_GPUDEVICE_H

#include "host/Job.h"
#include "host/StartupData.h"
#include "host/gpu/CudaLibrary.h"
#include "host/gpu/FaultText.h"
#include "host/gpu/LaunchPlan.h"
#include "host/gpu/PortServer.h"

namespace mpi2gpu::host {

/// The steps are declared in the order in which they are taken. Failures throw
/// a `LaunchError`.
class GpuDevice {
public:
  GpuDevice(Job &Work, const abi::Program &Program, const StartupData &Startup,
            const CudaLibrary &Cuda, int Ordinal);

  const GpuFacts &facts() const { return Facts; }
  static RankNeeds needsOf(const abi::Program &Program,
                           const StartupData &Startup,
                           const JobOptions &Options);
  void assign(const GpuPlan &Plan);
  void loadKernel();
  /// Returns whether this GPU can now reach the other's memory.
  bool enableAccessTo(const GpuDevice &Peer) const;
  void allocate();
  /// Not for the only device of a job. `Devices` ends with the entry after the
  /// last.
  void join(std::span<const abi::Device> Devices, uint32_t Number,
            std::span<const abi::Route> Routes);
  /// After this, nothing more may be allocated on any GPU.
  void prepare();
  void launch();

  /// Answers the ranks' calls, and says whether there was one.
  bool serve() { return Server->poll(); }
  /// `NotReady` while the kernel is live.
  cuda::Result query() const;
  /// Whether the kernel is known to have been given the GPU, or nothing depends
  /// on that.
  bool hasStarted() const;

  /// For --stats, once every kernel has ended.
  void sendSummary() const;

  char *allocateDevice(uint64_t Bytes, bool Zeroed) const;
  /// Zeroed, and within reach of every GPU.
  void *allocatePinned(uint64_t Bytes) const;

  int ordinal() const { return Ordinal; }
  /// The same in every process, whatever each calls the GPU. Empty if the
  /// driver cannot tell.
  std::string uuid() const;
  const abi::Launch &parameters() const { return Launch; }
  Crew crew() const { return {Threads, Launch.FirstRank, Launch.RouteCount}; }

private:
  void makeCurrent() const;
  uint32_t attribute(cuda::DeviceAttribute Which) const;
  uint64_t freeMemory() const;
  uint32_t slots() const { return Launch.DeviceRankCount + Launch.RouteCount; }
  cuda::Result load(const char *Image, std::string &Log);
  bool loadCubin();
  bool isResident() const;
  void sizeHardwareStack();
  void allocateRecording();
  void copyToDevice(void *To, const void *From, size_t Bytes) const;
  template <typename T> const T *upload(std::span<const T> Table) const;

  Job &Work;
  const abi::Program &Program;
  const StartupData &Startup;
  const CudaLibrary &Cuda;
  int Ordinal;
  cuda::Device Device = 0;
  cuda::Context Context = nullptr;
  uint32_t Architecture = 0;
  GpuFacts Facts;
  uint64_t PlannedBytes = 0;
  Grid Threads{};
  cuda::Module Module = nullptr;
  cuda::Function Kernel = nullptr;
  cuda::Stream Stream = nullptr;
  abi::Launch Launch{};
  std::optional<PortServer> Server;
  char *Ledger = nullptr;
};

} // namespace mpi2gpu::host

#endif
