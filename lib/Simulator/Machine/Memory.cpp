#include "Simulator/Machine/Memory.h"

#include "Simulator/Error.h"

#include <algorithm>
#include <cinttypes>
#include <cstring>
#include <sys/mman.h>

namespace mpi2gpu::sim {

Pages::Pages(size_t Size) {
  if (!Size)
    return;
  void *Mapped = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Mapped == MAP_FAILED)
    throw Error{Result::OutOfMemory,
                format("the host refused the simulator %zu bytes of address "
                       "space; see `ulimit -v`",
                       Size)};
  Start = {static_cast<char *>(Mapped), Unmap{Size}};
}

void Pages::Unmap::operator()(char *Start) const { munmap(Start, Size); }

static Word repeated(uint8_t Byte) { return Byte * 0x0101'0101'0101'0101U; }

/// An aligned access lies within one word, and so within one byte of bits.
static unsigned bitsFor(Word At, unsigned Bytes) {
  return ((1U << Bytes) - 1) << At % 8;
}

void Region::freeze(Word At, unsigned Bytes) {
  if (!Frozen.data())
    Frozen = Pages(Size / 8 + 1);
  FreelyWritable = 0;
  Frozen.data()[(At - Start) / 8] |= static_cast<char>(bitsFor(At, Bytes));
}

bool Region::isFrozen(Word At, unsigned Bytes) const {
  return Frozen.data() && Frozen.data()[(At - Start) / 8] & bitsFor(At, Bytes);
}

PinnedMemory::Block *PinnedMemory::find(Word At) {
  for (Block &Each : Blocks)
    if (At - reinterpret_cast<Word>(Each.Content.data()) < Each.Content.size())
      return &Each;
  return nullptr;
}

const Memory::Link *Memory::linkTo(Word At) const {
  Word Owner = (At - address::Regions) / address::DeviceBytes;
  return Owner < Links.size() && Owner != Ordinal ? &Links[Owner] : nullptr;
}

Word Memory::reserve() {
  Word FirstAddress = address::Regions + Ordinal * address::DeviceBytes;
  // Going round puts off reuse, so that dangling pointers keep faulting.
  for (size_t Tries = 0; Tries != Regions.size(); ++Tries) {
    unsigned Index = NextRegion++ % Regions.size();
    if (Regions[Index].Holds == Region::Unused) {
      Regions[Index].Holds = Region::Reserved;
      return Regions[Index].Start = FirstAddress + Index * address::RegionBytes;
    }
  }
  throw Error{Result::OutOfMemory,
              format("the simulator holds at most %zu allocations at a time",
                     Regions.size())};
}

void Memory::map(Word Start, size_t Size, Region::Use For) {
  Pages Content(std::min(Size, freeBytes()));
  account(0, Size);
  candidate(Start) = {
      .Start = Start,
      .Size = Size,
      .FreelyWritable = For == Region::Constants ? 0 : Size,
      .Pattern = For == Region::Allocation ? repeated(model::Poison) : 0,
      .Content = std::move(Content),
      .Holds = For};
}

void Memory::release(Word Start) {
  account(candidate(Start).Size, 0);
  candidate(Start) = {};
}

void Memory::account(size_t OldSize, size_t NewSize) {
  if (NewSize > freeBytes() + OldSize)
    throw Error{Result::OutOfMemory,
                format("%zu bytes are wanted, and the simulated GPU has %zu",
                       NewSize, freeBytes() + OldSize)};
  Used += NewSize - OldSize;
}

Region &Memory::holderOf(Word At, size_t Size) {
  Region *Holder = find(At);
  if (!Holder || Size > Holder->Size - (At - Holder->Start))
    throw Error{Result::InvalidValue,
                format("the %zu bytes at %#" PRIx64
                       " are not within one allocation of the device",
                       Size, At)};
  return *Holder;
}

static void copyMasked(void *To, const void *From, size_t Size, uint8_t Mask) {
  const auto *Source = static_cast<const uint8_t *>(From);
  std::transform(Source, Source + Size, static_cast<uint8_t *>(To),
                 [Mask](uint8_t Byte) { return Byte ^ Mask; });
}

void Memory::write(Word To, const void *From, size_t Size) {
  if (!Size)
    return;
  Region &In = holderOf(To, Size);
  copyMasked(In.Content.data() + (To - In.Start), From, Size, In.Pattern);
}

void Memory::read(void *To, Word From, size_t Size) {
  if (!Size)
    return;
  Region &In = holderOf(From, Size);
  copyMasked(To, In.Content.data() + (From - In.Start), Size, In.Pattern);
}

void Memory::fill(Word To, uint8_t Value, size_t Size) {
  if (!Size)
    return;
  Region &In = holderOf(To, Size);
  if (Size == In.Size) {
    In.Content = Pages(Size);
    In.Pattern = repeated(Value);
    return;
  }
  std::memset(In.Content.data() + (To - In.Start),
              static_cast<uint8_t>(Value ^ In.Pattern), Size);
}

void Memory::thaw() {
  for (Region &Each : Regions) {
    if (Each.Frozen.data() && Each.Holds != Region::Constants)
      Each.FreelyWritable = Each.Size;
    Each.Frozen = {};
  }
}

} // namespace mpi2gpu::sim
