#include "pnbc/Arena.h"

namespace mpi2gpu::pnbc {

char *Arena::allocate(size_t Bytes) {
  Bytes = (Bytes + Alignment - 1) / Alignment * Alignment;
  for (const auto [Start, Length] : Gaps) {
    if (Length < Bytes)
      continue;
    Gaps.erase(Start);
    if (Length > Bytes)
      Gaps[Start + Bytes] = Length - Bytes;
    Blocks[Start] = Bytes;
    return Start;
  }
  return nullptr;
}

void Arena::release(char *Block) {
  const auto Gap = Gaps.insert(Blocks.extract(Block)).position;
  auto JoinNext = [&](auto First) {
    const auto Next = std::next(First);
    if (Next != Gaps.end() && First->first + First->second == Next->first) {
      First->second += Next->second;
      Gaps.erase(Next);
    }
  };
  JoinNext(Gap);
  if (Gap != Gaps.begin())
    JoinNext(std::prev(Gap));
}

size_t Arena::bytesInUse() const {
  size_t Total = 0;
  for (const auto &[Start, Length] : Blocks)
    Total += Length;
  return Total;
}

} // namespace mpi2gpu::pnbc
