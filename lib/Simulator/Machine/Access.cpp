#include "Simulator/Machine/Access.h"

#include "Simulator/Machine/Execution.h"
#include "Simulator/Races/RaceDetector.h"

#include <algorithm>
#include <bitset>
#include <cinttypes>
#include <utility>

namespace mpi2gpu::sim {
namespace {

/// An address this small is taken to be a member or element of a null pointer.
constexpr Word NullPageBytes = 1 << 16;

class Locator {
public:
  Locator(Cursor &C, const Instruction *I, unsigned Lane, Word At)
      : C(C), I(I), How(I->option<Access>()), Lane(Lane), At(At) {}

  Location locate() const {
    if (At >> 32 == model::Poison32)
      refuse(At & How.AlignmentMask ? Result::MisalignedAddress
                                    : Result::IllegalAddress,
             "the pointer was read from memory that nobody has written");
    if (At & How.AlignmentMask)
      refuse(Result::MisalignedAddress,
             format("it is not aligned to %u bytes", How.AlignmentMask + 1));
    if (address::isLocal(At))
      return locateLocal();
    if (address::isShared(At))
      return locateShared();
    if (Region *In = C.Global.find(At))
      return locateGlobal(*In);
    if (PinnedMemory::Block *In = C.Global.pinned().find(At))
      return locatePinned(*In);
    if (const Memory::Link *Over = C.Global.linkTo(At))
      return locateInPeer(*Over);
    refuse(Result::IllegalAddress, describeStray(C.Global));
  }

  void checkRaces(Location::Home In) const {
    std::string Problem =
        C.G.Races->access(C.thread(Lane), I, At, In == Location::Pinned);
    if (!Problem.empty())
      refuse(Result::LaunchFailed, Problem);
  }

private:
  [[noreturn]] void refuse(Result Code, const std::string &Reason) const {
    C.fault(I, Lane, Code,
            format("%s at 0x%" PRIx64 ": %s", How.describe().c_str(), At,
                   Reason.c_str()));
  }

  void requireSpace(Space Actual, const char *Name) const {
    if (How.In != Space::Generic && How.In != Actual)
      refuse(Result::InvalidAddressSpace,
             format("it is in %s memory, and the instruction is for another "
                    "state space",
                    Name));
  }

  Location locateLocal() const {
    requireSpace(Space::Local, "local");
    unsigned Thread = C.thread(Lane);
    unsigned Owner = (At - address::LocalWindows) / address::WindowBytes;
    if (Owner != Thread)
      refuse(Result::IllegalAddress, "it is in the local memory of " +
                                         C.G.All.nameThread(Owner) +
                                         ", which no other thread can reach");
    if (At < C.W.Registers[C.Frame + StackPointerRow * RowPitch + Lane])
      refuse(Result::IllegalAddress,
             "it is below the stack pointer, in no live local variable");
    if (How.Does == Access::Atomic || How.Does == Access::StrongLoad ||
        How.Does == Access::StrongStore)
      refuse(Result::InvalidAddressSpace,
             "atomic accesses are not defined for local memory");
    return {C.G.stackByte(Thread, At), 0, Location::Local};
  }

  Location locateShared() const {
    requireSpace(Space::Shared, "shared");
    Block &Home = *C.W.Home;
    Word Offset = At - address::sharedBase(Home.Number);
    if (Offset >= address::WindowBytes)
      refuse(Result::IllegalAddress, "it is in another block's shared memory");
    size_t StaticBytes = C.G.Launch.Code->Shared.Size;
    if (Offset >= StaticBytes) {
      Offset -= Program::DynamicSharedOffset;
      if (Offset >= C.G.Launch.DynamicSharedBytes)
        refuse(Result::IllegalAddress,
               "it is beyond the block's shared memory");
      Offset += alignUp(StaticBytes, sizeof(Word));
    }
    return {&Home.Shared[Offset], 0, Location::Shared};
  }

  Location locateGlobal(Region &In) const {
    if (In.Holds != Region::Constants)
      requireSpace(Space::Global, "global");
    else if (How.writes())
      refuse(Result::InvalidAddressSpace, "constant memory is read-only");
    if (How.Does == Access::FrozenLoad)
      In.freeze(At, How.Bytes);
    else if (How.writes() && In.isFrozen(At, How.Bytes))
      refuse(Result::IllegalAddress,
             "ld.global.nc has read it, and would not see it change");
    return {In.Content.data() + (At - In.Start), In.Pattern, Location::Global};
  }

  Location locateInPeer(const Memory::Link &Over) const {
    if (!Over.Peer)
      refuse(Result::IllegalAddress,
             "it is an address of another GPU, and there is no peer access");
    Region *In = Over.Peer->find(At);
    if (!In)
      refuse(Result::IllegalAddress, describeStray(*Over.Peer));
    if (In->Holds != Region::Allocation)
      refuse(Result::IllegalAddress,
             "it is in a module of another GPU, which peers may not reach");
    if (How.Does == Access::Atomic && !Over.HasAtomics)
      refuse(Result::InvalidAddressSpace,
             "it is in another GPU's memory, and the link to that GPU has no "
             "read-modify-write operations");
    return locateGlobal(*In);
  }

  Location locatePinned(PinnedMemory::Block &In) const {
    requireSpace(Space::Global, "pinned host");
    if (How.Does == Access::Atomic)
      refuse(Result::InvalidAddressSpace,
             "it is in pinned host memory, and the link to the host has no "
             "read-modify-write operations");
    In.Users |= 1U << C.Global.ordinal();
    return {reinterpret_cast<char *>(At), 0,
            In.isBetweenDevices() ? Location::Global : Location::Pinned};
  }

  std::string describeStray(Memory &Among) const {
    if (At < NullPageBytes)
      return "it is a null pointer, or near one";
    const Region &Near = Among.candidate(At);
    if (Near.Size && At - Near.Start < address::RegionBytes)
      return format("it is %" PRIu64 " bytes past the end of an allocation of "
                    "%" PRIu64,
                    At - Near.Start - Near.Size, Near.Size);
    return "it is neither in device memory nor in pinned host memory";
  }

  Cursor &C;
  const Instruction *I;
  Access How;
  unsigned Lane;
  Word At;
};

template <typename T> Word load(const char *Stored) {
  return __atomic_load_n(reinterpret_cast<const T *>(Stored), __ATOMIC_ACQUIRE);
}

template <typename T> void store(char *Stored, Word Value) {
  __atomic_store_n(reinterpret_cast<T *>(Stored), Value, __ATOMIC_RELEASE);
}

} // namespace

std::string Access::describe() const {
  const char *Action = Does == Atomic ? "atomic operation on"
                       : writes()     ? "store of"
                                      : "load of";
  return format("%s %u byte%s", Action, AlignmentMask + 1,
                AlignmentMask ? "s" : "");
}

Location locate(Cursor &C, const Instruction *I, unsigned Lane, Word At) {
  Locator Checks(C, I, Lane, At);
  Location Found = Checks.locate();
  if (C.G.Races && Found.In != Location::Local)
    Checks.checkRaces(Found.In);
  return Found;
}

void countWarpAccess(const Instruction &I, const Word *Frame, Cursor &C) {
  // The list is searched only if a sector with the same hash is in it.
  constexpr unsigned HashBits = 10;
  std::bitset<1 << HashBits> Hashes;
  Word Seen[WarpSize], *End = Seen, Previous = 0;
  unsigned Lanes = 0;
  for (unsigned Lane : LanesOf{C.Lanes}) {
    Word At = I.source(0, Frame + Lane), Sector = At / model::SectorBytes;
    if (address::isWindowed(At))
      continue;
    ++Lanes;
    if (std::exchange(Previous, Sector) == Sector)
      continue;
    auto IsKnown = Hashes[Sector * HashFactor >> (64 - HashBits)];
    if (!IsKnown || std::find(Seen, End, Sector) == End)
      *End++ = Sector;
    IsKnown = true;
  }
  C.Requests += End != Seen;
  C.Sectors += End - Seen;
  // Lanes may ask for the same bytes.
  C.Bytes += std::min<uint64_t>(Lanes * I.option<Access>().width(),
                                (End - Seen) * model::SectorBytes);
}

Word loadAtomically(const char *Stored, unsigned Bytes) {
  return Bytes == 4   ? load<uint32_t>(Stored)
         : Bytes == 8 ? load<uint64_t>(Stored)
         : Bytes == 2 ? load<uint16_t>(Stored)
                      : load<uint8_t>(Stored);
}

void storeAtomically(char *Stored, unsigned Bytes, Word Value) {
  if (Bytes == 4)
    store<uint32_t>(Stored, Value);
  else if (Bytes == 8)
    store<uint64_t>(Stored, Value);
  else if (Bytes == 2)
    store<uint16_t>(Stored, Value);
  else
    store<uint8_t>(Stored, Value);
}

} // namespace mpi2gpu::sim
