// Element-wise arithmetic on arrays, which may be another rank's.

#ifndef MPI2GPU_CORE_ARITHMETIC_H
#define MPI2GPU_CORE_ARITHMETIC_H

#include "core/Buffer.h"

namespace mpi2gpu::core {

enum class Operator : uint8_t {
  Sum,
  Product,
  Min,
  Max,
  BitAnd,
  BitOr,
  BitXor,
  LogicalAnd,
  LogicalOr,
  LogicalXor,
  MinLocation,
  MaxLocation,
  Replace,
  Keep,
  Custom,
};

struct Number {
  enum Form : uint8_t { None, Signed, Unsigned, Real };

  Form Kind;
  uint8_t Size;

  bool operator==(const Number &) const = default;
};

/// What an operator works on: a number, or a C struct of two. The two are a
/// complex number to `Sum` and `Product`, and otherwise a value and a location.
struct Element {
  Number First;
  Number Second;
};

inline size_t widthOf(Element Type) {
  return max(Type.First.Size, Type.Second.Size);
}

/// `InOut[I] = In[I] Op InOut[I]`, for the operators up to `MaxLocation`.
void combine(Operator Op, Element Type, const void *In, void *InOut,
             size_t Count);

/// One thread's part of `combine`, for an errand (platform/Errand.h).
void combineShare(Operator Op, Element Type, const void *In, void *InOut,
                  size_t Count, uint32_t Thread, uint32_t Threads);

/// An operator bound to the type of the arrays that it will be given.
struct Reduction {
  const Layout *Type;
  Operator Op;
  Element Basic;
  /// Null if the arrays are plain arrays of `Basic`.
  void (*Apply)(const Reduction &Self, const void *In, void *InOut,
                size_t Count);
  /// For `Apply`.
  void (*Function)();

  void operator()(const void *In, void *InOut, size_t Count) const {
    if (Apply)
      Apply(*this, In, InOut, Count);
    else
      combine(Op, Basic, In, InOut, Count);
  }
};

} // namespace mpi2gpu::core

#endif
