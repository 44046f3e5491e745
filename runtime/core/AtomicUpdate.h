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

// GlobalMemory.h describes these.
void accumulateNear(const Update &How, char *Target, size_t Count,
                    const Buffer &Operands, const Buffer &Former);
void fetchAndUpdateNear(const Update &How, char *Target, const void *Operand,
                        void *Former);
void compareAndSwapNear(char *Target, size_t Size, const void *Expected,
                        const void *Desired, void *Former);

} // namespace mpi2gpu::core

#endif
