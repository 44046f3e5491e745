// The errands that copy and fill. Consecutive threads take consecutive words,
// as wide as the addresses allow, so that a warp uses whole sectors.

#include "abi/GpuCopies.h"
#include "platform/Errand.h"

namespace mpi2gpu::platform {
namespace {

using Widest = uint32_t __attribute__((vector_size(16)));

/// Loads that a thread starts before its first store.
constexpr size_t Batch = 4;
constexpr size_t SectorBytes = 32;

struct CopyErrand : Errand {
  char *To;
  /// For a fill, the byte.
  const char *From;
  size_t Size;
};

struct StridedErrand : Errand {
  StridedCopy Blocks;
};

/// A range's bytes before its first whole sector, and in whole sectors.
struct Sectors {
  Sectors(const void *Start, size_t Size) {
    Head = -reinterpret_cast<uintptr_t>(Start) % SectorBytes;
    Head = Head < Size ? Head : Size;
    Body = (Size - Head) / SectorBytes * SectorBytes;
  }

  size_t Head, Body;
};

} // namespace

/// Not on the rank stack, which was sized before `memcpy` was linked.
static CopyErrand Own;

/// Calls `Act` with a value of the widest type whose size divides `Bits`.
static void withWidestWord(uintptr_t Bits, auto Act) {
  if (Bits % 16 == 0)
    Act(Widest{});
  else if (Bits % 8 == 0)
    Act(uint64_t{});
  else if (Bits % 4 == 0)
    Act(uint32_t{});
  else
    Act(uint8_t{});
}

/// Calls `Visit(Offset)` for this thread's bytes before and after the body.
static void forEachEdgeByte(Sectors Parts, size_t Size, uint32_t Thread,
                            auto Visit) {
  if (Thread < Parts.Head)
    Visit(Thread);
  if (size_t Offset = Parts.Head + Parts.Body + Thread; Offset < Size)
    Visit(Offset);
}

template <typename Word>
static void copyWords(Word *To, const Word *From, size_t Count, size_t Index,
                      size_t Step) {
#pragma nounroll
  for (; Index + (Batch - 1) * Step < Count; Index += Batch * Step) {
    Word Loaded[Batch];
    for (size_t Turn = 0; Turn != Batch; ++Turn)
      Loaded[Turn] = From[Index + Turn * Step];
    for (size_t Turn = 0; Turn != Batch; ++Turn)
      To[Index + Turn * Step] = Loaded[Turn];
  }
#pragma nounroll
  for (; Index < Count; Index += Step)
    To[Index] = From[Index];
}

[[gnu::noinline]] void copyShare(void *To, const void *From, size_t Size,
                                 uint32_t Thread, uint32_t Threads) {
  auto *Target = static_cast<char *>(To);
  const auto *Source = static_cast<const char *>(From);
  Sectors Parts(To, Size);
  forEachEdgeByte(Parts, Size, Thread,
                  [&](size_t Offset) { Target[Offset] = Source[Offset]; });
  withWidestWord(uintptr_t(To) - uintptr_t(From), [&]<typename Word>(Word) {
    copyWords(reinterpret_cast<Word *>(Target + Parts.Head),
              reinterpret_cast<const Word *>(Source + Parts.Head),
              Parts.Body / sizeof(Word), Thread, Threads);
  });
}

static void shareOfCopy(Errand &Self, uint32_t Thread, uint32_t Threads) {
  auto &Work = static_cast<CopyErrand &>(Self);
  copyShare(Work.To, Work.From, Work.Size, Thread, Threads);
}

static void shareOfFill(Errand &Self, uint32_t Thread, uint32_t Threads) {
  auto &Work = static_cast<CopyErrand &>(Self);
  char *To = Work.To;
  auto Byte = static_cast<uint8_t>(reinterpret_cast<uintptr_t>(Work.From));
  Sectors Parts(To, Work.Size);
  forEachEdgeByte(Parts, Work.Size, Thread,
                  [&](size_t Offset) { To[Offset] = Byte; });
  auto *Words = reinterpret_cast<Widest *>(To + Parts.Head);
#pragma nounroll
  for (size_t Index = Thread; Index < Parts.Body / sizeof(Widest);
       Index += Threads)
    Words[Index] = Widest{} + Byte * 0x01010101U;
}

/// For one warp, whose lanes all load before any stores.
static void shareOfMove(Errand &Self, uint32_t Lane, uint32_t Lanes) {
  auto &Work = static_cast<CopyErrand &>(Self);
  uintptr_t Bits = uintptr_t(Work.To) | uintptr_t(Work.From) | Work.Size;
  withWidestWord(Bits, [&]<typename Word>(Word Loaded) {
    auto *To = reinterpret_cast<Word *>(Work.To);
    const auto *From = reinterpret_cast<const Word *>(Work.From);
    size_t Count = Work.Size / sizeof(Word);
#pragma nounroll
    for (size_t Done = 0; Done < Count; Done += Lanes) {
      // Past either end, this is at least `Count`.
      size_t Index = To < From ? Done + Lane : Count - 1 - Done - Lane;
      if (Index < Count)
        Loaded = From[Index];
      target::syncWarp();
      if (Index < Count)
        To[Index] = Loaded;
    }
  });
}

static void shareOfBlocks(Errand &Self, uint32_t Thread, uint32_t Threads) {
  const auto [To, From, ToStride, FromStride, Size, Count] =
      static_cast<StridedErrand &>(Self).Blocks;
  uintptr_t Bits =
      uintptr_t(To) | uintptr_t(From) | ToStride | FromStride | Size;
  size_t Width = Bits % 4 ? 1 : (Bits | 16) & -(Bits | 16);
  size_t Block = Thread * Width / Size, Within = Thread * Width % Size;
  size_t BlockStep = Threads * Width / Size, Step = Threads * Width % Size;
  withWidestWord(Width, [&]<typename Word>(Word) {
#pragma nounroll
    while (Block < Count) {
      *reinterpret_cast<Word *>(uintptr_t(To) + Block * ToStride + Within) =
          *reinterpret_cast<const Word *>(uintptr_t(From) + Block * FromStride +
                                          Within);
      bool Carries = Within + Step >= Size;
      Within += Carries ? Step - Size : Step;
      Block += BlockStep + Carries;
    }
  });
}

/// Makes a wild pointer fault in the rank that has it, and not in a copier.
static void touchEnds(const void *Start, size_t Size) {
  uint16_t First, Last;
  asm volatile("ld.u8 %0, [%2];\n\tld.u8 %1, [%3];"
               : "=&h"(First), "=&h"(Last)
               : "l"(Start), "l"(static_cast<const char *>(Start) + Size - 1));
}

[[gnu::noinline]] void delegateAndAwait(const StridedCopy &Blocks) {
  // A short block still costs a sector.
  size_t Each = Blocks.Size < SectorBytes ? SectorBytes : Blocks.Size;
  StridedErrand Work{{.Share = shareOfBlocks, .Bytes = Each * Blocks.Count},
                     Blocks};
  touchEnds(Blocks.To, Blocks.Size);
  touchEnds(Blocks.From, Blocks.Size);
  delegateTogether(Work);
}

/// Whether a range is long enough, and not in the caller's local memory.
static bool suitsCopiers(const void *Start, size_t Size) {
  if (!isWorthDelegating(Size) || !__nvvm_isspacep_global(Start))
    return false;
  touchEnds(Start, Size);
  return true;
}

[[gnu::noinline]] static void run(decltype(Errand::Share) Share, void *To,
                                  const void *From, size_t Size, size_t Bytes) {
  Own.Share = Share;
  Own.Bytes = Bytes;
  Own.To = static_cast<char *>(To);
  Own.From = static_cast<const char *>(From);
  Own.Size = Size;
  delegateTogether(Own);
}

} // namespace mpi2gpu::platform

using namespace mpi2gpu::platform;

bool __mpi2gpu_gpu_copy(void *To, const void *From, size_t Size) {
  if (!suitsCopiers(From, Size) || !suitsCopiers(To, Size))
    return false;
  run(shareOfCopy, To, From, Size, Size);
  return true;
}

bool __mpi2gpu_gpu_move(void *To, const void *From, size_t Size) {
  if (!suitsCopiers(From, Size) || !suitsCopiers(To, Size))
    return false;
  auto *Target = static_cast<char *>(To);
  const auto *Source = static_cast<const char *>(From);
  size_t Distance = Target < Source ? Source - Target : Target - Source;
  // From here on, pieces that do not overlap are faster than one warp.
  constexpr size_t ShortestPiece = 16 << 10;
  if (Distance < ShortestPiece) {
    run(shareOfMove, To, From, Size, /*Bytes=*/0);
    return true;
  }
  for (size_t Done = 0; Done < Size; Done += Distance) {
    size_t Piece = Size - Done < Distance ? Size - Done : Distance;
    size_t Offset = Target < Source ? Done : Size - Done - Piece;
    run(shareOfCopy, Target + Offset, Source + Offset, Piece, Piece);
  }
  return true;
}

bool __mpi2gpu_gpu_fill(void *To, int Byte, size_t Size) {
  if (!suitsCopiers(To, Size))
    return false;
  run(shareOfFill, To, reinterpret_cast<void *>(uintptr_t(Byte)), Size, Size);
  return true;
}
