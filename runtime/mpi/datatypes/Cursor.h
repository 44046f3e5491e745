// Walks the bytes of a buffer, of any layout and any rank, in order.

#ifndef MPI2GPU_MPI_DATATYPES_CURSOR_H
#define MPI2GPU_MPI_DATATYPES_CURSOR_H

#include "mpi/datatypes/Piece.h"

namespace mpi2gpu::mpi {

/// It touches no data, and goes on past the buffer's end, so the caller counts
/// the bytes. The buffer's type must hold some.
class Cursor : core::Immovable {
public:
  explicit Cursor(const core::Buffer &Data);

  char *address() const { return Address; }
  /// How many unbroken bytes start at the address; never zero.
  size_t length() const { return Length; }
  /// `Bytes` is at most `length()`.
  void advance(size_t Bytes) {
    Address = core::Buffer::advance(Address, Bytes);
    Length -= Bytes;
    if (Length == 0)
      beginBlock(core::Buffer::advance(Address, Stride - BlockSize));
  }

  /// The `Copy` of every derived type.
  static void copy(const core::Buffer &To, const core::Buffer &From,
                   size_t Size);

private:
  /// A piece with parts, inside which the cursor is.
  struct Frame {
    const Piece *Loop;
    const Piece *Part;
    char *Turn;
    size_t TurnsAfter;
  };
  /// Only the innermost frames are kept, so that a type of any depth needs no
  /// more memory. When those have ended, the place is sought from the top.
  static constexpr uint32_t FrameCount = 4;

  void beginBlock(char *At) {
    if (Following == 0)
      return beginLeaf();
    Address = At;
    Length = BlockSize;
    Following -= BlockSize;
  }
  void beginLeaf();
  void descend(const Piece *Into, char *Base, size_t Skipped);

  /// Whether the cursor is at the start of a block of just this size.
  bool hasBlocksOf(size_t Size) const {
    return Length == Size && BlockSize == Size;
  }
  void pass(size_t Size, size_t Bytes, char *Reached);
  size_t sweep(char *Dense, size_t Most, bool IsTarget);

  char *Address;
  size_t Length;
  /// Of the leaf: the piece without parts that the cursor is in.
  size_t BlockSize;
  ptrdiff_t Stride;
  /// The leaf's data after this block.
  size_t Following;
  /// Where in the stream the leaf ends.
  size_t LeafEnd;

  uint32_t Innermost = 0;
  uint32_t FramesKept = 0;
  Frame Frames[FrameCount];
  char *Origin;
  Piece Whole;
};

} // namespace mpi2gpu::mpi

#endif
