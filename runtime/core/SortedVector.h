// A small map that is searched more often than changed.

#ifndef MPI2GPU_CORE_SORTEDVECTOR_H
#define MPI2GPU_CORE_SORTEDVECTOR_H

#include "core/Memory.h"

namespace mpi2gpu::core {

/// Keeps its elements in the order of their `key()`.
template <typename T> class SortedVector : Vector<T> {
  using Base = Vector<T>;
  using Key = decltype(T().key());

public:
  using Base::begin, Base::end, Base::empty, Base::size, Base::operator[];
  using Base::erase;

  size_t countBelow(Key Wanted) const {
    size_t Low = 0;
    for (size_t High = size(); Low < High;) {
      const size_t Middle = (Low + High) / 2;
      if (begin()[Middle].key() < Wanted)
        Low = Middle + 1;
      else
        High = Middle;
    }
    return Low;
  }

  /// The first with this key, or null.
  T *find(Key Wanted) const {
    T *Found = begin() + countBelow(Wanted);
    return Found != end() && Found->key() == Wanted ? Found : nullptr;
  }

  /// `Place` must keep the order.
  void insert(size_t Place, T Element) {
    Base::resize(size() + 1);
    T *At = begin() + Place;
    __builtin_memmove(At + 1, At, (end() - At - 1) * sizeof(T));
    *At = Element;
  }
  void insert(T Element) { insert(countBelow(Element.key()), Element); }

  void clear() { Base::resize(0); }
};

} // namespace mpi2gpu::core

#endif
