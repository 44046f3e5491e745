#include "Simulator/Driver.h"

#include "Simulator/Device.h"
#include "Simulator/Status.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>

namespace mpi2gpu::sim {
namespace {

constexpr unsigned DeviceCount = 1;

struct Driver {
  PinnedMemory Pinned;
  /// Empty until `cuInit`.
  std::deque<Device> Devices;
  /// The device of each stream.
  std::deque<Device *> Streams;
  /// The host may keep any explanation that it has been given.
  std::set<std::string> Explanations;
  std::map<Result, const char *> LatestExplanation;
};

/// These are never destroyed, since the process may exit while a kernel runs.
[[clang::no_destroy]] std::mutex Lock;
[[clang::no_destroy]] std::unique_ptr<Driver> State;

thread_local const void *CurrentContext;

void require(bool Holds, Result Code, const char *Otherwise) {
  if (!Holds)
    throw Error{Code, Otherwise};
}

template <typename T> T &dereference(T *Pointer) {
  require(Pointer, Result::InvalidValue, "a pointer argument is null");
  return *Pointer;
}

/// Runs the body of a driver call, and keeps any explanation of its failure.
template <typename Callable> Result serve(Callable Body) {
  std::lock_guard Guard(Lock);
  if (!State)
    State = std::make_unique<Driver>();
  Error Failure;
  try {
    Body();
    return Result::Success;
  } catch (Error &Thrown) {
    Failure = std::move(Thrown);
  } catch (const std::exception &Thrown) {
    Failure = {Result::OutOfMemory,
               format("the host cannot run the simulator: %s", Thrown.what())};
  }
  State->LatestExplanation[Failure.Code] =
      State->Explanations.insert(Failure.Explanation).first->c_str();
  return Failure.Code;
}

std::deque<Device> &devices() {
  require(!State->Devices.empty(), Result::NotInitialized,
          "cuInit has not been called");
  return State->Devices;
}

Device &deviceNumbered(int Ordinal) {
  require(static_cast<size_t>(Ordinal) < devices().size(),
          Result::InvalidDevice, "there is no such simulated GPU");
  return devices()[Ordinal];
}

Device &deviceOf(const void *Context) {
  for (Device &Each : devices())
    if (&Each == Context)
      return Each;
  throw Error{Result::InvalidContext,
              "the thread has no valid context; call cuCtxSetCurrent"};
}

Device &current() {
  Device &Its = deviceOf(CurrentContext);
  Its.requireHealthy();
  return Its;
}

/// The current device, for a call that a real driver may block in until every
/// kernel has ended.
Device &idle(const char *Call) {
  if (std::ranges::any_of(devices(), &Device::isLive))
    throw Error{Result::NotPermitted,
                format("%s may wait for the kernel that is live, which may be "
                       "waiting for this thread",
                       Call)};
  return current();
}

Device &deviceOfStream(const void *Handle) {
  if (!Handle)
    return current();
  for (Device *&Each : State->Streams) {
    if (static_cast<void *>(&Each) == Handle) {
      Each->requireHealthy();
      return *Each;
    }
  }
  throw Error{Result::InvalidHandle, "there is no such stream"};
}

uint64_t seedFromEnvironment() {
  const char *Text = std::getenv("MPI2GPU_SIM_SEED");
  if (!Text || !*Text)
    return 0;
  uint64_t Seed = 0;
  auto [End, Problem] = std::from_chars(Text, Text + std::strlen(Text), Seed);
  if (*End || Problem != std::errc())
    throw Error{Result::InvalidValue,
                format("MPI2GPU_SIM_SEED is '%s'; it must be a whole number "
                       "that is not negative",
                       Text)};
  return Seed;
}

int valueOf(cuda::DeviceAttribute Attribute) {
  using enum cuda::DeviceAttribute;
  switch (Attribute) {
  case MaxThreadsPerBlock:
    return model::ThreadsPerBlock;
  case MultiprocessorCount:
    return model::Multiprocessors;
  case MaxThreadsPerMultiprocessor:
    return model::ThreadsPerMultiprocessor;
  case MaxRegistersPerMultiprocessor:
    return model::RegistersPerMultiprocessor;
  case ComputeCapabilityMajor:
    return model::CapabilityMajor;
  case ComputeCapabilityMinor:
    return model::CapabilityMinor;
  case CanMapHostMemory:
  case UnifiedAddressing:
  case CooperativeLaunch:
    return true;
  case KernelTimeout:
  case HostNativeAtomics:
    return false;
  }
  throw Error{Result::InvalidValue, "the device attribute is not simulated"};
}

int valueOf(cuda::FunctionAttribute Attribute, const Kernel &Of) {
  switch (Attribute) {
  case cuda::FunctionAttribute::MaxThreadsPerBlock:
    return Of.maxThreadsPerBlock();
  case cuda::FunctionAttribute::LocalBytes:
    return std::min<size_t>(Of.StackBytes, INT32_MAX);
  case cuda::FunctionAttribute::Registers:
    return Of.Registers;
  }
  throw Error{Result::InvalidValue, "the function attribute is not simulated"};
}

void requireStackSize(cuda::Limit Which) {
  require(Which == cuda::Limit::StackSize, Result::InvalidValue,
          "the only simulated limit is the stack's size");
}

Module &loadModule(Device &On, const char *Image, unsigned OptionCount,
                   const cuda::JitOption *Options, void **Values) {
  unsigned MaxRegisters = model::MostRegisters;
  char *Log = nullptr;
  unsigned LogSize = 0;
  for (unsigned Index = 0; Index != OptionCount; ++Index) {
    auto Number = reinterpret_cast<uintptr_t>(Values[Index]);
    if (Options[Index] == cuda::JitOption::MaxRegisters)
      MaxRegisters = Number ? Number : MaxRegisters;
    else if (Options[Index] == cuda::JitOption::ErrorLog)
      Log = static_cast<char *>(Values[Index]);
    else if (Options[Index] == cuda::JitOption::ErrorLogSize)
      LogSize = Number;
    else
      throw Error{Result::InvalidValue, "the JIT option is not simulated"};
  }
  try {
    return On.load(Image, MaxRegisters);
  } catch (const Error &Thrown) {
    if (Log)
      std::snprintf(Log, LogSize, "%s", Thrown.Explanation.c_str());
    throw;
  }
}

} // namespace

void resetDriver() {
  std::lock_guard Guard(Lock);
  State.reset();
  CurrentContext = nullptr;
}

Statistics lastStatistics() {
  Statistics Counted;
  serve([&] { Counted = current().statistics(); });
  return Counted;
}

} // namespace mpi2gpu::sim

namespace mpi2gpu::cuda {

using sim::current, sim::dereference, sim::idle, sim::require, sim::serve,
    sim::State;

Result cuInit(unsigned Flags) {
  return serve([&] {
    require(!Flags, Result::InvalidValue, "cuInit takes no flags");
    for (unsigned Next = State->Devices.size(); Next != sim::DeviceCount;
         ++Next)
      State->Devices.emplace_back(Next, State->Pinned,
                                  sim::seedFromEnvironment());
  });
}

Result cuGetErrorName(Result Code, const char **Name) {
  const sim::Status *Known = sim::findStatus(Code);
  if (Name)
    *Name = Known ? Known->Name : nullptr;
  return Name && Known ? Result::Success : Result::InvalidValue;
}

Result cuGetErrorString(Result Code, const char **Text) {
  return serve([&] {
    dereference(Text) = nullptr;
    const sim::Status *Known = sim::findStatus(Code);
    require(Known, Result::InvalidValue, "there is no such status");
    const char *Latest = State->LatestExplanation[Code];
    *Text = Latest ? Latest : Known->Meaning;
  });
}

Result cuDeviceGetCount(int *Count) {
  return serve([&] { dereference(Count) = sim::devices().size(); });
}

Result cuDeviceGet(Device *Found, int Ordinal) {
  return serve([&] {
    sim::deviceNumbered(Ordinal);
    dereference(Found) = Ordinal;
  });
}

Result cuDeviceGetName(char *Name, int Capacity, Device Of) {
  return serve([&] {
    sim::deviceNumbered(Of);
    require(Name && Capacity > 0, Result::InvalidValue, "there is no buffer");
    std::snprintf(Name, Capacity, "simulated GPU");
  });
}

Result cuDeviceGetAttribute(int *Value, DeviceAttribute Attribute, Device Of) {
  return serve([&] {
    sim::deviceNumbered(Of);
    dereference(Value) = sim::valueOf(Attribute);
  });
}

Result cuDevicePrimaryCtxRetain(Context *Primary, Device Of) {
  return serve([&] {
    dereference(Primary) = reinterpret_cast<Context>(&sim::deviceNumbered(Of));
  });
}

Result cuCtxSetCurrent(Context Chosen) {
  return serve(
      [&] { sim::CurrentContext = Chosen ? &sim::deviceOf(Chosen) : nullptr; });
}

Result cuCtxSetLimit(Limit Which, size_t Value) {
  return serve([&] {
    sim::requireStackSize(Which);
    idle("cuCtxSetLimit").setStackBytes(Value);
  });
}

Result cuCtxGetLimit(size_t *Value, Limit Which) {
  return serve([&] {
    sim::requireStackSize(Which);
    dereference(Value) = current().stackBytes();
  });
}

Result cuCtxSynchronize() {
  return serve([] { idle("cuCtxSynchronize"); });
}

Result cuModuleLoadDataEx(Module *Loaded, const void *Image,
                          unsigned OptionCount, JitOption *Options,
                          void **Values) {
  return serve([&] {
    require(Loaded && Image && (!OptionCount || (Options && Values)),
            Result::InvalidValue, "a pointer argument is null");
    *Loaded = reinterpret_cast<Module>(&sim::loadModule(
        idle("cuModuleLoadDataEx"), static_cast<const char *>(Image),
        OptionCount, Options, Values));
  });
}

Result cuModuleUnload(Module Loaded) {
  return serve(
      [&] { idle("cuModuleUnload").unload(current().moduleAt(Loaded)); });
}

Result cuModuleGetFunction(Function *Found, Module In, const char *Name) {
  return serve([&] {
    dereference(Found) = reinterpret_cast<Function>(
        &idle("cuModuleGetFunction").moduleAt(In).kernel(&dereference(Name)));
  });
}

Result cuModuleGetGlobal_v2(DevicePointer *Address, size_t *Size, Module In,
                            const char *Name) {
  return serve([&] {
    auto &Variables = idle("cuModuleGetGlobal").moduleAt(In).Code.Variables;
    auto Found = Variables.find(&dereference(Name));
    if (Found == Variables.end())
      throw sim::Error{Result::NotFound,
                       sim::format("the module has no variable '%s'", Name)};
    if (Address)
      *Address = Found->second.Address;
    if (Size)
      *Size = Found->second.Size;
  });
}

Result cuFuncGetAttribute(int *Value, FunctionAttribute Attribute,
                          Function Of) {
  return serve([&] {
    dereference(Value) = sim::valueOf(Attribute, current().kernelAt(Of));
  });
}

Result cuOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks, Function Of,
                                                   int Threads,
                                                   size_t SharedBytes) {
  return serve([&] {
    require(Threads > 0, Result::InvalidValue, "a block cannot be empty");
    dereference(Blocks) =
        current().kernelAt(Of).blocksPerMultiprocessor(Threads, SharedBytes);
  });
}

Result cuMemGetInfo_v2(size_t *Free, size_t *Total) {
  return serve([&] {
    dereference(Free) = current().memory().freeBytes();
    dereference(Total) = sim::model::MemoryBytes;
  });
}

Result cuMemAlloc_v2(DevicePointer *Start, size_t Size) {
  return serve([&] {
    DevicePointer &Output = dereference(Start);
    Output = idle("cuMemAlloc").allocate(Size);
  });
}

Result cuMemFree_v2(DevicePointer Start) {
  return serve([&] { idle("cuMemFree").free(Start); });
}

Result cuMemHostAlloc(void **Start, size_t Size, unsigned) {
  return serve([&] {
    idle("cuMemHostAlloc");
    require(Start && Size, Result::InvalidValue, "there is nothing to pin");
    *Start =
        std::memset(State->Pinned.allocate(Size), sim::model::Poison, Size);
  });
}

Result cuMemsetD8_v2(DevicePointer To, unsigned char Value, size_t Size) {
  return serve([&] { idle("cuMemsetD8").memory().fill(To, Value, Size); });
}

Result cuMemcpyHtoD_v2(DevicePointer To, const void *From, size_t Size) {
  return serve([&] { idle("cuMemcpyHtoD").memory().write(To, From, Size); });
}

Result cuMemcpyDtoH_v2(void *To, DevicePointer From, size_t Size) {
  return serve([&] { idle("cuMemcpyDtoH").memory().read(To, From, Size); });
}

Result cuStreamCreate(Stream *Created, unsigned) {
  return serve([&] {
    dereference(Created) =
        reinterpret_cast<Stream>(&State->Streams.emplace_back(&current()));
  });
}

Result cuStreamQuery(Stream Queried) {
  bool IsRunning = false;
  Result Status =
      serve([&] { IsRunning = sim::deviceOfStream(Queried).poll(); });
  return IsRunning ? Result::NotReady : Status;
}

Result cuLaunchCooperativeKernel(Function Launched, unsigned BlocksX,
                                 unsigned BlocksY, unsigned BlocksZ,
                                 unsigned ThreadsX, unsigned ThreadsY,
                                 unsigned ThreadsZ, unsigned SharedBytes,
                                 Stream In, void **Arguments) {
  return serve([&] {
    sim::Device &On = sim::deviceOfStream(In);
    require(!On.isLive(), Result::NotPermitted,
            "a kernel is live, and nothing promises that a second one would "
            "run beside it");
    On.launch(On.kernelAt(Launched), {BlocksX, BlocksY, BlocksZ},
              {ThreadsX, ThreadsY, ThreadsZ}, SharedBytes, Arguments);
  });
}

} // namespace mpi2gpu::cuda
