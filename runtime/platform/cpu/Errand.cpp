// The CPU has no copiers, so a rank runs its own errands.

#include "platform/Errand.h"

namespace mpi2gpu::platform {

void delegate(Errand &Work) {
  Work.Share(Work, 0, 1);
  Work.CopiersBusy.store(0, Release);
  if (Work.Then)
    Work.Then(Work);
}

void copyShare(void *To, const void *From, size_t Size, uint32_t Thread,
               uint32_t) {
  if (Thread == 0)
    copy(To, From, Size);
}

void delegateAndAwait(const StridedCopy &Blocks) {
  for (ptrdiff_t Index = 0; Index != ptrdiff_t(Blocks.Count); ++Index)
    copy(Blocks.To + Index * Blocks.ToStride,
         Blocks.From + Index * Blocks.FromStride, Blocks.Size);
}

} // namespace mpi2gpu::platform
