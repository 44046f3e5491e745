// Data as it lies in a rank's memory. Whatever its layout, a buffer stands for
// a stream of bytes, and a copy goes straight from one layout to the other. The
// buffer and its layout may be another rank's.

#ifndef MPI2GPU_CORE_BUFFER_H
#define MPI2GPU_CORE_BUFFER_H

#include "core/Memory.h"
#include "platform/Platform.h"

namespace mpi2gpu::core {

struct Buffer;

/// Where the bytes of one element lie, relative to its address. Element I of an
/// array is at `I * Extent`.
struct Layout {
  /// Bytes of data.
  size_t Size;
  ptrdiff_t Extent;
  /// The data lies within `TrueExtent` bytes from `TrueLower`.
  ptrdiff_t TrueLower;
  ptrdiff_t TrueExtent;
  /// Copies `Size` bytes when either buffer has this layout. The other may be
  /// dense, a record, or of any layout with the same function.
  ///
  /// Null for a record, whose data starts at `TrueLower` and is only broken by
  /// `Gap` bytes after the first `Head`.
  void (*Copy)(const Buffer &To, const Buffer &From, size_t Size);
  uint8_t Head;
  uint8_t Gap;
  /// Whether the stream of any array is just the memory from `TrueLower` on.
  bool IsDense;

  static constexpr Layout dense(size_t Size) {
    return {.Size = Size,
            .Extent = ptrdiff_t(Size),
            .TrueExtent = ptrdiff_t(Size),
            .IsDense = true};
  }
};

struct Buffer {
  /// Of the first byte if the buffer is dense, and else of element 0.
  char *Address;
  /// Bytes of data.
  size_t Size;
  /// Null if the buffer is dense.
  const Layout *Shape;
  /// How far into the elements' stream the buffer starts. Zero if it is dense.
  size_t Start;

  static Buffer bytes(const void *Address, size_t Size) {
    return {static_cast<char *>(const_cast<void *>(Address)), Size, nullptr, 0};
  }
  template <typename T> static Buffer of(const T &Object) {
    return bytes(&Object, sizeof(T));
  }
  static Buffer array(const void *Address, size_t Count, const Layout &Type) {
    return {advance(Address, Type.IsDense ? Type.TrueLower : 0),
            Count * Type.Size, Type.IsDense ? nullptr : &Type, 0};
  }

  /// `Length` bytes of the stream, from `Offset` on.
  Buffer slice(size_t Offset, size_t Length) const {
    return Shape ? Buffer{Address, Length, Shape, Start + Offset}
                 : bytes(Address + Offset, Length);
  }

  /// Adds in integers, since a layout may hold absolute addresses and start
  /// from null.
  static char *advance(const void *Address, ptrdiff_t Bytes) {
    return reinterpret_cast<char *>(reinterpret_cast<uintptr_t>(Address) +
                                    Bytes);
  }
};

inline char *elementAt(const void *Array, ptrdiff_t Index, const Layout &Type) {
  return Buffer::advance(Array, Index * Type.Extent);
}

/// Copies as many bytes as both buffers have.
void copy(const Buffer &To, const Buffer &From);

/// For where most copies are of one number, which is not worth a call.
inline void copyShort(void *To, const void *From, size_t Size) {
  const uintptr_t Bits = uintptr_t(To) | uintptr_t(From);
  if (Size == 8 && Bits % 8 == 0)
    *static_cast<uint64_t *>(To) = *static_cast<const uint64_t *>(From);
  else if (Size == 4 && Bits % 4 == 0)
    *static_cast<uint32_t *>(To) = *static_cast<const uint32_t *>(From);
  else
    platform::copy(To, From, Size);
}

/// Temporary room for an array.
class Scratch : Immovable {
public:
  ~Scratch() { platform::release(Memory); }

  /// The address of element 0. Only the first call allocates, so no later one
  /// may ask for more.
  char *array(size_t Count, const Layout &Type);
  Buffer bytes(size_t Size);
  /// Makes the next call a first one.
  void release() {
    platform::release(Memory);
    Memory = nullptr;
  }

  /// How many elements fit in about `Bytes`; at least one.
  static size_t countWithin(size_t Bytes, const Layout &Type);

private:
  void *Memory = nullptr;
  char *First = nullptr;
};

} // namespace mpi2gpu::core

#endif
