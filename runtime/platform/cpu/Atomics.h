// Atomic operations on 32- and 64-bit words of the CPU, where every scope is
// the whole machine.

#ifndef MPI2GPU_PLATFORM_CPU_ATOMICS_H
#define MPI2GPU_PLATFORM_CPU_ATOMICS_H

#include "platform/Order.h"

namespace mpi2gpu::platform::target {

template <Scope, int O, typename Word> Word load(const Word *At) {
  return __atomic_load_n(At, O);
}

template <Scope, int O, typename Word> void store(Word *At, Word Value) {
  __atomic_store_n(At, Value, O);
}

template <Scope, int O, typename Word> Word exchange(Word *At, Word Value) {
  return __atomic_exchange_n(At, Value, O);
}

template <Scope, int O, typename Word> Word fetchAdd(Word *At, Word Value) {
  return __atomic_fetch_add(At, Value, O);
}

template <Scope, int O, typename Word> Word fetchAnd(Word *At, Word Value) {
  return __atomic_fetch_and(At, Value, O);
}

template <Scope, int O, typename Word> Word fetchOr(Word *At, Word Value) {
  return __atomic_fetch_or(At, Value, O);
}

template <Scope, int O, typename Word> Word fetchXor(Word *At, Word Value) {
  return __atomic_fetch_xor(At, Value, O);
}

template <Scope, int O, typename Word>
Word compareAndSwap(Word *At, Word Expected, Word Desired) {
  constexpr bool Acquires = O == __ATOMIC_ACQUIRE || O == __ATOMIC_ACQ_REL;
  __atomic_compare_exchange_n(At, &Expected, Desired, /*weak=*/false, O,
                              Acquires ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED);
  return Expected;
}

template <Scope> double fetchAddReal(double *At, double Value) {
  return __atomic_fetch_add(At, Value, __ATOMIC_RELAXED);
}

template <Scope, int O> void fence() { __atomic_thread_fence(O); }

} // namespace mpi2gpu::platform::target

#endif
