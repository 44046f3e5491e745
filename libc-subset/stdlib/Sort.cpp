// qsort is a merge sort that halves its array as glibc's does. So equal
// elements keep their order, on which results often depend without anyone
// knowing, and even an inconsistent comparison gives the same outcome.

#include "platform/Heap.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu;

namespace {

template <typename Comparison> class Sorter {
public:
  Sorter(void *Base, size_t Size, Comparison Compare)
      : Base(static_cast<char *>(Base)), Size(Size), Compare(Compare) {}

  [[gnu::noinline]] void sort(size_t Count) {
    if (Count < 2 || Size == 0)
      return;
    Scratch = static_cast<char *>(platform::allocate(Count * Size));
    if (!Scratch)
      return sortInPlace(Count);
    Alignment = reinterpret_cast<uintptr_t>(Base) | Size;
    mergeSort(Count);
    platform::release(Scratch);
  }

private:
  char *at(size_t Index) const { return Base + Index * Size; }

  template <typename Word> void copyAs(char *To, const char *From) const {
    *reinterpret_cast<Word *>(To) = *reinterpret_cast<const Word *>(From);
  }

  void copyElement(char *To, const char *From) const {
    if (Size == 8 && Alignment % 8 == 0)
      copyAs<uint64_t>(To, From);
    else if (Size == 4 && Alignment % 4 == 0)
      copyAs<uint32_t>(To, From);
    else
      memcpy(To, From, Size);
  }

  void merge(size_t First, size_t Count) {
    char *Start = at(First);
    const char *Left = Start, *Right = at(First + Count / 2);
    const char *LeftEnd = Right, *RightEnd = at(First + Count);
    char *Out = Scratch;
    for (; Left != LeftEnd && Right != RightEnd; Out += Size) {
      bool TakesLeft = Compare(Left, Right) <= 0;
      copyElement(Out, TakesLeft ? Left : Right);
      Left += TakesLeft ? Size : 0;
      Right += TakesLeft ? 0 : Size;
    }
    // What remains on the right is in its place.
    if (Left != LeftEnd)
      memmove(Start + (Out - Scratch), Left, LeftEnd - Left);
    memcpy(Start, Scratch, Out - Scratch);
  }

  /// Recursion is costly on a GPU. Two bits for each level are all the stack
  /// that is needed: whether the range above was odd, and which half this is.
  void mergeSort(size_t Total) {
    uint64_t WasOdd = 0, IsRightHalf = 0;
    size_t First = 0, Count = Total;
    for (;;) {
      for (; Count > 1; Count /= 2) {
        WasOdd = WasOdd << 1 | (Count & 1);
        IsRightHalf <<= 1;
      }
      for (; IsRightHalf & 1; IsRightHalf >>= 1, WasOdd >>= 1) {
        Count = 2 * Count - (WasOdd & 1);
        First -= Count / 2;
        merge(First, Count);
      }
      if (Count == Total)
        return;
      First += Count;
      Count += WasOdd & 1;
      IsRightHalf |= 1;
    }
  }

  [[gnu::noinline, clang::minsize]] void swap(size_t A, size_t B) {
    for (size_t Byte = 0; Byte < Size; ++Byte) {
      char Saved = at(A)[Byte];
      at(A)[Byte] = at(B)[Byte];
      at(B)[Byte] = Saved;
    }
  }

  /// Heapsort, for when the heap has no room for a copy.
  [[gnu::cold, clang::minsize]] void sortInPlace(size_t Count) {
    for (size_t Unordered = Count / 2; Count > 1;) {
      if (Unordered)
        --Unordered;
      else
        swap(0, --Count);
      for (size_t Parent = Unordered, Child; (Child = 2 * Parent + 1) < Count;
           Parent = Child) {
        Child += Child + 1 < Count && Compare(at(Child + 1), at(Child)) > 0;
        if (Compare(at(Child), at(Parent)) <= 0)
          break;
        swap(Parent, Child);
      }
    }
  }

  char *Base;
  size_t Size;
  Comparison Compare;
  char *Scratch = nullptr;
  uintptr_t Alignment = 0;
};

} // namespace

void qsort(void *Base, size_t Count, size_t Size,
           int (*Compare)(const void *, const void *)) {
  Sorter(Base, Size, Compare).sort(Count);
}

void qsort_r(void *Base, size_t Count, size_t Size,
             int (*Compare)(const void *, const void *, void *),
             void *Context) {
  Sorter(Base, Size, [=](const void *A, const void *B) {
    return Compare(A, B, Context);
  }).sort(Count);
}

void *bsearch(const void *Key, const void *Base, size_t Count, size_t Size,
              int (*Compare)(const void *, const void *)) {
  for (size_t Low = 0, High = Count; Low < High;) {
    size_t Middle = Low + (High - Low) / 2;
    const char *Element = static_cast<const char *>(Base) + Middle * Size;
    int Order = Compare(Key, Element);
    if (Order == 0)
      return const_cast<char *>(Element);
    if (Order < 0)
      High = Middle;
    else
      Low = Middle + 1;
  }
  return nullptr;
}
