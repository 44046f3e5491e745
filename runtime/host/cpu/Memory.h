// The address space of CPU ranks. Pages cost nothing until they are touched.

#ifndef MPI2GPU_HOST_CPU_MEMORY_H
#define MPI2GPU_HOST_CPU_MEMORY_H

#include "host/JobOptions.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace mpi2gpu::host {

/// Pages that read as zero, which are given back with this object.
class Reservation {
public:
  Reservation() = default;
  Reservation(const Reservation &) = delete;
  ~Reservation();

  /// Returns whether there was room. It succeeds at most once.
  bool reserve(uint64_t Bytes);
  char *data() const { return Pages.data(); }
  uint64_t size() const { return Pages.size(); }

private:
  std::span<char> Pages;
};

/// A warning if the ranks' COMMON blocks exceed memory, or else nothing. Only
/// what is touched takes room, and such programs often touch little.
std::string warnOfCommonBlocks(uint32_t Ranks, uint64_t Stride);

/// Every rank's stack, each above a guard page.
class Stacks {
public:
  Stacks(uint32_t Ranks, std::optional<uint64_t> Each);

  /// Arms the guard, and returns the stack. A few large ones end at different
  /// places in a page, or their tops would compete for the same cache sets.
  std::span<char> prepare(uint32_t Rank) const;

  /// Of each stack.
  uint64_t size() const;
  /// How much of its stack the rank has written to.
  uint64_t deepestUse(uint32_t Rank) const;

  bool isGuard(uint32_t Rank, const void *Address) const;

  /// For when neither kind of guard was to be had: whether the rank has written
  /// where its guard would be.
  bool hasOverflowed(uint32_t Rank) const {
    return Kind == Guard::Watched && isGuardDirty(Rank);
  }

private:
  /// A protected page splits the mapping, of which a process has only 65,530.
  /// Linux has had markers, which do not, since 6.13.
  enum class Guard { Marker, Protected, Watched };

  char *guard(uint32_t Rank) const { return All.data() + Rank * Stride; }
  uint64_t stagger(uint32_t Rank) const;
  bool isGuardDirty(uint32_t Rank) const;

  Reservation All;
  uint64_t Stride;
  bool IsStaggered;
  Guard Kind;
};

/// All that the ranks of a process have.
struct RankMemory {
  /// Throws a `LaunchError` that says what does not fit.
  RankMemory(uint32_t Ranks, uint32_t Couriers, uint64_t GlobalsStride,
             uint64_t GlobalsAlignment, const JobOptions &Options);

  Reservation GlobalsPages;
  char *Globals;
  Stacks RankStacks;
  Reservation Arena;
};

} // namespace mpi2gpu::host

#endif
