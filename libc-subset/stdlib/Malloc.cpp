#include "files/Files.h"
#include "platform/Heap.h"
#include "platform/Report.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

[[gnu::noinline, gnu::cold]] static void reportNoRoom(size_t Size) {
  static bool HasWarned;
  if (!HasWarned)
    platform::warn("cannot allocate %zu bytes: the heap that all ranks share "
                   "has no room. rv1run's --heap-size sets its size",
                   Size);
  HasWarned = true;
  errno = ENOMEM;
}

static void *checked(void *Block, size_t Size) {
  if (!Block)
    reportNoRoom(Size);
  return Block;
}

/// A product that overflows gives a size that no heap has.
static size_t product(size_t Count, size_t Size) {
  size_t Total;
  return __builtin_mul_overflow(Count, Size, &Total) ? SIZE_MAX : Total;
}

static void *allocateAligned(size_t Alignment, size_t Size) {
  if (Alignment > SIZE_MAX / 2 + 1)
    return failNull(EINVAL);
  size_t PowerOfTwo = platform::HeapAlignment;
  while (PowerOfTwo < Alignment)
    PowerOfTwo *= 2;
  return checked(platform::allocate(Size, PowerOfTwo), Size);
}

void *malloc(size_t Size) { return checked(platform::allocate(Size), Size); }
void free(void *Block) { platform::release(Block); }

void *calloc(size_t Count, size_t Size) {
  size_t Total = product(Count, Size);
  void *Block = checked(platform::allocate(Total), Total);
  return Block ? __builtin_memset(Block, 0, Total) : nullptr;
}

void *realloc(void *Block, size_t Size) {
  if (!Block || Size)
    return checked(platform::reallocate(Block, Size), Size);
  platform::release(Block);
  return nullptr;
}

void *reallocarray(void *Block, size_t Count, size_t Size) {
  return realloc(Block, product(Count, Size));
}

void *aligned_alloc(size_t Alignment, size_t Size) {
  return allocateAligned(Alignment, Size);
}
void *memalign(size_t Alignment, size_t Size) {
  return allocateAligned(Alignment, Size);
}
void *valloc(size_t Size) { return allocateAligned(PageSize, Size); }

int posix_memalign(void **Result, size_t Alignment, size_t Size) {
  if (Alignment < sizeof(void *) || (Alignment & (Alignment - 1)))
    return EINVAL;
  void *Block = allocateAligned(Alignment, Size);
  if (!Block)
    return ENOMEM;
  *Result = Block;
  return 0;
}

size_t malloc_usable_size(void *Block) {
  return Block ? platform::usableSize(Block) : 0;
}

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
  size_t Whole = product(pagesFor(Size), PageSize);
  auto *Added = static_cast<Mapping *>(malloc(sizeof(Mapping)));
  void *Start = Added ? allocateAligned(PageSize, Whole) : nullptr;
  if (!Start || (memset(Start, 0, Whole),
                 IsFile && readFrom(Descriptor, Start, Whole, Offset) < 0)) {
    platform::release(Start);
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
    platform::release(Start);
    free(Each);
    return 0;
  }
  return Size ? unsupported("munmap of anything but a whole mapping")
              : fail(EINVAL);
}
