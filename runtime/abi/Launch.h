// What the host tells the ranks before they start. Every pointer is one that
// ranks can use: on a GPU, a device address.

#ifndef MPI2GPU_ABI_LAUNCH_H
#define MPI2GPU_ABI_LAUNCH_H

#include "abi/Transport.h"

namespace mpi2gpu::abi {

struct CallTally;
struct HeapRecord;
struct Port;
struct RankRecord;
struct RollCall;
struct TraceEvent;
struct TraceHeader;

/// What the threads of the grid do. Each of the first `RankBlocks` blocks holds
/// `RanksPerBlock` consecutive ranks, in the first `RanksPerWarp` lanes of its
/// warps. The warps of the blocks after those are counted across the blocks
/// first: one for each route's courier, then the copiers.
struct Placement {
  static constexpr uint32_t MostCopiers = 1024;

  uint32_t RanksPerBlock;
  uint32_t RanksPerWarp;
  uint32_t RankBlocks;
  /// At least as many as there are routes.
  uint32_t ServiceBlocks;
  uint32_t Copiers;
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
  /// The fewest bytes that a rank hands to the copiers.
  uint64_t ShortestErrand;
  /// In pinned memory, for the first courier to set when it starts.
  uint32_t *HasStarted;
  /// In pinned memory.
  RollCall *Roll;
};

/// Where ranks record what they do (abi/Observation.h). All zero unless the job
/// has --stats or --trace.
struct Observing {
  /// One for each rank of the device.
  RankRecord *Ranks;
  /// The same, for each of the program's `ObservedCalls` in turn.
  CallTally *Tallies;
  HeapRecord *Heap;
  /// Says whose each of the trace's texts is, or zero.
  uint64_t *TextKeys;
  TraceHeader *Trace;
  /// So many for each of a run of slots.
  TraceEvent *Events;
  uint32_t EventsPerRank;
  uint32_t FirstTraced;
  uint32_t TracedCount;
};

struct Launch {
  /// In the whole job.
  uint32_t RankCount;
  /// This device's ranks. Each has a slot for its globals and stack, and the
  /// couriers of `Routes` have the slots after theirs.
  uint32_t FirstRank;
  uint32_t DeviceRankCount;
  /// The job's devices, and after them an entry whose `FirstRank` is
  /// `RankCount`. A job of one device has neither table.
  uint32_t ThisDevice;
  uint32_t DeviceCount;
  const Device *Devices;
  const Route *Routes;
  uint32_t RouteCount;
  /// `ArgumentCount` strings, end to end with their terminators.
  uint32_t ArgumentCount;
  const char *Arguments;
  /// Where, after its globals, a rank has room for its own `argv` and strings.
  uint64_t ArgumentsOffset;
  /// `NAME=VALUE` strings, ended by a null pointer, shared by all ranks.
  char *const *Environment;
  /// The value of MPI2GPU_PLAN among them. Null if it is empty or not set.
  const char *PlanOverride;
  /// Slot S has its globals at `Globals + S * GlobalsStride`, all zero.
  char *Globals;
  uint64_t GlobalsStride;
  /// The heap of all ranks. It is page-aligned, and its content is undefined.
  char *Arena;
  uint64_t ArenaSize;
  /// How many threads run the ranks on the CPU.
  uint32_t Workers;
  GpuLaunch Gpu;
  Observing Observed;
};

} // namespace mpi2gpu::abi

#endif
