// What the host tells the ranks before they start. Every pointer is one that
// ranks can use: on a GPU, a device address.

#ifndef MPI2GPU_ABI_LAUNCH_H
#define MPI2GPU_ABI_LAUNCH_H

#include <stddef.h>
#include <stdint.h>

namespace mpi2gpu::abi {

struct Port;

/// Which threads of the grid are ranks. Each block holds `RanksPerBlock`
/// consecutive ranks, in the first `RanksPerWarp` lanes of its warps.
struct Placement {
  uint32_t RanksPerBlock;
  uint32_t RanksPerWarp;
};

struct GpuLaunch {
  Placement Place;
  /// The rank stacks, `StackSize` bytes each.
  char *Stacks;
  uint64_t StackSize;
  /// How far recursion may descend into a thread's hardware stack.
  uint64_t RecursionLimit;
  /// In pinned memory.
  Port *Ports;
  /// In device memory: one word a port, zero while it is free.
  uint32_t *PortLocks;
  uint32_t PortCount;
};

struct Launch {
  uint32_t RankCount;
  /// `ArgumentCount` strings, end to end with their terminators.
  uint32_t ArgumentCount;
  const char *Arguments;
  /// Where, after its globals, a rank has room for its own `argv` and strings.
  uint64_t ArgumentsOffset;
  /// `NAME=VALUE` strings, ended by a null pointer, shared by all ranks.
  char *const *Environment;
  /// Rank R's globals are at `Globals + R * GlobalsStride`, and start as zero.
  char *Globals;
  uint64_t GlobalsStride;
  /// The heap of all ranks. It is page-aligned, and its content is undefined.
  char *Arena;
  uint64_t ArenaSize;
  GpuLaunch Gpu;
};

} // namespace mpi2gpu::abi

#endif
