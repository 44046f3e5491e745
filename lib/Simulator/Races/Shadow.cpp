#include "Simulator/Races/Shadow.h"

namespace mpi2gpu::sim {

Shadow::Cell &Shadow::cellAt(Word At) {
  Word Number = At / ChunkBytes;
  CacheEntry &Entry = Cache[Number * HashFactor >> (64 - CacheBits)];
  if (Entry.Number != Number)
    Entry = {Number, &Chunks[Number]};
  return (*Entry.Cells)[At % ChunkBytes / sizeof(Word)];
}

void Shadow::append(Cell &To, Record New) {
  std::span<Record> Old = records(To);
  unsigned Reads = !New.how().writes();
  for (size_t Index = Old.size(); Index--;) {
    Record &Each = Old[Index];
    if (Each.Bytes && !Each.how().writes() && ++Reads > MostReads) {
      To.Forgotten |= Each.Bytes;
      Each.Bytes = 0;
    }
  }
  size_t Kept = 0;
  for (Record Each : Old)
    if (Each.Bytes)
      Old[Kept++] = Each;

  if (!To.Spill && Kept == InlineRecords) {
    Spilled.emplace_back(Old.begin(), Old.end());
    To.Spill = Spilled.size();
  }
  To.Count = Kept + 1;
  if (To.Spill)
    Spilled[To.Spill - 1].resize(To.Count);
  records(To).back() = New;
}

} // namespace mpi2gpu::sim
