#include "mpi/io/View.h"

#include "mpi/datatypes/Cursor.h"

namespace mpi2gpu::mpi {

static size_t nativeSize(const Datatype &Type) { return Type.Size; }

static bool transferNative(const HostFile &Host, const Buffer &Place,
                           const FileData &Data, size_t &Moved) {
  return Host.transfer(Data.Way, Place, Data.Memory, Moved);
}

constexpr Representation Native{"native", nativeSize, transferNative};
constexpr Representation Internal{"internal", nativeSize, transferNative};

View View::whole() {
  const Datatype *Byte = findType(MPI_BYTE);
  return {0, Byte, Byte, &Native};
}

/// The filetype holds data, and the bytes are known to be within reach.
static Buffer placeOf(const View &Seen, size_t Start, size_t Size) {
  const Datatype &Tile = *Seen.Filetype;
  char *Origin = Buffer::advance(nullptr, Seen.Displacement);
  if (Tile.IsDense)
    return Buffer::bytes(Buffer::advance(Origin, Tile.TrueLower + Start), Size);
  return {Origin, Size, &Tile, Start};
}

static int64_t byteAt(const View &Seen, size_t Start) {
  return int64_t(Cursor(placeOf(Seen, Start, 1)).address());
}

bool View::locate(Buffer &Place, int64_t Offset, size_t Size) const {
  Place = {};
  if (!checkNotNegative(Offset, "offset"))
    return false;
  if (Size == 0)
    return true;
  if (Filetype->Size == 0)
    return reject(MPI_ERR_IO, "the view's filetype holds no data");
  // Only the magnitude matters here, and doubles do not overflow.
  const double End = double(Offset) * etypeSize() + Size;
  const double LastByte = double(Displacement) + Filetype->TrueLower +
                          Filetype->TrueExtent +
                          End / Filetype->Size * Filetype->Extent;
  if (core::max(End, LastByte) >= double(Endless) / 2)
    return reject(MPI_ERR_ARG, "offset %ld lies beyond the largest file",
                  long(Offset));
  Place = placeOf(*this, Offset * etypeSize(), Size);
  return true;
}

bool View::findByteOffset(int64_t &Byte, int64_t Offset) const {
  Buffer Place;
  if (!locate(Place, Offset, Filetype->Size > 0))
    return false;
  Byte = Place.Size ? int64_t(Cursor(Place).address()) : Displacement;
  return true;
}

int64_t View::endOf(int64_t FileSize) const {
  const size_t TileSize = Form->SizeOf(*Filetype);
  const size_t Step = Filetype->IsDense ? TileSize : Filetype->Extent;
  if (TileSize == 0 || FileSize <= Displacement)
    return 0;
  const size_t Tiles = Step ? (FileSize - Displacement) / Step + 1 : 1;
  size_t Low = 0, High = Tiles * (TileSize / etypeSize());
  while (Low < High) {
    const size_t Middle = Low + (High - Low) / 2;
    if (byteAt(*this, Middle * etypeSize()) < FileSize)
      Low = Middle + 1;
    else
      High = Middle;
  }
  return Low;
}

void View::retain() const {
  mpi::retain(Etype);
  mpi::retain(Filetype);
}

void View::release() const {
  mpi::release(Etype);
  mpi::release(Filetype);
}

} // namespace mpi2gpu::mpi
