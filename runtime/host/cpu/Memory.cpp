#include "host/cpu/Memory.h"

#include "abi/CpuDevice.h"
#include "host/Arithmetic.h"
#include "host/LargestBlock.h"
#include "host/Text.h"

#include <algorithm>
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <unistd.h>

namespace mpi2gpu::host {

static const uint64_t Page = sysconf(_SC_PAGESIZE);
static constexpr int MadviseGuardInstall = 102;

static uint64_t installedMemory() {
  struct sysinfo System = {};
  sysinfo(&System);
  return (System.totalram + System.totalswap) * System.mem_unit;
}

Reservation::~Reservation() {
  if (!Pages.empty())
    munmap(Pages.data(), Pages.size());
}

bool Reservation::reserve(uint64_t Bytes) {
  void *Start = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Start != MAP_FAILED)
    Pages = {static_cast<char *>(Start), Bytes};
  return Start != MAP_FAILED;
}

/// Refuses so many ranks that merely starting them would exhaust memory.
static void checkRanksFit(uint32_t Ranks) {
  // A page of stack, and about as much in globals and page tables.
  uint64_t Most = installedMemory() / (2 * Page);
  if (Ranks > Most)
    throw LaunchError(Ranks, " ranks do not fit: this machine's ",
                      Size{installedMemory()}, " of memory hold at most ", Most,
                      "; run fewer");
}

std::string warnOfCommonBlocks(uint32_t Ranks, uint64_t Stride) {
  if (!*largestBlock() || totalFor(Ranks, Stride) <= installedMemory())
    return "";
  return concat("warning: ", Ranks, " copies of the program's ", Size{Stride},
                " of globals exceed this machine's ", Size{installedMemory()},
                " of memory; if the job is killed, run fewer ranks",
                largestBlock());
}

static char *reserveGlobals(Reservation &Pages, uint32_t Ranks,
                            uint32_t Couriers, uint64_t Stride,
                            uint64_t Alignment) {
  checkRanksFit(Ranks);
  if (!Pages.reserve(totalFor(Ranks + Couriers, Stride) + Alignment))
    throw LaunchError("there is no room for ", Ranks,
                      " copies of the program's ", Size{Stride},
                      " of globals; run fewer ranks", largestBlock());
  return alignUp(Pages.data(), Alignment);
}

static void reserveArena(Reservation &Pages, uint32_t Ranks,
                         std::optional<uint64_t> Each) {
  // Twice the memory, since programs allocate more than they touch.
  uint64_t Bytes = Each ? totalFor(Ranks, *Each) : 2 * installedMemory();
  for (; !Pages.reserve(roundUp(Bytes, Page)); Bytes /= 2)
    if (Each || Bytes <= MiB)
      throw LaunchError("there is no room for a heap of ", Size{Bytes},
                        "; lower --heap-size, which is for each rank");
}

RankMemory::RankMemory(uint32_t Ranks, uint32_t Couriers,
                       uint64_t GlobalsStride, uint64_t GlobalsAlignment,
                       const JobOptions &Options)
    : Globals(reserveGlobals(GlobalsPages, Ranks, Couriers, GlobalsStride,
                             GlobalsAlignment)),
      RankStacks(Ranks, Options.StackSize) {
  reserveArena(Arena, Ranks, Options.HeapSize);
}

Stacks::Stacks(uint32_t Ranks, std::optional<uint64_t> Each) {
  // As much as a process gets, until the page tables become a burden.
  constexpr uint64_t Smallest = 16 * KiB;
  uint64_t Bytes = std::max(
      Each.value_or(std::clamp(64 * GiB / Ranks, 64 * KiB, 8 * MiB)), Smallest);
  do {
    Stride = roundUp(Bytes, Page) + Page;
  } while (!All.reserve(totalFor(Ranks, Stride)) && !Each &&
           (Bytes /= 2) >= Smallest);
  char *Base = All.data();
  if (!Base)
    throw LaunchError("there is no room for ", Ranks, " stacks of ",
                      Size{Stride - Page},
                      "; lower --stack-size, or run fewer ranks");
  madvise(Base, Ranks * Stride, MADV_NOHUGEPAGE);
  IsStaggered = Stride >= MiB && Ranks <= 4096;

  constexpr uint32_t MostProtected = 16384;
  Kind = madvise(Base, Page, MadviseGuardInstall) == 0 ? Guard::Marker
         : Ranks <= MostProtected                      ? Guard::Protected
                                                       : Guard::Watched;
}

std::span<char> Stacks::prepare(uint32_t Rank) const {
  if (Kind == Guard::Marker)
    madvise(guard(Rank), Page, MadviseGuardInstall);
  else if (Kind == Guard::Protected)
    mprotect(guard(Rank), Page, PROT_NONE);
  return {guard(Rank) + Page, size() - stagger(Rank)};
}

uint64_t Stacks::stagger(uint32_t Rank) const {
  return IsStaggered ? uint64_t(Rank) * 11 * 64 % Page : 0;
}

uint64_t Stacks::deepestUse(uint32_t Rank) const {
  // Reading pages that were never touched would take long, and page tables.
  constexpr uint64_t PagesAtOnce = 4096;
  unsigned char Present[PagesAtOnce];
  char *Low = guard(Rank) + Page, *Top = Low + size() - stagger(Rank);
  for (uint64_t Count = PagesAtOnce, Absent = Count;
       Absent == Count && Low < Top; Low += Absent * Page) {
    Count = std::min(PagesAtOnce, divideUp(Top - Low, Page));
    if (mincore(Low, Count * Page, Present) != 0)
      break;
    Absent = std::find_if(Present, Present + Count,
                          [](int Flags) { return Flags & 1; }) -
             Present;
  }
  return Top - std::find_if(std::min(Low, Top), Top, std::identity());
}

uint64_t Stacks::size() const { return Stride - Page; }

bool Stacks::isGuard(uint32_t Rank, const void *Address) const {
  return Address >= guard(Rank) && Address < guard(Rank) + Page;
}

bool Stacks::isGuardDirty(uint32_t Rank) const {
  // Return addresses lie close together in any stack that grew this far.
  std::span Top(reinterpret_cast<uint64_t *>(guard(Rank) + Page) - 32, 32);
  return std::ranges::any_of(Top, std::identity());
}

} // namespace mpi2gpu::host

void __mpi2gpu_cpu_discard(void *Memory, size_t Size) {
  using namespace mpi2gpu::host;
  auto Start = reinterpret_cast<uintptr_t>(Memory);
  uintptr_t First = roundUp(Start, Page), End = (Start + Size) / Page * Page;
  if (First < End)
    madvise(reinterpret_cast<void *>(First), End - First, MADV_DONTNEED);
}
