#include "host/gpu/GpuDevice.h"

#include "abi/Cells.h"
#include "host/Arithmetic.h"
#include "host/Text.h"
#include "host/gpu/RollCaller.h"
#include "host/observe/Observer.h"
#include "terminal/ProgressLine.h"

#include <atomic>
#include <cstring>

namespace mpi2gpu::host {

using cuda::DeviceAttribute;
using cuda::Result;

void GpuDevice::makeCurrent() const {
  Cuda.check(Cuda.ctxSetCurrent(Context), "open the GPU");
}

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

std::string GpuDevice::uuid() const {
  if (!Cuda.deviceGetUuid)
    return "";
  cuda::Uuid Identity{};
  Cuda.check(Cuda.deviceGetUuid(&Identity, Device), "query the GPU");
  std::string Text = "GPU";
  for (size_t Index = 0; Index != sizeof Identity.Bytes; ++Index) {
    if (Index == 0 || (Index >= 4 && Index <= 10 && Index % 2 == 0))
      Text += '-';
    for (unsigned Shift : {4, 0})
      Text += "0123456789abcdef"[Identity.Bytes[Index] >> Shift & 15];
  }
  return Text;
}

GpuDevice::GpuDevice(Job &Work, const abi::Program &Program,
                     const StartupData &Startup, const CudaLibrary &Cuda,
                     int Ordinal)
    : Work(Work), Program(Program), Startup(Startup), Cuda(Cuda),
      Ordinal(Ordinal) {
  Cuda.check(Cuda.deviceGet(&Device, Ordinal), "open the GPU");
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

  Cuda.check(Cuda.primaryCtxRetain(&Context, Device), "open the GPU");
  makeCurrent();
  char Name[256] = {};
  Cuda.check(Cuda.deviceGetName(Name, sizeof Name - 1, Device),
             "query the GPU");
  Facts = {Name,
           {attribute(DeviceAttribute::MultiprocessorCount),
            attribute(DeviceAttribute::MaxThreadsPerMultiprocessor),
            attribute(DeviceAttribute::MaxRegistersPerMultiprocessor),
            attribute(DeviceAttribute::MaxBlocksPerMultiprocessor)},
           freeMemory()};
}

RankNeeds GpuDevice::needsOf(const abi::Program &Program,
                             const StartupData &Startup,
                             const JobOptions &Options) {
  return {Startup.globalsStride(Program.GpuGlobals) + abi::cells::SlotBytes +
              Recording::bytesPerRank(Options, Program.GpuCalls),
          Program.GpuStack};
}

void GpuDevice::assign(const GpuPlan &Plan) {
  Threads = Plan.Threads;
  PlannedBytes = Plan.FreeBytes;
  Launch.RankCount = Work.rankCount();
  Launch.FirstRank = Work.share().FirstRank + Plan.Ranks.First;
  Launch.DeviceRankCount = Plan.Ranks.Count;
  Launch.DeviceCount = 1;
  Launch.RouteCount = Plan.Couriers;
  Launch.Gpu.Place = Threads.Place;
  Launch.Gpu.ShortestErrand =
      shortestErrand(Plan.Ranks.Count, Threads.Place.Copiers);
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
  return uint64_t{Facts.Shape.Multiprocessors} * Blocks >= Threads.blocks();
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
  makeCurrent();
  if (loadCubin())
    return;
  terminal::ProgressLine Progress("rv1run");
  Progress.show(concat("compiling ", Size{strlen(Program.Ptx)},
                       " of PTX for GPU ", Ordinal));
  std::string Log;
  if (Result Outcome = load(Program.Ptx, Log); Outcome != Result::Success)
    throw LaunchError(
        "cannot load the program on the GPU: ", Cuda.explain(Outcome),
        Outcome == Result::UnsupportedPtxVersion
            ? "; install NVIDIA driver 465 or later"
            : "",
        Log.empty() ? "" : "\n", Log);
  if (!isResident())
    throw LaunchError(Threads.blocks(), " blocks of ", Threads.ThreadsPerBlock,
                      " threads do not fit on this GPU at once; run fewer "
                      "ranks, or leave out --threads-per-block and "
                      "--blocks-per-device");
}

bool GpuDevice::enableAccessTo(const GpuDevice &Peer) const {
  makeCurrent();
  int IsPossible = 0;
  Cuda.check(Cuda.deviceCanAccessPeer(&IsPossible, Device, Peer.Device),
             "query the link between two GPUs");
  // A GPU can have only so many peers.
  return IsPossible &&
         Cuda.ctxEnablePeerAccess(Peer.Context, 0) == Result::Success;
}

void GpuDevice::sizeHardwareStack() {
  int Known = 0;
  Cuda.check(Cuda.funcGetAttribute(&Known, cuda::FunctionAttribute::LocalBytes,
                                   Kernel),
             "query the kernel's stack");
  HardwareStackPlan Plan = planHardwareStack(
      Program.GpuStack, Known, Work.options(), Facts.Shape, Facts.FreeBytes);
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
  makeCurrent();
  cuda::DevicePointer Start = 0;
  Cuda.check(Cuda.memAlloc(&Start, Bytes),
             concat("allocate ", Size{Bytes}, " on the GPU"));
  if (Zeroed)
    Cuda.check(Cuda.memsetD8(Start, 0, Bytes), "clear the GPU's memory");
  return reinterpret_cast<char *>(Start);
}

void *GpuDevice::allocatePinned(uint64_t Bytes) const {
  makeCurrent();
  void *Start = nullptr;
  Cuda.check(
      Cuda.memHostAlloc(&Start, Bytes,
                        cuda::HostAllocPortable | cuda::HostAllocDeviceMap),
      "allocate pinned memory");
  return memset(Start, 0, Bytes);
}

void GpuDevice::copyToDevice(void *To, const void *From, size_t Bytes) const {
  Cuda.check(
      Cuda.memcpyHtoD(reinterpret_cast<cuda::DevicePointer>(To), From, Bytes),
      "copy to the GPU");
}

template <typename T>
const T *GpuDevice::upload(std::span<const T> Table) const {
  char *Copy = allocateDevice(Table.size_bytes(), /*Zeroed=*/false);
  copyToDevice(Copy, Table.data(), Table.size_bytes());
  return reinterpret_cast<const T *>(Copy);
}

void GpuDevice::allocateRecording() {
  Recording Layout(Work.options(), Program.GpuCalls, Launch);
  Ledger = allocateDevice(Layout.ledgerBytes(), /*Zeroed=*/true);
  void *Trace =
      Layout.traceBytes() ? allocatePinned(Layout.traceBytes()) : nullptr;
  Launch.Observed = Layout.layOut(Ledger, static_cast<char *>(Trace));
  Work.observer().addDevice(Layout, Launch.Observed);
}

void GpuDevice::allocate() {
  makeCurrent();
  sizeHardwareStack();

  char *Packed = allocateDevice(Startup.size(), /*Zeroed=*/false);
  copyToDevice(Packed, Startup.pack(Packed, Program.GpuGlobals, Launch).data(),
               Startup.size());

  // One host thread serves them all, so more ports would only lengthen its
  // scan.
  uint32_t Ports = Launch.Gpu.PortCount = std::min(slots(), 256U);
  Launch.Gpu.PortLocks = reinterpret_cast<uint32_t *>(
      allocateDevice(Ports * sizeof(uint32_t), /*Zeroed=*/true));
  Launch.Gpu.Ports =
      static_cast<abi::Port *>(allocatePinned(Ports * sizeof(abi::Port)));
  Server.emplace(Work, std::span(Launch.Gpu.Ports, Ports));
  Launch.Gpu.Roll =
      static_cast<abi::RollCall *>(allocatePinned(rollCallBytes(Launch)));

  MemoryPlan Plan = planMemory(
      Launch.DeviceRankCount,
      needsOf(Program, Startup, Work.options()).GlobalsBytes, Program.GpuStack,
      Work.options(), freeAfterLoading(PlannedBytes, freeMemory()),
      Launch.RouteCount);
  uint64_t Alignment = Program.GpuGlobals.Alignment, Page = 4 * KiB;
  uint64_t Cells = abi::cells::bytesFor(slots());
  char *Globals = allocateDevice(
      Cells + slots() * Launch.GlobalsStride + Alignment, /*Zeroed=*/true);
  Launch.Globals = alignUp(Globals + Cells, Alignment);
  Launch.Gpu.StackSize = Plan.StackSize;
  Launch.Gpu.Stacks =
      allocateDevice(slots() * Plan.StackSize, /*Zeroed=*/false);
  Launch.ArenaSize = Plan.ArenaSize;
  Launch.Arena =
      alignUp(allocateDevice(Plan.ArenaSize + Page, /*Zeroed=*/false), Page);
  if (Work.options().isObserved())
    allocateRecording();
}

void GpuDevice::join(std::span<const abi::Device> Devices, uint32_t Number,
                     std::span<const abi::Route> Routes) {
  Launch.ThisDevice = Number;
  Launch.DeviceCount = Devices.size() - 1;
  Launch.Devices = upload(Devices);
  Launch.Routes = upload(Routes);
  Launch.Gpu.HasStarted =
      static_cast<uint32_t *>(allocatePinned(sizeof(uint32_t)));
}

void GpuDevice::prepare() {
  makeCurrent();
  cuda::DevicePointer Parameters = 0;
  size_t Bytes = 0;
  Cuda.check(
      Cuda.moduleGetGlobal(&Parameters, &Bytes, Module, abi::GpuLaunchName),
      "find the kernel's parameters");
  copyToDevice(reinterpret_cast<void *>(Parameters), &Launch, sizeof Launch);
  Cuda.check(Cuda.streamCreate(&Stream, cuda::StreamNonBlocking),
             "create a stream");
  // That stream would not wait for the copies and fills.
  Cuda.check(Cuda.ctxSynchronize(), "prepare the GPU's memory");
}

void GpuDevice::launch() {
  makeCurrent();
  void *NoParameters[] = {nullptr};
  Cuda.check(Cuda.launchCooperativeKernel(Kernel, Threads.blocks(), 1, 1,
                                          Threads.ThreadsPerBlock, 1, 1, 0,
                                          Stream, NoParameters),
             "launch the ranks");
}

Result GpuDevice::query() const {
  makeCurrent();
  return Cuda.streamQuery(Stream);
}

void GpuDevice::sendSummary() const {
  makeCurrent();
  Recording Layout(Work.options(), Program.GpuCalls, Launch);
  std::vector<char> Copy(Layout.ledgerBytes());
  Cuda.check(Cuda.memcpyDtoH(Copy.data(),
                             reinterpret_cast<cuda::DevicePointer>(Ledger),
                             Copy.size()),
             "copy from the GPU");
  Work.observer().sendSummary(Summary::of(
      Layout, Layout.layOut(Copy.data(), /*Trace=*/nullptr), Launch.ArenaSize,
      {Launch.Gpu.StackSize, Launch.Gpu.RecursionLimit}));
}

bool GpuDevice::hasStarted() const {
  return !Launch.Gpu.HasStarted || std::atomic_ref(*Launch.Gpu.HasStarted)
                                       .load(std::memory_order_acquire);
}

} // namespace mpi2gpu::host
