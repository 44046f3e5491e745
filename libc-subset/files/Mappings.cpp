// mmap, for the programs that use it to allocate or to read a file.

#include "files/Files.h"
#include "platform/Platform.h"

#include <stdlib.h>
#include <sys/mman.h>

using namespace mpi2gpu::libc;

namespace {

struct Mapping {
  void *Start;
  size_t Pages;
  Mapping *Next;
};

Mapping *Mappings;

} // namespace

static size_t pagesFor(size_t Size) { return (Size - 1) / PageSize + 1; }

/// A file is copied, which is right unless the mapping and the file are to
/// follow each other's changes.
void *mmap(void *, size_t Size, int Protection, int Flags, int Descriptor,
           off_t Offset) {
  bool IsFile = !(Flags & MAP_ANONYMOUS);
  if (Flags & MAP_FIXED ||
      (IsFile && Flags & MAP_SHARED && Protection & PROT_WRITE)) {
    unsupported("mmap at a fixed address, or to write to a file,");
    return MAP_FAILED;
  }
  if (!Size || Offset < 0 || Offset % PageSize) {
    errno = EINVAL;
    return MAP_FAILED;
  }
  size_t Whole = smaller(pagesFor(Size), SIZE_MAX / PageSize) * PageSize;
  auto *Added = static_cast<Mapping *>(malloc(sizeof(Mapping)));
  void *Start = Added ? aligned_alloc(PageSize, Whole) : nullptr;
  if (Start)
    mpi2gpu::platform::clear(Start, Whole);
  if (!Start || (IsFile && readFrom(Descriptor, Start, Whole, Offset) < 0)) {
    free(Start);
    free(Added);
    return MAP_FAILED;
  }
  *Added = {Start, pagesFor(Size), Mappings};
  Mappings = Added;
  return Start;
}

int munmap(void *Start, size_t Size) {
  for (Mapping **Link = &Mappings; Mapping *Each = *Link; Link = &Each->Next) {
    if (Each->Start != Start || Each->Pages != pagesFor(Size))
      continue;
    *Link = Each->Next;
    free(Start);
    free(Each);
    return 0;
  }
  return Size ? unsupported("munmap of anything but a whole mapping")
              : fail(EINVAL);
}

/// Takes only advice that changes no content, and so may be ignored.
int madvise(void *, size_t, int Advice) {
  bool IsHint = (Advice >= MADV_NORMAL && Advice <= MADV_WILLNEED) ||
                Advice == MADV_HUGEPAGE || Advice == MADV_NOHUGEPAGE;
  return IsHint ? 0 : fail(EINVAL);
}

int posix_madvise(void *, size_t, int Advice) {
  return Advice >= POSIX_MADV_NORMAL && Advice <= POSIX_MADV_DONTNEED ? 0
                                                                      : EINVAL;
}
