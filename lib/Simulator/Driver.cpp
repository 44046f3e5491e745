#include "Simulator/Driver.h"

#include "Simulator/DriverState.h"
#include "Simulator/Status.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>

namespace mpi2gpu::sim {
namespace {

/// These are never destroyed, since the process may exit while a kernel runs.
[[clang::no_destroy]] std::mutex Lock;
[[clang::no_destroy]] std::optional<DriverState> State{std::in_place};

void require(bool Holds, const char *Otherwise) {
  if (!Holds)
    throw Error{Result::InvalidValue, Otherwise};
}

template <typename T> T &dereference(T *Pointer) {
  require(Pointer, "a pointer argument is null");
  return *Pointer;
}

/// Runs the body of a driver call, and keeps any explanation of its failure.
template <typename Callable> Result serve(Callable Body) {
  std::lock_guard Guard(Lock);
  try {
    Body();
    return Result::Success;
  } catch (const Error &Thrown) {
    return State->remember(Thrown);
  } catch (const std::exception &Thrown) {
    return State->remember(
        {Result::OutOfMemory,
         format("the host cannot run the simulator: %s", Thrown.what())});
  }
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
  case MaxBlocksPerMultiprocessor:
    return model::BlocksPerMultiprocessor;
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
  require(Which == cuda::Limit::StackSize,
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

void mpi2gpuSetProfiler(abi::Profiler *Reader) {
  std::lock_guard Guard(Lock);
  State->Profiler = Reader;
}

void resetDriver() {
  std::lock_guard Guard(Lock);
  State.emplace();
}

Statistics lastStatistics() {
  Statistics Counted;
  serve([&] {
    for (const Statistics &Block : State->current().statistics())
      Counted += Block;
  });
  return Counted;
}

} // namespace mpi2gpu::sim

namespace mpi2gpu::cuda {

using sim::dereference, sim::require, sim::serve, sim::State;

Result cuInit(unsigned Flags) {
  return serve([&] {
    require(!Flags, "cuInit takes no flags");
    State->initialize();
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
    require(Known, "there is no such status");
    const char *Latest = State->latestExplanation(Code);
    *Text = Latest ? Latest : Known->Meaning;
  });
}

Result cuDeviceGetCount(int *Count) {
  return serve([&] { dereference(Count) = State->devices().size(); });
}

Result cuDeviceGet(Device *Found, int Ordinal) {
  return serve([&] {
    State->deviceNumbered(Ordinal);
    dereference(Found) = Ordinal;
  });
}

Result cuDeviceGetName(char *Name, int Capacity, Device Of) {
  return serve([&] {
    State->deviceNumbered(Of);
    require(Name && Capacity > 0, "there is no buffer");
    std::snprintf(Name, Capacity, "simulated GPU");
  });
}

Result cuDeviceGetUuid_v2(Uuid *Identity, Device Of) {
  return serve([&] {
    State->deviceNumbered(Of);
    dereference(Identity) = {{static_cast<char>(Of)}};
  });
}

Result cuDeviceGetAttribute(int *Value, DeviceAttribute Attribute, Device Of) {
  return serve([&] {
    State->deviceNumbered(Of);
    dereference(Value) = sim::valueOf(Attribute);
  });
}

Result cuDeviceCanAccessPeer(int *Can, Device From, Device To) {
  return serve([&] {
    dereference(Can) = State->canAccessPeer(State->deviceNumbered(From),
                                            State->deviceNumbered(To));
  });
}

Result cuDevicePrimaryCtxRetain(Context *Primary, Device Of) {
  return serve([&] {
    dereference(Primary) =
        reinterpret_cast<Context>(&State->deviceNumbered(Of));
  });
}

Result cuCtxSetCurrent(Context Chosen) {
  return serve([&] { State->setCurrent(Chosen); });
}

Result cuCtxEnablePeerAccess(Context Peer, unsigned Flags) {
  return serve([&] {
    require(!Flags, "cuCtxEnablePeerAccess takes no flags");
    State->enablePeerAccess(Peer);
  });
}

Result cuCtxSetLimit(Limit Which, size_t Value) {
  return serve([&] {
    sim::requireStackSize(Which);
    State->idle("cuCtxSetLimit").setStackBytes(Value);
  });
}

Result cuCtxGetLimit(size_t *Value, Limit Which) {
  return serve([&] {
    sim::requireStackSize(Which);
    dereference(Value) = State->current().stackBytes();
  });
}

Result cuCtxSynchronize() {
  return serve([] { State->idle("cuCtxSynchronize"); });
}

Result cuModuleLoadDataEx(Module *Loaded, const void *Image,
                          unsigned OptionCount, JitOption *Options,
                          void **Values) {
  return serve([&] {
    require(Loaded && Image && (!OptionCount || (Options && Values)),
            "a pointer argument is null");
    *Loaded = reinterpret_cast<Module>(&sim::loadModule(
        State->idle("cuModuleLoadDataEx"), static_cast<const char *>(Image),
        OptionCount, Options, Values));
  });
}

Result cuModuleUnload(Module Loaded) {
  return serve([&] {
    State->idle("cuModuleUnload").unload(State->current().moduleAt(Loaded));
  });
}

Result cuModuleGetFunction(Function *Found, Module In, const char *Name) {
  return serve([&] {
    dereference(Found) =
        reinterpret_cast<Function>(&State->idle("cuModuleGetFunction")
                                        .moduleAt(In)
                                        .kernel(&dereference(Name)));
  });
}

Result cuModuleGetGlobal_v2(DevicePointer *Address, size_t *Size, Module In,
                            const char *Name) {
  return serve([&] {
    auto &Variables =
        State->idle("cuModuleGetGlobal").moduleAt(In).Code.Variables;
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
    dereference(Value) = sim::valueOf(Attribute, State->current().kernelAt(Of));
  });
}

Result cuOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks, Function Of,
                                                   int Threads,
                                                   size_t SharedBytes) {
  return serve([&] {
    require(Threads > 0, "a block cannot be empty");
    dereference(Blocks) = State->current().kernelAt(Of).blocksPerMultiprocessor(
        Threads, SharedBytes);
  });
}

Result cuMemGetInfo_v2(size_t *Free, size_t *Total) {
  return serve([&] {
    dereference(Free) = State->current().memory().freeBytes();
    dereference(Total) = sim::model::MemoryBytes;
  });
}

Result cuMemAlloc_v2(DevicePointer *Start, size_t Size) {
  return serve([&] {
    DevicePointer &Output = dereference(Start);
    Output = State->idle("cuMemAlloc").allocate(Size);
  });
}

Result cuMemFree_v2(DevicePointer Start) {
  return serve([&] { State->idle("cuMemFree").free(Start); });
}

Result cuMemHostAlloc(void **Start, size_t Size, unsigned) {
  return serve([&] {
    State->idle("cuMemHostAlloc");
    require(Start && Size, "there is nothing to pin");
    *Start =
        std::memset(State->Pinned.allocate(Size), sim::model::Poison, Size);
  });
}

Result cuMemsetD8_v2(DevicePointer To, unsigned char Value, size_t Size) {
  return serve(
      [&] { State->idle("cuMemsetD8").memory().fill(To, Value, Size); });
}

Result cuMemcpyHtoD_v2(DevicePointer To, const void *From, size_t Size) {
  return serve(
      [&] { State->idle("cuMemcpyHtoD").memory().write(To, From, Size); });
}

Result cuMemcpyDtoH_v2(void *To, DevicePointer From, size_t Size) {
  return serve(
      [&] { State->idle("cuMemcpyDtoH").memory().read(To, From, Size); });
}

Result cuStreamCreate(Stream *Created, unsigned) {
  return serve([&] { dereference(Created) = State->createStream(); });
}

Result cuStreamQuery(Stream Queried) {
  bool IsRunning = false;
  Result Status =
      serve([&] { IsRunning = State->poll(State->deviceOfStream(Queried)); });
  return IsRunning ? Result::NotReady : Status;
}

Result cuLaunchCooperativeKernel(Function Launched, unsigned BlocksX,
                                 unsigned BlocksY, unsigned BlocksZ,
                                 unsigned ThreadsX, unsigned ThreadsY,
                                 unsigned ThreadsZ, unsigned SharedBytes,
                                 Stream In, void **Arguments) {
  return serve([&] {
    sim::Device &On = State->deviceOfStream(In);
    sim::Runner &Pending = State->runner();
    sim::LaunchRequest Request =
        On.launch(On.kernelAt(Launched), {BlocksX, BlocksY, BlocksZ},
                  {ThreadsX, ThreadsY, ThreadsZ}, SharedBytes, Arguments);
    Request.Profiler = State->Profiler;
    Pending.add(std::move(Request));
  });
}

} // namespace mpi2gpu::cuda
