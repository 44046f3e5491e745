// Atomic operations on 32- and 64-bit words of the GPU. They are inline PTX
// because Clang drops the scope of its builtins, and LLVM the order of some.

#ifndef MPI2GPU_PLATFORM_GPU_ATOMICS_H
#define MPI2GPU_PLATFORM_GPU_ATOMICS_H

#include "platform/Order.h"

#include <stddef.h>

namespace mpi2gpu::platform::target {

/// The text of an instruction, put together at compile time.
class Text {
public:
  constexpr Text(const char *Start) { append(Start); }
  constexpr Text operator+(const char *More) const {
    Text Longer = *this;
    Longer.append(More);
    return Longer;
  }
  constexpr const char *data() const { return Characters; }
  constexpr size_t size() const { return Size; }

private:
  constexpr void append(const char *More) {
    while (*More)
      Characters[Size++] = *More++;
  }

  char Characters[64] = {};
  size_t Size = 0;
};

template <Scope S, int O> constexpr Text opcode(const char *Name) {
  return Text(Name) +
         (O == __ATOMIC_RELAXED   ? ".relaxed"
          : O == __ATOMIC_ACQUIRE ? ".acquire"
          : O == __ATOMIC_RELEASE ? ".release"
          : O == __ATOMIC_ACQ_REL ? ".acq_rel"
                                  : ".sc") +
         (S == Scope::Device ? ".gpu" : ".sys");
}

template <typename Word>
constexpr Text Register = sizeof(Word) == 4 ? "r" : "l";
template <typename Word>
constexpr Text Output = sizeof(Word) == 4 ? "=r" : "=l";
template <typename Word>
constexpr const char *Bits = sizeof(Word) == 4 ? "32" : "64";

template <Scope S, int O, typename Word> Word load(const Word *At) {
  Word Value;
  asm volatile((opcode<S, O>("ld") + ".b" + Bits<Word> + " %0, [%1];")
               : (Output<Word>)(Value)
               : "l"(At)
               : "memory");
  return Value;
}

template <Scope S, int O, typename Word> void store(Word *At, Word Value) {
  asm volatile((opcode<S, O>("st") + ".b" + Bits<Word> + " [%0], %1;")
               :
               : "l"(At), (Register<Word>)(Value)
               : "memory");
}

#define MPI2GPU_READ_MODIFY_WRITE(Name, Operation)                             \
  template <Scope S, int O, typename Word> Word Name(Word *At, Word Value) {   \
    Word Old;                                                                  \
    asm volatile(                                                              \
        (opcode<S, O>("atom") + (Operation) + Bits<Word> + " %0, [%1], %2;")   \
        : (Output<Word>)(Old)                                                  \
        : "l"(At), (Register<Word>)(Value)                                     \
        : "memory");                                                           \
    return Old;                                                                \
  }
MPI2GPU_READ_MODIFY_WRITE(exchange, ".exch.b")
MPI2GPU_READ_MODIFY_WRITE(fetchAdd, ".add.u")
MPI2GPU_READ_MODIFY_WRITE(fetchAnd, ".and.b")
MPI2GPU_READ_MODIFY_WRITE(fetchOr, ".or.b")
MPI2GPU_READ_MODIFY_WRITE(fetchXor, ".xor.b")
#undef MPI2GPU_READ_MODIFY_WRITE

template <Scope S, int O, typename Word>
Word compareAndSwap(Word *At, Word Expected, Word Desired) {
  Word Old;
  asm volatile(
      (opcode<S, O>("atom") + ".cas.b" + Bits<Word> + " %0, [%1], %2, %3;")
      : (Output<Word>)(Old)
      : "l"(At), (Register<Word>)(Expected), (Register<Word>)(Desired)
      : "memory");
  return Old;
}

template <Scope S> double fetchAddReal(double *At, double Value) {
  double Old;
  asm volatile((opcode<S, __ATOMIC_RELAXED>("atom") + ".add.f64 %0, [%1], %2;")
               : "=d"(Old)
               : "l"(At), "d"(Value)
               : "memory");
  return Old;
}

template <Scope S, int O> void fence() {
  // PTX 7 has no fence that only acquires or only releases.
  constexpr int Strength = O == __ATOMIC_SEQ_CST ? O : __ATOMIC_ACQ_REL;
  asm volatile((opcode<S, Strength>("fence") + ";") : : : "memory");
}

} // namespace mpi2gpu::platform::target

#endif
