// Work on much memory, which a rank hands to the copiers: warps of a GPU that
// are set aside for it. One GPU thread moves well under 1 GB/s.
//
//   struct Scale : Errand { double *Values; size_t Count; };
//   Scale Work{{.Share = scaleShare, .Bytes = Count * 8}, Values, Count};
//   delegate(Work);
//   ...                      // the rank may compute
//   await(Work);
//
// What the rank did before `delegate` happens before the shares. Those happen
// before `Then`, and before the errand is seen to be done.

#ifndef MPI2GPU_PLATFORM_ERRAND_H
#define MPI2GPU_PLATFORM_ERRAND_H

#include "platform/Company.h"

namespace mpi2gpu::platform {

/// Copiers have no globals and no rank stack, and never wait. So the functions
/// of an errand may not let a local variable escape, nor call what may itself
/// delegate and wait, such as `copy` or `memcpy`.
struct Errand {
  /// Called once for each `Thread` below `Threads`, in any order. Consecutive
  /// threads should access consecutive words.
  void (*Share)(Errand &Self, uint32_t Thread, uint32_t Threads);
  /// May be null. One thread calls it after all shares, and nothing touches the
  /// errand afterwards. It may delegate this errand or others.
  void (*Then)(Errand &Self);
  /// About how much the shares write, which decides how many there are.
  size_t Bytes;

  /// The rest is the copiers'.
  Errand *Next;
  uint32_t FirstCopier;
  uint32_t Warps;
  Atomic<uint32_t> WarpsClaimed;
  Atomic<uint32_t> CopiersBusy;
};

/// Never on the CPU, nor on a GPU that is full of ranks.
inline bool hasCopyBlocks() { return target::hasCopyBlocks(); }

/// Whether the copiers would be done with so much sooner than the caller.
inline bool isWorthDelegating(size_t Bytes) {
  return target::isWorthDelegating(Bytes);
}

/// Needs `hasCopyBlocks()`. A rank waits if the queue is full, and `Then` does
/// not.
void delegate(Errand &Work);

/// For an errand without `Then`.
inline bool isDone(const Errand &Work) {
  return Work.CopiersBusy.load(Acquire) == 0;
}
inline void await(const Errand &Work) {
  waitUntil([&] { return isDone(Work); });
}

/// Both of those, after which ranks that came in step go on in step.
inline void delegateTogether(Errand &Work) {
  const Company With = Company::now();
  delegate(Work);
  await(Work);
  With.rejoin();
}

/// One thread's part of a copy between buffers that do not overlap.
void copyShare(void *To, const void *From, size_t Size, uint32_t Thread,
               uint32_t Threads);

/// `Count` blocks of `Size` bytes, equally spaced on either side.
struct StridedCopy {
  char *To;
  const char *From;
  ptrdiff_t ToStride;
  ptrdiff_t FromStride;
  size_t Size;
  size_t Count;
};

/// Has the copiers do it, and waits. Needs `hasCopyBlocks()`.
void delegateAndAwait(const StridedCopy &Blocks);

} // namespace mpi2gpu::platform

#endif
