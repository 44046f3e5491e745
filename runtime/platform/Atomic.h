// Words that several ranks access at once.

#ifndef MPI2GPU_PLATFORM_ATOMIC_H
#define MPI2GPU_PLATFORM_ATOMIC_H

#ifdef __NVPTX__
#include "platform/gpu/Atomics.h"
#else
#include "platform/cpu/Atomics.h"
#endif

#include <stdint.h>

namespace mpi2gpu::platform {

/// An integer, enumerator or pointer of 4 or 8 bytes: the widths that a GPU has
/// atomics for. All zero bytes are a valid value.
///
///   Head.store(Node, Release);
template <typename T, Scope S = Scope::Device> class Atomic {
  static_assert(sizeof(T) == 4 || sizeof(T) == 8);
  using Word =
      decltype(__builtin_choose_expr(sizeof(T) == 4, uint32_t{}, uint64_t{}));

public:
  /// Views aligned memory as an atomic.
  static Atomic &at(T *Address) { return *reinterpret_cast<Atomic *>(Address); }

  template <int O> T load(Order<O>) const {
    return value(target::load<S, O>(&Bits));
  }
  template <int O> void store(T Value, Order<O>) {
    target::store<S, O>(&Bits, word(Value));
  }
  template <int O> T exchange(T Value, Order<O>) {
    return value(target::exchange<S, O>(&Bits, word(Value)));
  }
  template <int O> T fetchAdd(T Value, Order<O>) {
    return value(target::fetchAdd<S, O>(&Bits, word(Value)));
  }
  template <int O> T fetchSub(T Value, Order<O>) {
    return value(target::fetchAdd<S, O>(&Bits, Word(0 - word(Value))));
  }
  template <int O> T fetchAnd(T Value, Order<O>) {
    return value(target::fetchAnd<S, O>(&Bits, word(Value)));
  }
  template <int O> T fetchOr(T Value, Order<O>) {
    return value(target::fetchOr<S, O>(&Bits, word(Value)));
  }
  template <int O> T fetchXor(T Value, Order<O>) {
    return value(target::fetchXor<S, O>(&Bits, word(Value)));
  }
  /// Never fails spuriously. On failure `Expected` gets the value found.
  template <int O> bool compareExchange(T &Expected, T Desired, Order<O>) {
    Word Wanted = word(Expected);
    Word Found = target::compareAndSwap<S, O>(&Bits, Wanted, word(Desired));
    Expected = value(Found);
    return Found == Wanted;
  }

private:
  static Word word(T Value) { return __builtin_bit_cast(Word, Value); }
  static T value(Word Raw) { return __builtin_bit_cast(T, Raw); }

  Word Bits;
};

/// Adds atomically, in relaxed order, and returns the former value.
template <Scope S = Scope::Device>
double fetchAddReal(double *At, double Value) {
  return target::fetchAddReal<S>(At, Value);
}

template <Scope S = Scope::Device, int O> void fence(Order<O>) {
  target::fence<S, O>();
}

} // namespace mpi2gpu::platform

#endif
