// Atomic operations on the memory of this device. Ranks of other devices have a
// courier call the same functions, so one mechanism serves every caller.

#ifndef MPI2GPU_CORE_ATOMICUPDATE_H
#define MPI2GPU_CORE_ATOMICUPDATE_H

#include "core/Arithmetic.h"
#include "core/Progress.h"

namespace mpi2gpu::core {

/// What an atomic operation does to each element.
struct Update {
  /// Any but `Custom`.
  Operator Op;
  Element Numbers;
  /// Dense or a record.
  const Layout *Type;
  /// The elements of the whole operation, which may come in several arrays.
  size_t Total;
};

/// Programs keep structures in arrays of bytes. So up to this size, a `Replace`
/// or a `Keep` is atomic as a whole against another at the same address.
constexpr size_t LongestRecord = 256;

/// What is done to one aligned integer of 4 or 8 bytes.
struct WordUpdate {
  enum Operation : uint8_t { Load, Swap, CompareAndSwap, Add, And, Or, Xor };

  Operation Op;
  uint8_t Size;
  /// Whether the word has been through `reserveForWords`.
  bool IsReserved;
  uint64_t Operand;
  uint64_t Expected;
};

/// Returns the former value. It is atomic against all that follows here.
uint64_t updateWordNear(const WordUpdate &How, char *Target);

/// From now on the aligned numbers in this memory are updated word by word,
/// even in arrays, so that no update of one of them waits for a lock.
void reserveForWords(const char *Memory, size_t Size);

enum class Mechanism : uint8_t { Native, CompareAndSwap, Lock };
/// How a single aligned number is updated.
Mechanism mechanismFor(Operator Op, Number Type);

/// A copy that moves an aligned number of up to 8 bytes in one access, so that
/// either end may be polled meanwhile.
void copyAtOnce(void *To, const void *From, size_t Size);

template <typename T> T loadAtOnce(const volatile T *At) { return *At; }

// GlobalMemory.h describes these.
void accumulateNear(const Update &How, char *Target, size_t Count,
                    const Buffer &Operands, const Buffer &Former);
void fetchAndUpdateNear(const Update &How, char *Target, const void *Operand,
                        void *Former);
void compareAndSwapNear(char *Target, size_t Size, const void *Expected,
                        const void *Desired, void *Former);

} // namespace mpi2gpu::core

#endif
