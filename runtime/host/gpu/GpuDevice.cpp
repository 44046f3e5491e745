// Almost any driver call may wait for a running kernel, while ours waits for
// the host. So everything is loaded and allocated first, and after the launch
// the host only touches pinned memory and asks whether the kernel has ended.

#include "host/gpu/GpuDevice.h"

#include "host/Arithmetic.h"
#include "host/Text.h"
#include "host/gpu/FaultText.h"
#include "host/gpu/MemoryPlan.h"
#include "host/gpu/PortServer.h"

#include <cstring>
#include <thread>

using namespace std::chrono_literals;

namespace mpi2gpu::host {
namespace {

using cuda::DeviceAttribute;
using cuda::Result;

class GpuDevice {
public:
  GpuDevice(Job &Work, const abi::Program &Program, const CudaLibrary &Cuda)
      : Work(Work), Program(Program), Cuda(Cuda) {}

  void open();
  void loadKernel();
  void allocate(const StartupData &Startup);
  void run();

private:
  uint32_t attribute(DeviceAttribute Which) const;
  uint64_t freeMemory() const;
  Result load(const char *Image, std::string &Log);
  bool loadCubin();
  bool isResident() const;
  void sizeHardwareStack();
  char *allocateDevice(uint64_t Bytes, bool Zeroed) const;
  void copyToDevice(void *To, const void *From, size_t Bytes) const;
  void serve(PortServer &Server, cuda::Stream Stream);

  Job &Work;
  const abi::Program &Program;
  const CudaLibrary &Cuda;
  cuda::Device Device = 0;
  uint32_t Architecture = 0;
  GpuShape Shape{};
  Grid Threads{};
  cuda::Module Module = nullptr;
  cuda::Function Kernel = nullptr;
  abi::Launch Launch{};
};

} // namespace

uint32_t GpuDevice::attribute(DeviceAttribute Which) const {
  int Value = 0;
  Cuda.check(Cuda.deviceGetAttribute(&Value, Which, Device), "query the GPU");
  return Value;
}

uint64_t GpuDevice::freeMemory() const {
  size_t Free = 0, Total = 0;
  Cuda.check(Cuda.memGetInfo(&Free, &Total), "query the GPU's memory");
  return Free;
}

void GpuDevice::open() {
  if (Result Outcome = Cuda.init(0); Outcome != Result::Success)
    throw LaunchError("cannot use the GPU (", Cuda.explain(Outcome),
                      "); check nvidia-smi, or choose --device cpu");
  Cuda.check(Cuda.deviceGet(&Device, 0), "open the GPU");
  Architecture = 10 * attribute(DeviceAttribute::ComputeCapabilityMajor) +
                 attribute(DeviceAttribute::ComputeCapabilityMinor);
  if (Architecture < 70 || !attribute(DeviceAttribute::CooperativeLaunch) ||
      !attribute(DeviceAttribute::UnifiedAddressing) ||
      !attribute(DeviceAttribute::CanMapHostMemory))
    throw LaunchError("this GPU (sm_", Architecture,
                      ") cannot run ranks, which needs sm_70 or later, "
                      "cooperative launch and unified addressing; choose "
                      "--device cpu");
  if (attribute(DeviceAttribute::KernelTimeout))
    Work.report("warning: this GPU drives a display, and its watchdog ends "
                "jobs after a few seconds; choose another with "
                "CUDA_VISIBLE_DEVICES");

  Shape = {attribute(DeviceAttribute::MultiprocessorCount),
           attribute(DeviceAttribute::MaxThreadsPerMultiprocessor),
           attribute(DeviceAttribute::MaxRegistersPerMultiprocessor)};
  Threads = placeRanks(Work.rankCount(), Work.options(), Shape);
  cuda::Context Context = nullptr;
  Cuda.check(Cuda.primaryCtxRetain(&Context, Device), "open the GPU");
  Cuda.check(Cuda.ctxSetCurrent(Context), "open the GPU");
}

Result GpuDevice::load(const char *Image, std::string &Log) {
  Log.assign(4 * KiB, '\0');
  cuda::JitOption Names[] = {cuda::JitOption::MaxRegisters,
                             cuda::JitOption::ErrorLog,
                             cuda::JitOption::ErrorLogSize};
  void *Values[] = {reinterpret_cast<void *>(uintptr_t{Threads.RegisterCap}),
                    Log.data(), reinterpret_cast<void *>(Log.size() - 1)};
  Result Outcome =
      Cuda.moduleLoadDataEx(&Module, Image, std::size(Names), Names, Values);
  Log.resize(strlen(Log.c_str()));
  if (Outcome != Result::Success)
    return Outcome;
  return Cuda.moduleGetFunction(&Kernel, Module, abi::KernelName);
}

bool GpuDevice::isResident() const {
  int Blocks = 0;
  Cuda.check(Cuda.maxActiveBlocks(&Blocks, Kernel, Threads.ThreadsPerBlock, 0),
             "query the kernel's occupancy");
  return uint64_t{Shape.Multiprocessors} * Blocks >= Threads.Blocks;
}

/// A cubin saves compiling the PTX, if it suits the GPU and the rank count.
bool GpuDevice::loadCubin() {
  for (const abi::Cubin &Cubin :
       std::span(Program.Cubins, Program.CubinCount)) {
    std::string Log;
    if (Cubin.Architecture / 10 != Architecture / 10 ||
        Cubin.Architecture > Architecture ||
        load(Cubin.Image, Log) != Result::Success)
      continue;
    if (isResident())
      return true;
    Cuda.check(Cuda.moduleUnload(Module), "unload a cubin");
  }
  return false;
}

void GpuDevice::loadKernel() {
  if (loadCubin())
    return;
  std::string Log;
  if (Result Outcome = load(Program.Ptx, Log); Outcome != Result::Success)
    throw LaunchError(
        "cannot load the program on the GPU: ", Cuda.explain(Outcome),
        Outcome == Result::UnsupportedPtxVersion
            ? "; install NVIDIA driver 465 or later"
            : "",
        Log.empty() ? "" : "\n", Log);
  if (!isResident())
    throw LaunchError(Threads.Blocks, " blocks of ", Threads.ThreadsPerBlock,
                      " threads do not fit on this GPU at once; run fewer "
                      "ranks, or leave out --threads-per-block and "
                      "--blocks-per-device");
}

void GpuDevice::sizeHardwareStack() {
  int Known = 0;
  Cuda.check(Cuda.funcGetAttribute(&Known, cuda::FunctionAttribute::LocalBytes,
                                   Kernel),
             "query the kernel's stack");
  HardwareStackPlan Plan = planHardwareStack(
      Program.GpuStack, Known, Work.options(), Shape, freeMemory());
  std::string Attempt =
      concat("give each GPU thread a stack of ", Size{Plan.Size});
  Cuda.check(Cuda.ctxSetLimit(cuda::Limit::StackSize, Plan.Size), Attempt);
  size_t Granted = 0;
  Cuda.check(Cuda.ctxGetLimit(&Granted, cuda::Limit::StackSize), Attempt);
  if (Granted < Plan.Size)
    throw LaunchError("cannot ", Attempt, ": the driver grants ", Size{Granted},
                      "; lower --stack-size");
  Launch.Gpu.RecursionLimit = Plan.RecursionLimit;
}

char *GpuDevice::allocateDevice(uint64_t Bytes, bool Zeroed) const {
  cuda::DevicePointer Start = 0;
  Cuda.check(Cuda.memAlloc(&Start, Bytes),
             concat("allocate ", Size{Bytes}, " on the GPU"));
  if (Zeroed)
    Cuda.check(Cuda.memsetD8(Start, 0, Bytes), "clear the GPU's memory");
  return reinterpret_cast<char *>(Start);
}

void GpuDevice::copyToDevice(void *To, const void *From, size_t Bytes) const {
  Cuda.check(
      Cuda.memcpyHtoD(reinterpret_cast<cuda::DevicePointer>(To), From, Bytes),
      "copy to the GPU");
}

static char *alignUp(char *Address, uint64_t Alignment) {
  return reinterpret_cast<char *>(
      roundUp(reinterpret_cast<uintptr_t>(Address), Alignment));
}

void GpuDevice::allocate(const StartupData &Startup) {
  uint32_t Ranks = Launch.RankCount = Launch.DeviceRankCount = Work.rankCount();
  Launch.DeviceCount = 1;
  Launch.Gpu.Place = Threads.Place;
  sizeHardwareStack();

  char *Packed = allocateDevice(Startup.size(), /*Zeroed=*/false);
  copyToDevice(Packed, Startup.pack(Packed, Program.GpuGlobals, Launch).data(),
               Startup.size());

  // One host thread serves them all, so more ports would only lengthen its
  // scan.
  uint32_t Ports = Launch.Gpu.PortCount = std::min(Ranks, 256U);
  Launch.Gpu.PortLocks = reinterpret_cast<uint32_t *>(
      allocateDevice(Ports * sizeof(uint32_t), /*Zeroed=*/true));
  Cuda.check(
      Cuda.memHostAlloc(reinterpret_cast<void **>(&Launch.Gpu.Ports),
                        Ports * sizeof(abi::Port),
                        cuda::HostAllocPortable | cuda::HostAllocDeviceMap),
      "allocate pinned memory");

  MemoryPlan Plan = planMemory(Ranks, Launch.GlobalsStride, Program.GpuStack,
                               Work.options(), freeMemory());
  uint64_t Alignment = Program.GpuGlobals.Alignment, Page = 4 * KiB;
  Launch.Globals = alignUp(
      allocateDevice(Ranks * Launch.GlobalsStride + Alignment, /*Zeroed=*/true),
      Alignment);
  Launch.Gpu.StackSize = Plan.StackSize;
  Launch.Gpu.Stacks = allocateDevice(Ranks * Plan.StackSize, /*Zeroed=*/false);
  Launch.ArenaSize = Plan.ArenaSize;
  Launch.Arena =
      alignUp(allocateDevice(Plan.ArenaSize + Page, /*Zeroed=*/false), Page);

  cuda::DevicePointer Parameters = 0;
  size_t Bytes = 0;
  Cuda.check(
      Cuda.moduleGetGlobal(&Parameters, &Bytes, Module, abi::GpuLaunchName),
      "find the kernel's parameters");
  copyToDevice(reinterpret_cast<void *>(Parameters), &Launch, sizeof Launch);
}

static const char *remedyFor(Result Fault) {
  return Fault == Result::MisalignedAddress
             ? "\nA GPU needs aligned accesses: use memcpy there, or compile "
               "that file with -fmax-type-align=1"
             : "";
}

void GpuDevice::serve(PortServer &Server, cuda::Stream Stream) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point LastCall = Clock::now(), LastQuery;
  for (;;) {
    bool Served = Server.poll();
    Clock::time_point Now = Clock::now();
    if (Served)
      LastCall = Now;

    // A kernel is only promised to run while the host keeps asking about it.
    if (Now > LastQuery + 500us) {
      LastQuery = Now;
      Result State = Cuda.streamQuery(Stream);
      if (State != Result::NotReady) {
        Server.poll();
        if (State != Result::Success)
          Work.fail(1, describeFault(Cuda.explain(State), Threads) +
                           remedyFor(State));
        return;
      }
      if (Work.shouldStop())
        return;
    }

    // Calls come in bursts. Between them, leave the core to others.
    if (Now > LastCall + 100us)
      std::this_thread::sleep_for(
          std::min<Clock::duration>((Now - LastCall) / 8, 500us));
  }
}

void GpuDevice::run() {
  PortServer Server(Work, {Launch.Gpu.Ports, Launch.Gpu.PortCount});
  cuda::Stream Stream = nullptr;
  Cuda.check(Cuda.streamCreate(&Stream, cuda::StreamNonBlocking),
             "create a stream");
  // That stream would not wait for the copies and fills.
  Cuda.check(Cuda.ctxSynchronize(), "prepare the GPU's memory");
  void *NoParameters[] = {nullptr};
  Cuda.check(Cuda.launchCooperativeKernel(Kernel, Threads.Blocks, 1, 1,
                                          Threads.ThreadsPerBlock, 1, 1, 0,
                                          Stream, NoParameters),
             "launch the ranks");
  serve(Server, Stream);
}

void runOnGpu(Job &Work, const abi::Program &Program,
              const StartupData &Startup, const CudaLibrary &Cuda) {
  GpuDevice Gpu(Work, Program, Cuda);
  Gpu.open();
  Gpu.loadKernel();
  Gpu.allocate(Startup);
  Gpu.run();
  Work.finish();
}

} // namespace mpi2gpu::host
