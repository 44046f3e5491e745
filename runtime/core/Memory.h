// The runtime's own use of the heap. Other ranks usually wait for what is being
// built, so running out of room ends the job.

#ifndef MPI2GPU_CORE_MEMORY_H
#define MPI2GPU_CORE_MEMORY_H

#include "platform/Heap.h"
#include "platform/Platform.h"

namespace mpi2gpu::core {

template <typename T> constexpr T min(T A, T B) { return B < A ? B : A; }
template <typename T> constexpr T max(T A, T B) { return A < B ? B : A; }

/// Never returns null. `platform::release` gives the memory back.
void *allocateOrAbort(size_t Size, size_t Alignment = platform::HeapAlignment);

/// Room for `Count` objects, uninitialised.
template <typename T> T *allocateArray(size_t Count) {
  return static_cast<T *>(allocateOrAbort(
      Count * sizeof(T), max(alignof(T), platform::HeapAlignment)));
}

/// The base of whatever is made with `new`. The global operators belong to the
/// user's program.
struct HeapObject {
  static void *operator new(size_t Size) { return allocateOrAbort(Size); }
  static void operator delete(void *Object) { platform::release(Object); }
};

/// The base of what owns a resource or is known by its address.
struct Immovable {
  Immovable() = default;
  Immovable(const Immovable &) = delete;
  Immovable &operator=(const Immovable &) = delete;
};

/// Returns a larger block with the content of `Block`, which it releases.
void *enlarge(void *Block, size_t Size, size_t NewSize);

/// A growing array of objects that can be copied as bytes.
template <typename T> class Vector : Immovable {
public:
  ~Vector() { platform::release(Elements); }

  size_t size() const { return Size; }
  bool empty() const { return Size == 0; }
  T *begin() const { return Elements; }
  T *end() const { return Elements + Size; }
  T &back() const { return Elements[Size - 1]; }
  T &operator[](size_t Index) const { return Elements[Index]; }

  void append(T Element) {
    resize(Size + 1);
    back() = Element;
  }
  void append(const T *Values, size_t Count) {
    resize(Size + Count);
    platform::copy(end() - Count, Values, Count * sizeof(T));
  }
  void assign(const T *Values, size_t Count) {
    Size = 0;
    append(Values, Count);
  }
  void assign(const Vector &Other) { assign(Other.Elements, Other.Size); }

  void erase(T *At) {
    __builtin_memmove(At, At + 1, (end() - At - 1) * sizeof(T));
    --Size;
  }
  /// New elements are uninitialised.
  void resize(size_t NewSize) {
    reserve(NewSize);
    Size = NewSize;
  }
  void reserve(size_t Room) {
    if (Room > Capacity) {
      Capacity = max(Room, 2 * Capacity);
      Elements = static_cast<T *>(
          enlarge(Elements, Size * sizeof(T), Capacity * sizeof(T)));
    }
  }

private:
  T *Elements = nullptr;
  size_t Size = 0;
  size_t Capacity = 0;
};

} // namespace mpi2gpu::core

#endif
