#include "Simulator/Device.h"

#include "Simulator/Ptx/Parser.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <utility>

namespace mpi2gpu::sim {

/// A multiprocessor's registers are in four files, granted to warps in units.
static unsigned warpsPerMultiprocessor(unsigned Registers) {
  constexpr unsigned Files = 4, Unit = 256;
  unsigned PerFile = model::RegistersPerMultiprocessor / Files /
                     alignUp(Registers * WarpSize, Unit);
  return std::min(Files * PerFile, model::ThreadsPerMultiprocessor / WarpSize);
}

unsigned Kernel::maxThreadsPerBlock() const {
  return std::min(Entry->maxThreads(),
                  warpsPerMultiprocessor(Registers) * WarpSize);
}

unsigned Kernel::blocksPerMultiprocessor(unsigned Threads,
                                         size_t SharedBytes) const {
  constexpr size_t DriversSharedBytes = 1024;
  SharedBytes += Code->Shared.Size;
  if (Threads > maxThreadsPerBlock() ||
      SharedBytes > model::SharedBytesPerBlock)
    return 0;
  size_t Warps = alignUp(Threads, WarpSize) / WarpSize;
  return std::min<size_t>({model::BlocksPerMultiprocessor,
                           warpsPerMultiprocessor(Registers) / Warps,
                           model::SharedBytesPerMultiprocessor /
                               (SharedBytes + DriversSharedBytes)});
}

Kernel &Module::kernel(std::string_view Name) {
  auto Entry = std::ranges::find(Code.Functions, Name, &Function::Name);
  if (Entry == Code.Functions.end() || !Entry->IsKernel || Entry->Code.empty())
    throw Error{Result::NotFound,
                "the module has no kernel '" + std::string(Name) + "'"};
  unsigned Registers =
      std::clamp(Entry->MaxRegisters ? Entry->MaxRegisters : MaxRegisters,
                 model::FewestRegisters, model::MostRegisters);
  // ptxas makes a block of `.maxntid` threads fit.
  while (warpsPerMultiprocessor(Registers) * WarpSize < Entry->PlannedThreads)
    --Registers;
  return Kernels.emplace_back(
      Kernel{&Code, &*Entry, Registers, Code.staticStackBytes(*Entry)});
}

Device::Device(unsigned Ordinal, PinnedMemory &Pinned, bool ChecksRaces)
    : Global(Ordinal, Pinned), ChecksRaces(ChecksRaces) {
  setStackBytes(model::DefaultStackBytes);
}

Word Device::allocate(size_t Size) {
  if (!Size)
    throw Error{Result::InvalidValue, "an allocation cannot be empty"};
  Word Start = Global.reserve();
  try {
    Global.map(Start, Size, Region::Allocation);
  } catch (const Error &) {
    Global.release(Start);
    throw;
  }
  return Start;
}

void Device::free(Word Start) {
  const Region *Found = Global.find(Start);
  if (!Found || Found->Start != Start || Found->Holds != Region::Allocation)
    throw Error{Result::InvalidValue,
                format("0x%" PRIx64 " is not an allocation", Start)};
  Global.release(Start);
}

void Device::setStackBytes(size_t Size) {
  if (Size > model::LargestStackBytes)
    throw Error{Result::InvalidValue,
                format("a stack of %zu bytes is more than the %zu that a "
                       "thread can have",
                       Size, model::LargestStackBytes)};
  // Every thread that could be resident gets one, however few are launched.
  constexpr size_t Threads =
      model::Multiprocessors * model::ThreadsPerMultiprocessor;
  Size = alignUp(Size, model::StackAlignment);
  Global.account(StackBytes * Threads, Size * Threads);
  StackBytes = Size;
}

void Device::place(Segment &Variables, Region::Use For) {
  Global.map(Variables.Address, Variables.Size, For);
  for (const auto &[Offset, Bytes] : std::exchange(Variables.Initializers, {}))
    Global.write(Variables.Address + Offset, Bytes.data(), Bytes.size());
}

Module &Device::load(const char *Ptx, unsigned MaxRegisters) {
  if (std::strncmp(Ptx, "\177ELF", 4) == 0)
    throw Error{Result::NoBinaryForGpu, "the simulator runs PTX, not cubins"};
  Module &Loaded = Modules.emplace_back();
  Loaded.MaxRegisters = MaxRegisters;
  Program &Code = Loaded.Code;
  Code.ChecksRaces = ChecksRaces;
  try {
    Code.CodeAddress = Global.reserve();
    Code.Globals.Address = Global.reserve();
    Code.Constants.Address = Global.reserve();
    parsePtx(Ptx, Code);
    place(Code.Globals, Region::Globals);
    place(Code.Constants, Region::Constants);
  } catch (const Error &) {
    unload(Loaded);
    throw;
  }
  return Loaded;
}

void Device::unload(const Module &Loaded) {
  const Program &Code = Loaded.Code;
  for (Word Start :
       {Code.CodeAddress, Code.Globals.Address, Code.Constants.Address})
    if (Start)
      Global.release(Start);
  Modules.remove_if([&](const Module &Each) { return &Each == &Loaded; });
}

Module &Device::moduleAt(const void *Handle) {
  for (Module &Each : Modules)
    if (&Each == Handle)
      return Each;
  throw Error{Result::InvalidHandle, "the module is not loaded"};
}

const Kernel &Device::kernelAt(const void *Handle) const {
  for (const Module &Loaded : Modules)
    for (const Kernel &Each : Loaded.Kernels)
      if (&Each == Handle)
        return Each;
  throw Error{Result::InvalidHandle, "the kernel is not loaded"};
}

static void requireResident(const Kernel &Launched, Extent Blocks,
                            Extent Threads, size_t SharedBytes) {
  for (Extent Each : {Blocks, Threads})
    if (!Each.X || !Each.Y || !Each.Z || Each.Y > UINT16_MAX ||
        Each.Z > UINT16_MAX)
      throw Error{Result::InvalidValue, "a dimension is zero or too large"};
  if (Threads.count() > Launched.Entry->maxThreads() ||
      SharedBytes + Launched.Code->Shared.Size > model::SharedBytesPerBlock)
    throw Error{Result::InvalidValue,
                format("a block has at most %u threads and %zu bytes of shared "
                       "memory",
                       Launched.Entry->maxThreads(),
                       model::SharedBytesPerBlock)};
  if (Threads.count() > Launched.maxThreadsPerBlock())
    throw Error{Result::LaunchOutOfResources,
                format("with %u registers a thread, a block has at most %u",
                       Launched.Registers, Launched.maxThreadsPerBlock())};
  unsigned Resident =
      model::Multiprocessors *
      Launched.blocksPerMultiprocessor(Threads.count(), SharedBytes);
  if (Blocks.count() > Resident)
    throw Error{Result::CooperativeLaunchTooLarge,
                format("only %u of %" PRIu64 " blocks can be resident, with "
                       "%" PRIu64 " threads of %u registers each",
                       Resident, Blocks.count(), Threads.count(),
                       Launched.Registers)};
}

static std::vector<Word> packArguments(const Function &Entry,
                                       void **Arguments) {
  std::vector<Word> Rows;
  for (uint32_t Bytes : Entry.Type.Parameters) {
    if (!Arguments || !*Arguments)
      throw Error{Result::InvalidValue, "an argument is missing"};
    size_t Start = Rows.size();
    Rows.resize(Start + rowsFor(Bytes));
    std::memcpy(Rows.data() + Start, *Arguments++, Bytes);
  }
  return Rows;
}

LaunchRequest Device::launch(const Kernel &Launched, Extent Blocks,
                             Extent Threads, size_t SharedBytes,
                             void **Arguments) {
  if (IsLive)
    throw Error{Result::NotPermitted, "a kernel is live, and nothing promises "
                                      "that a second one would run beside it"};
  requireResident(Launched, Blocks, Threads, SharedBytes);
  setStackBytes(std::max(StackBytes, Launched.StackBytes));
  Global.thaw();
  std::vector<Word> Rows = packArguments(*Launched.Entry, Arguments);
  State.IsWanted = State.HasEnded = false;
  IsLive = true;
  return {Launched.Code, Launched.Entry,  Blocks,  Threads, SharedBytes,
          StackBytes,    std::move(Rows), &Global, &State};
}

void Device::poll() {
  State.IsWanted = true;
  IsLive = IsLive && !State.HasEnded;
}

void Device::requireHealthy() const {
  if (!IsLive && State.Fault)
    throw Error(*State.Fault);
}

} // namespace mpi2gpu::sim
