#include "platform/BlockPool.h"

namespace mpi2gpu::platform {

static uint64_t &wordBefore(Block *Header) {
  return reinterpret_cast<uint64_t *>(Header)[-1];
}

static bool fillsSpan(Block *Unused) {
  Block *After = Unused->following();
  return After->State == Block::EndOfSpan && After->Size == Unused->Size;
}

unsigned BlockPool::binOf(size_t Size) {
  unsigned Log = 63 - __builtin_clzl(Size);
  unsigned Bin =
      2 * (Log - __builtin_ctzl(SmallestBlock)) + (Size >> (Log - 1) & 1);
  return Bin < BinCount ? Bin : BinCount - 1;
}

/// Makes a block free. The one before it must be in use.
[[gnu::noinline]] void BlockPool::link(Block *Unused) {
  Block *After = Unused->following();
  if (After->State == Block::Free) {
    unlink(After);
    Unused->Size += After->Size;
    After = Unused->following();
  }
  size_t Size = Unused->Size;
  if (Size / sizeof(Block) < Block::LongUnits) {
    After->FreeUnitsBefore = Size / sizeof(Block);
  } else {
    After->FreeUnitsBefore = Block::LongUnits;
    wordBefore(After) = Size;
  }
  Unused->State = Block::Free;
  Unused->FreeUnitsBefore = 0;

  unsigned Bin = binOf(Size);
  Block *First = Bins[Bin];
  Unused->next() = First;
  Unused->linkToHere() = &Bins[Bin];
  if (First)
    First->linkToHere() = &Unused->next();
  Bins[Bin] = Unused;
  UsedBins |= uint64_t{1} << Bin;
}

void BlockPool::unlink(Block *Unused) {
  Block *Next = Unused->next();
  Block **Link = Unused->linkToHere();
  *Link = Next;
  if (Next)
    Next->linkToHere() = Link;
}

/// Frees what a block has beyond `Size`.
void BlockPool::trim(Block *Taken, size_t Size) {
  size_t Excess = Taken->Size - Size;
  if (Excess < SmallestBlock) {
    Taken->following()->FreeUnitsBefore = 0;
    return;
  }
  Taken->Size = Size;
  Block *Rest = Taken->offsetBy(Size);
  Rest->Size = Excess;
  link(Rest);
}

[[gnu::noinline]] void BlockPool::add(Block *Span) {
  Held += Span->Size;
  auto *All = static_cast<Block *>(Span->content());
  All->Size = Span->Size - SpanOverhead;
  Block *End = All->following();
  End->Size = All->Size;
  End->State = Block::EndOfSpan;
  link(All);
}

[[gnu::noinline]] Block *BlockPool::take(size_t Size, bool Thorough) {
  // The first bin holds smaller blocks too; in the later ones all fit.
  unsigned FirstBin = binOf(Size);
  for (uint64_t Left = UsedBins >> FirstBin << FirstBin; Left;
       Left &= Left - 1) {
    unsigned Bin = __builtin_ctzl(Left);
    Block *Found = Bins[Bin];
    if (!Found)
      UsedBins ^= uint64_t{1} << Bin;
    for (uint32_t Patience = Thorough ? UINT32_MAX : 8; Found && Patience;
         Found = Found->next(), --Patience) {
      if (Found->Size < Size)
        continue;
      unlink(Found);
      Found->State = Block::InUse;
      trim(Found, Size);
      return Found;
    }
  }
  return nullptr;
}

[[gnu::noinline]] Block *BlockPool::put(Block *Taken) {
  if (size_t Units = Taken->FreeUnitsBefore) {
    Block *Before = Taken->offsetBy(-static_cast<int64_t>(
        Units == Block::LongUnits ? wordBefore(Taken) : Units * sizeof(Block)));
    unlink(Before);
    Before->Size += Taken->Size;
    Taken = Before;
  }
  link(Taken);
  if (!fillsSpan(Taken) || Taken == LastEmptied)
    return nullptr;
  Block *Older = takeEmptySpan();
  LastEmptied = Taken;
  return Older;
}

[[gnu::noinline]] bool BlockPool::resize(Block *Taken, size_t Size) {
  if (Size > Taken->Size) {
    Block *After = Taken->following();
    if (After->State != Block::Free || Taken->Size + After->Size < Size)
      return false;
    unlink(After);
    Taken->Size += After->Size;
  }
  trim(Taken, Size);
  return true;
}

[[gnu::noinline]] Block *BlockPool::takeEmptySpan() {
  Block *All = LastEmptied;
  if (!All || All->State != Block::Free || !fillsSpan(All))
    return nullptr;
  unlink(All);
  LastEmptied = nullptr;
  Held -= All->Size + SpanOverhead;
  return Block::of(All);
}

} // namespace mpi2gpu::platform
