// A device's global and constant memory, and what it can reach of the host's
// and of other devices'.

#ifndef MPI2GPU_SIMULATOR_MACHINE_MEMORY_H
#define MPI2GPU_SIMULATOR_MACHINE_MEMORY_H

#include "Simulator/Model.h"

#include <array>
#include <memory>
#include <vector>

namespace mpi2gpu::sim {

/// Zeroed host memory, which costs nothing until it is touched.
class Pages {
public:
  Pages() = default;
  explicit Pages(size_t Size);

  char *data() const { return Start.get(); }
  size_t size() const { return Start.get_deleter().Size; }

private:
  struct Unmap {
    size_t Size;
    void operator()(char *Start) const;
  };
  std::unique_ptr<char, Unmap> Start{nullptr, Unmap{0}};
};

/// One allocation. Its bytes are stored XORed with `Pattern`, so that untouched
/// pages read as the pattern: poisoning or clearing gigabytes is free.
struct Region {
  enum Use : uint8_t { Unused, Reserved, Allocation, Globals, Constants };

  Word Start = 0;
  Word Size = 0;
  /// `Size`, or zero if stores need more checks than a bounds test.
  Word FreelyWritable = 0;
  Word Pattern = 0;
  Pages Content;
  /// A bit for each byte that `ld.global.nc` has read in this launch.
  Pages Frozen;
  Use Holds = Unused;

  void freeze(Word At, unsigned Bytes);
  bool isFrozen(Word At, unsigned Bytes) const;
};

/// Page-locked host memory, which devices reach at the host's own addresses.
class PinnedMemory {
public:
  struct Block {
    Pages Content;
    /// A bit for each device that has accessed it.
    unsigned Users = 0;

    /// The host's accesses cannot be seen. It is taken to leave alone a block
    /// through which devices talk to each other.
    bool isBetweenDevices() const { return Users & (Users - 1); }
  };

  void *allocate(size_t Size) {
    return Blocks.emplace_back(Pages(Size)).Content.data();
  }
  /// The block that holds an address, or null.
  Block *find(Word At);

private:
  std::vector<Block> Blocks;
};

class Memory {
public:
  /// How this device reaches another.
  struct Link {
    /// Null until peer access is enabled.
    Memory *Peer = nullptr;
    bool HasAtomics = false;
  };

  Memory(unsigned Ordinal, PinnedMemory &Pinned)
      : Pinned(Pinned), Ordinal(Ordinal) {}

  unsigned ordinal() const { return Ordinal; }

  /// The only region that could hold an address.
  Region &candidate(Word At) {
    return Regions[At / address::RegionBytes % address::RegionsPerDevice];
  }
  /// The region that holds an address, or null.
  Region *find(Word At) {
    Region &Only = candidate(At);
    return At - Only.Start < Only.Size ? &Only : nullptr;
  }
  PinnedMemory &pinned() const { return Pinned; }

  void link(Memory &Peer, bool HasAtomics) {
    Links[Peer.Ordinal] = {&Peer, HasAtomics};
  }
  /// Null unless the address is one of another device's.
  const Link *linkTo(Word At) const;

  /// Sets addresses aside, with no memory behind them yet.
  Word reserve();
  void map(Word Start, size_t Size, Region::Use For);
  void release(Word Start);

  size_t freeBytes() const { return model::MemoryBytes - Used; }
  /// Changes how much is taken by something that has no address.
  void account(size_t OldSize, size_t NewSize);

  /// The host's copies.
  void write(Word To, const void *From, size_t Size);
  void read(void *To, Word From, size_t Size);
  void fill(Word To, uint8_t Value, size_t Size);

  /// Forgets what `ld.global.nc` has read.
  void thaw();

private:
  Region &holderOf(Word At, size_t Size);

  std::array<Region, address::RegionsPerDevice> Regions;
  std::array<Link, model::MostDevices> Links;
  PinnedMemory &Pinned;
  unsigned Ordinal;
  unsigned NextRegion = 0;
  size_t Used = 0;
};

} // namespace mpi2gpu::sim

#endif
