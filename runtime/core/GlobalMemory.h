// Access to another rank's memory, which asks nothing of that rank. Every
// one-sided interface is built on this and on Region.h. The memory is named by
// its owner's number in the job and its address on the owner's device.
//
// An operation is done with the caller's own buffers when it returns, or when
// its `far::Batch` ends. It is ordered with the caller's other operations only
// by `complete` or a signal, except that atomic operations on one element take
// effect in order.

#ifndef MPI2GPU_CORE_GLOBALMEMORY_H
#define MPI2GPU_CORE_GLOBALMEMORY_H

#include "core/AtomicUpdate.h"
#include "core/far/Requests.h"

namespace mpi2gpu::core {

/// Lets the ranks of other devices use this one's memory. Some rank here must
/// call it, and then meet them, before they do.
void openGlobalMemory();

/// Both copy as many bytes as both buffers have. `Remote` must be dense, unless
/// its owner is near.
void put(int Owner, const Buffer &Remote, const Buffer &Local);
void get(const Buffer &Local, int Owner, const Buffer &Remote);

/// All that this rank has done takes effect before anything that it does next.
inline void complete() {
  far::confirm();
  platform::fence(platform::Sequential);
}

/// A count that any rank may raise and one rank awaits. All zero bytes are 0.
class Signal {
public:
  /// What this rank did before to the memory of the owner's device is visible
  /// to `Owner` once that sees the count.
  static void raise(int Owner, Signal *At);
  /// The count wraps round.
  bool hasReached(uint32_t Wanted) const {
    return int32_t(Count.load(Acquire) - Wanted) >= 0;
  }

private:
  Atomic<uint32_t> Count;
};

/// `Target[I] = Operands[I] Op Target[I]`, atomically for each of `Count`
/// elements, at any alignment. `Former` gets the values replaced, unless it is
/// empty. The bytes around an element may be in any other use.
void accumulate(const Update &How, int Owner, char *Target, size_t Count,
                const Buffer &Operands, const Buffer &Former);

/// The same of one element, faster. `Operand` is null for `Keep`.
void fetchAndUpdate(const Update &How, int Owner, char *Target,
                    const void *Operand, void *Former);

/// The same of an integer. Returns its former value.
int64_t updateInteger(Operator Op, int Owner, int64_t *Target, int64_t Operand);

/// On an integer of 1, 2, 4 or 8 bytes, and atomic against `accumulate`.
void compareAndSwap(int Owner, char *Target, size_t Size, const void *Expected,
                    const void *Desired, void *Former);

} // namespace mpi2gpu::core

#endif
