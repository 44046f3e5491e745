#include "mpi/datatypes/Cursor.h"

#include "mpi/datatypes/DerivedType.h"
#include "platform/Errand.h"

namespace mpi2gpu::mpi {

using core::min;

Piece pieceOfRecord(const core::Layout &Record) {
  // MPI_SHORT_INT is the one type with a gap between its members.
  static constexpr Piece ShortAndInt[] = {{0, 0, 1, 2, 0, nullptr, 0},
                                          {4, 0, 1, 4, 2, nullptr, 0}};
  const bool IsBroken = Record.Gap && Record.Head < Record.Size;
  return {0, 0, 1, Record.Size, 0, IsBroken ? ShortAndInt : nullptr, 2};
}

[[gnu::noinline]] Cursor::Cursor(const Buffer &Data)
    : LeafEnd(Data.Start), Origin(Data.Address) {
  if (!Data.Shape) {
    Whole = Piece::block(0, Endless);
  } else if (Data.Shape->Copy) {
    Whole = DerivedType::of(Datatype::of(*Data.Shape)).Array;
  } else {
    Whole = pieceOfRecord(*Data.Shape);
    Whole.Stride = Data.Shape->Extent;
    Whole.Count = Endless / Whole.Stride;
  }
  beginLeaf();
}

[[gnu::noinline]] void Cursor::beginLeaf() {
  const Piece *Next = &Whole;
  char *Base = Origin;
  size_t Skipped = LeafEnd;
  for (; FramesKept > 0; --FramesKept, --Innermost) {
    Frame &Open = Frames[Innermost % FrameCount];
    if (++Open.Part == Open.Loop->Parts + Open.Loop->PartCount) {
      if (Open.TurnsAfter-- == 0)
        continue;
      Open.Part = Open.Loop->Parts;
      Open.Turn = Buffer::advance(Open.Turn, Open.Loop->Stride);
    }
    Next = Open.Part;
    Base = Open.Turn;
    Skipped = 0;
    break;
  }
  descend(Next, Base, Skipped);
}

/// Goes down to the byte that has `Skipped` others of the piece before it.
void Cursor::descend(const Piece *Into, char *Base, size_t Skipped) {
  size_t Turn;
  for (;;) {
    Turn = Skipped < Into->Size ? 0 : Skipped / Into->Size;
    Skipped -= Turn * Into->Size;
    Base = Buffer::advance(Base, Into->Offset + Turn * Into->Stride);
    if (!Into->Parts)
      break;
    const Piece &Part = lastUpTo(Into->Parts, Skipped ? Into->PartCount : 1,
                                 &Piece::Start, Skipped);
    Frames[++Innermost % FrameCount] = {Into, &Part, Base,
                                        Into->Count - Turn - 1};
    FramesKept = min(FramesKept + 1, FrameCount);
    Skipped -= Part.Start;
    Into = &Part;
  }
  Address = Buffer::advance(Base, Skipped);
  BlockSize = Into->Size;
  Stride = Into->Stride;
  Length = BlockSize - Skipped;
  Following = (Into->Count - Turn - 1) * BlockSize;
  LeafEnd += Length + Following;
}

namespace {

/// One side of a copy of equally spaced blocks.
struct Series {
  char *Address;
  ptrdiff_t Stride;

  void skip(size_t Count) {
    Address = Buffer::advance(Address, Count * Stride);
  }
  char *take() {
    char *Taken = Address;
    skip(1);
    return Taken;
  }
  uintptr_t bits() const { return uintptr_t(Address) | Stride; }
};

} // namespace

/// Starts several loads before the first store, as each takes a GPU hundreds of
/// cycles.
template <typename Word>
static void copyWords(Series &To, Series &From, size_t Count) {
  constexpr size_t Batch = 4;
#pragma nounroll
  for (; Count >= Batch; Count -= Batch) {
    Word Loaded[Batch];
    for (Word &Value : Loaded)
      Value = *reinterpret_cast<Word *>(From.take());
    for (Word Value : Loaded)
      *reinterpret_cast<Word *>(To.take()) = Value;
  }
#pragma nounroll
  for (; Count > 0; --Count)
    *reinterpret_cast<Word *>(To.take()) =
        *reinterpret_cast<Word *>(From.take());
}

/// Copies one to four aligned words as two pairs, which may overlap. Returns
/// false if the block is anything else.
template <typename Word>
static bool copyShort(char *To, const char *From, size_t Size) {
  constexpr size_t Width = sizeof(Word);
  if (Size > 4 * Width || (uintptr_t(To) | uintptr_t(From) | Size) % Width)
    return false;
  auto CopyPair = [&](size_t First, size_t Second) {
    const Word A = *reinterpret_cast<const Word *>(From + First);
    const Word B = *reinterpret_cast<const Word *>(From + Second);
    *reinterpret_cast<Word *>(To + First) = A;
    *reinterpret_cast<Word *>(To + Second) = B;
  };
  CopyPair(0, Size - Width);
  if (Size > 2 * Width)
    CopyPair(Width, Size - 2 * Width);
  return true;
}

[[gnu::always_inline]] static inline void copyBlock(char *To, const char *From,
                                                    size_t Size) {
  if (!copyShort<uint64_t>(To, From, Size) &&
      !copyShort<uint32_t>(To, From, Size))
    platform::copy(To, From, Size);
}

/// Copies as many blocks of `Size` bytes as fit in `Most`. Returns their sum.
static size_t copyBlocks(Series &To, Series &From, size_t Size, size_t Most) {
  // Blocks that are long themselves go to the copiers one by one.
  if (platform::isWorthDelegating(Most) && !platform::isWorthDelegating(Size)) {
    const size_t Count = Most / Size;
    platform::delegateAndAwait(
        {To.Address, From.Address, To.Stride, From.Stride, Size, Count});
    To.skip(Count);
    From.skip(Count);
    return Count * Size;
  }
  const uintptr_t Bits = To.bits() | From.bits();
  if (Size == 8 && Bits % 8 == 0) {
    copyWords<uint64_t>(To, From, Most / 8);
    return Most - Most % 8;
  }
  if (Size == 4 && Bits % 4 == 0) {
    copyWords<uint32_t>(To, From, Most / 4);
    return Most - Most % 4;
  }
  size_t Done = 0;
#pragma nounroll
  for (; Done + Size <= Most; Done += Size)
    copyBlock(To.take(), From.take(), Size);
  return Done;
}

/// Moves past `Bytes` that were taken `Size` at a time.
void Cursor::pass(size_t Size, size_t Bytes, char *Reached) {
  if (!hasBlocksOf(Size))
    return advance(Bytes);
  Following -= Bytes - Size;
  beginBlock(Reached);
}

/// A struct or a list of indices has many short leaves in a row. From the start
/// of one, this copies whole leaves from or to unbroken memory, without
/// stopping at each. Returns how many bytes that was.
size_t Cursor::sweep(char *Dense, size_t Most, bool IsTarget) {
  constexpr size_t MostBlocks = 4;
  Frame &Kept = Frames[Innermost % FrameCount];
  if (FramesKept == 0 || Length + Following != Kept.Part->totalSize())
    return 0;
  auto [Loop, Part, Turn, TurnsAfter] = Kept;
  const Piece *const Last = Loop->Parts + Loop->PartCount - 1;
  size_t Done = 0;
  while (!Part->Parts && Part->Count <= MostBlocks &&
         Part->totalSize() <= Most - Done && (Part != Last || TurnsAfter > 0)) {
    const size_t Size = Part->Size;
    Series Blocks{Buffer::advance(Turn, Part->Offset), Part->Stride};
#pragma nounroll
    for (size_t Count = Part->Count; Count > 0; --Count, Done += Size) {
      char *Mine = Blocks.take(), *Other = Dense + Done;
      copyBlock(IsTarget ? Mine : Other, IsTarget ? Other : Mine, Size);
    }
    if (Part++ == Last) {
      Part = Loop->Parts;
      Turn = Buffer::advance(Turn, Loop->Stride);
      --TurnsAfter;
    }
  }
  if (Done > 0) {
    Kept = {Loop, Part, Turn, TurnsAfter};
    LeafEnd += Done - Length - Following;
    descend(Part, Turn, 0);
  }
  return Done;
}

// Each round takes the shorter of the two blocks as its unit. A side gives a
// series of such units: the rest of its leaf, or slices of its longer block.
void Cursor::copy(const Buffer &To, const Buffer &From, size_t Size) {
  Cursor Writer(To), Reader(From);
  Cursor &Scattered = To.Shape ? Writer : Reader;
  Cursor &Other = To.Shape ? Reader : Writer;
  while (Size > 0) {
    if (const size_t Swept = Scattered.sweep(
            Other.Address, min(Other.Length, Size), To.Shape != nullptr)) {
      Other.advance(Swept);
      Size -= Swept;
      continue;
    }
    const size_t Unit = min(min(Writer.Length, Reader.Length), Size);
    size_t Most = Size;
    auto SeriesOf = [&](const Cursor &Side) -> Series {
      const bool IsStrided = Side.hasBlocksOf(Unit);
      Most = min(Most, Side.Length + (IsStrided ? Side.Following : 0));
      return {Side.Address, IsStrided ? Side.Stride : ptrdiff_t(Unit)};
    };
    Series Target = SeriesOf(Writer), Source = SeriesOf(Reader);
    const size_t Done = copyBlocks(Target, Source, Unit, Most);
    Writer.pass(Unit, Done, Target.Address);
    Reader.pass(Unit, Done, Source.Address);
    Size -= Done;
  }
}

} // namespace mpi2gpu::mpi
