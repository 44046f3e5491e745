// The compiled form of a datatype: a tree of loops that visits its bytes in
// order. It knows nothing of what the bytes mean, and no count makes it larger.
// Three rows of two `struct { int A; double B; }` from a matrix ten wide are
//
//   3 times, 160 bytes apart
//     2 times, 16 bytes apart
//       4 bytes at 0
//       8 bytes at 8
//
// A tree never changes, so any rank may read it, and shares its branches with
// the types that it was made from.

#ifndef MPI2GPU_MPI_DATATYPES_PIECE_H
#define MPI2GPU_MPI_DATATYPES_PIECE_H

#include "core/Buffer.h"

namespace mpi2gpu::mpi {

/// `Count` turns of `Size` bytes of data each. The first is at `Offset` from
/// the enclosing turn, and the others follow `Stride` apart.
struct Piece {
  ptrdiff_t Offset;
  ptrdiff_t Stride;
  size_t Count;
  size_t Size;
  /// How much data the enclosing turn has before this piece.
  size_t Start;
  /// What a turn is made of, none of it empty. Null for one unbroken block.
  const Piece *Parts;
  size_t PartCount;

  static constexpr Piece block(ptrdiff_t Offset, size_t Size) {
    return {Offset, 0, 1, Size, 0, nullptr, 0};
  }

  size_t totalSize() const { return Count * Size; }
  bool isBlock() const { return Count == 1 && !Parts; }
};

/// More data than any buffer or file has.
constexpr size_t Endless = size_t(1) << 62;

/// One element of a predefined type.
Piece pieceOfRecord(const core::Layout &Record);

/// The last of some entries, sorted by `Key`, whose key is at most `Value`.
template <typename T>
const T &lastUpTo(const T *First, size_t Count, size_t T::*Key, size_t Value) {
  while (Count > 1) {
    const size_t Half = Count / 2;
    if (First[Half].*Key <= Value)
      First += Half;
    Count -= Half;
  }
  return *First;
}

} // namespace mpi2gpu::mpi

#endif
