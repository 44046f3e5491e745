#include "core/Buffer.h"

namespace mpi2gpu::core {
namespace {

struct Run {
  char *Address;
  size_t Size;
};

} // namespace

/// The unbroken bytes of a dense buffer or of records, from `Offset` on.
[[gnu::noinline]] static Run runAt(const Buffer &Data, size_t Offset) {
  if (!Data.Shape)
    return {Data.Address + Offset, Data.Size - Offset};
  const Layout &Record = *Data.Shape;
  Offset += Data.Start;
  size_t Within = Offset % Record.Size;
  char *At = elementAt(Data.Address, Offset / Record.Size, Record) +
             Record.TrueLower + Within;
  if (Within < Record.Head)
    return {At, Record.Head - Within};
  return {At + Record.Gap, Record.Size - Within};
}

[[gnu::noinline]] static void copyScattered(const Buffer &To,
                                            const Buffer &From, size_t Size) {
  auto *Copy = To.Shape ? To.Shape->Copy : nullptr;
  if (!Copy && From.Shape)
    Copy = From.Shape->Copy;
  if (Copy && Size)
    return Copy(To, From, Size);

  for (size_t Done = 0; Done < Size;) {
    Run Target = runAt(To, Done);
    Run Source = runAt(From, Done);
    size_t Length = min(min(Target.Size, Source.Size), Size - Done);
    platform::copy(Target.Address, Source.Address, Length);
    Done += Length;
  }
}

[[gnu::noinline]] void copy(const Buffer &To, const Buffer &From) {
  size_t Size = min(To.Size, From.Size);
  if (To.Shape || From.Shape)
    copyScattered(To, From, Size);
  else
    copyShort(To.Address, From.Address, Size);
}

static size_t magnitude(ptrdiff_t Value) { return Value < 0 ? -Value : Value; }

char *Scratch::array(size_t Count, const Layout &Type) {
  if (Memory)
    return First;
  ptrdiff_t Last = (max<size_t>(Count, 1) - 1) * Type.Extent;
  ptrdiff_t Lowest = Type.TrueLower + min<ptrdiff_t>(Last, 0);
  // Rounding keeps each member as aligned as it is in the user's array.
  size_t Padding = Lowest & (platform::HeapAlignment - 1);
  // An operator written for a struct may touch the padding that ends it.
  size_t Reach = max(Type.TrueExtent, Type.Extent);
  Memory = allocateOrAbort(Padding + magnitude(Last) +
                           min<size_t>(Reach, Type.TrueExtent + 64));
  First = Buffer::advance(Memory, Padding - Lowest);
  return First;
}

Buffer Scratch::bytes(size_t Size) {
  if (!Memory)
    Memory = allocateOrAbort(Size);
  return Buffer::bytes(Memory, Size);
}

size_t Scratch::countWithin(size_t Bytes, const Layout &Type) {
  return max<size_t>(Bytes / max<size_t>(magnitude(Type.Extent), 1), 1);
}

} // namespace mpi2gpu::core
