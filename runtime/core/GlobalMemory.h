// Access to another rank's memory, which asks nothing of that rank. Every
// one-sided interface is built on this and on Region.h.
//
// An operation is done with the caller's own buffers when it returns. It is
// ordered with the caller's other operations only by `complete` or a signal,
// except that atomic operations on one element take effect in order.

#ifndef MPI2GPU_CORE_GLOBALMEMORY_H
#define MPI2GPU_CORE_GLOBALMEMORY_H

#include "core/Arithmetic.h"
#include "core/Progress.h"

namespace mpi2gpu::core {

inline void put(const Buffer &Remote, const Buffer &Local) {
  copy(Remote, Local);
}

inline void get(const Buffer &Local, const Buffer &Remote) {
  copy(Local, Remote);
}

/// All that this rank has done takes effect before anything that it does next.
inline void complete() { platform::fence(platform::Sequential); }

/// A count that any rank may raise and one rank awaits. All zero bytes are 0.
class Signal {
public:
  /// What this rank did before is visible to `Owner` once that sees the count.
  void raise(int Owner) {
    Count.fetchAdd(1, Release);
    platform::wake(Owner);
  }
  /// The count wraps round.
  bool hasReached(uint32_t Wanted) const {
    return int32_t(Count.load(Acquire) - Wanted) >= 0;
  }

private:
  Atomic<uint32_t> Count;
};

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

/// `Target[I] = Operands[I] Op Target[I]`, atomically for each of `Count`
/// elements, at any alignment. `Former` gets the values replaced, unless it is
/// empty. The bytes around an element may be in any other use.
void accumulate(const Update &How, char *Target, size_t Count,
                const Buffer &Operands, const Buffer &Former);

/// The same of one element, faster. `Operand` is null for `Keep`.
void fetchAndUpdate(const Update &How, char *Target, const void *Operand,
                    void *Former);

/// On an integer of 1, 2, 4 or 8 bytes, and atomic against `accumulate`.
void compareAndSwap(char *Target, size_t Size, const void *Expected,
                    const void *Desired, void *Former);

} // namespace mpi2gpu::core

#endif
