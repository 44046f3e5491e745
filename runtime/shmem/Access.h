// Put, get, atomics and waits. Each is done with the caller's buffers when it
// returns, so the nonblocking forms are the blocking ones.

#ifndef MPI2GPU_SHMEM_ACCESS_H
#define MPI2GPU_SHMEM_ACCESS_H

#include "core/WatchedMemory.h"
#include "shmem/SymmetricMemory.h"

namespace mpi2gpu::shmem {

using core::WordUpdate;

/// Ends the job if the product overflows.
size_t bytesOf(size_t Count, size_t Size);

void put(void *Target, const void *Source, size_t Count, size_t Size, int Rank);
void get(void *Target, const void *Source, size_t Count, size_t Size, int Rank);

template <typename T> T getOne(const T *Source, int Rank) {
  T Value;
  get(&Value, Source, 1, sizeof Value, Rank);
  return Value;
}

/// `Count` elements of `Size` bytes. The strides are in elements.
struct Arrays {
  void *Target;
  const void *Source;
  ptrdiff_t TargetStride;
  ptrdiff_t SourceStride;
  size_t Count;
  size_t Size;

  size_t bytes() const { return bytesOf(Count, Size); }
};

void putStrided(const Arrays &Data, int Rank);
void getStrided(const Arrays &Data, int Rank);

/// What goes to one device arrives in order, so only near memory needs this.
inline void fence() { platform::fence(core::AcquireRelease); }
void quiet();

uint64_t fetchAndUpdateWord(WordUpdate::Operation Op, size_t Size,
                            const void *Target, uint64_t Operand,
                            uint64_t Expected, int Rank);
void updateWord(WordUpdate::Operation Op, size_t Size, void *Target,
                uint64_t Operand, int Rank);

template <typename T>
using Bits =
    decltype(__builtin_choose_expr(sizeof(T) == 4, uint32_t{}, uint64_t{}));

template <typename T>
T fetchAndUpdate(WordUpdate::Operation Op, const T *Target, T Operand, int Rank,
                 T Expected = 0) {
  const Bits<T> Former = fetchAndUpdateWord(
      Op, sizeof(T), Target, __builtin_bit_cast(Bits<T>, Operand),
      __builtin_bit_cast(Bits<T>, Expected), Rank);
  return __builtin_bit_cast(T, Former);
}

template <typename T>
void update(WordUpdate::Operation Op, T *Target, T Operand, int Rank) {
  updateWord(Op, sizeof(T), Target, __builtin_bit_cast(Bits<T>, Operand), Rank);
}

/// That an integer of this rank compares so with a value.
class Condition {
public:
  template <typename T>
  Condition(volatile T *Variable, int Comparison, T Value)
      : Variable(Variable), Value(Value), Comparison(Comparison),
        Size(sizeof(T)), IsSigned(T(-1) < 0) {}

  void await() const;
  bool test() const;

private:
  void check() const;
  bool holds() const;

  const volatile void *Variable;
  uint64_t Value;
  int Comparison;
  uint8_t Size;
  bool IsSigned;
};

} // namespace mpi2gpu::shmem

#endif
