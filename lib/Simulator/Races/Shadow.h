// The recent accesses to each word of memory: the last write of each byte, and
// the last few reads since.

#ifndef MPI2GPU_SIMULATOR_RACES_SHADOW_H
#define MPI2GPU_SIMULATOR_RACES_SHADOW_H

#include "Simulator/Machine/Access.h"
#include "Simulator/Races/Clock.h"

#include <unordered_map>

namespace mpi2gpu::sim {

/// One access, to some bytes of an aligned word.
struct [[gnu::packed]] Record {
  /// The instruction's address, over its alignment.
  Word Site : 42;
  Word Thread : 16;
  /// A bit for each byte. A record with none is no record.
  Word Bytes : 8;
  Word When : 30;

  static Word siteOf(const Instruction *I) {
    return reinterpret_cast<Word>(I) / alignof(Instruction);
  }
  const Instruction *instruction() const {
    return reinterpret_cast<const Instruction *>(Word{Site} *
                                                 alignof(Instruction));
  }
  Access how() const { return instruction()->option<Access>(); }
};
static_assert(Clock::Threads == 1 << 16 && sizeof(Record) == 12);

class Shadow {
  static constexpr unsigned InlineRecords = 2;

public:
  /// Data that every thread reads would otherwise need a record for each.
  static constexpr unsigned MostReads = 4;

  struct Cell {
    Record Inline[InlineRecords];
    /// If not zero, the records are in `Spilled[Spill - 1]` instead.
    uint32_t Spill;
    uint8_t Count;
    /// The bytes of which a read has been dropped since their last write.
    uint8_t Forgotten;
    /// The bytes at which something has been released.
    uint8_t Flags;
  };

  Cell &cellAt(Word At);
  /// Oldest first.
  std::span<Record> records(Cell &Of) {
    return {Of.Spill ? Spilled[Of.Spill - 1].data() : Of.Inline, Of.Count};
  }
  /// Adds a record, and removes those that have no bytes left.
  void append(Cell &To, Record New);

private:
  static constexpr Word ChunkBytes = 1024;
  using Chunk = std::array<Cell, ChunkBytes / sizeof(Word)>;
  struct CacheEntry {
    Word Number;
    Chunk *Cells;
  };
  static constexpr unsigned CacheBits = 12;

  std::unordered_map<Word, Chunk> Chunks;
  std::array<CacheEntry, 1 << CacheBits> Cache{};
  std::deque<std::vector<Record>> Spilled;
};

} // namespace mpi2gpu::sim

#endif
