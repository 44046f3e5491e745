// The memory that the members of a team open to each other, a segment each.
// GlobalMemory.h has what can be done with it.
//
// The segments are described in a table that the members on a device share, so
// a region costs each of them the same however many they are.

#ifndef MPI2GPU_CORE_REGION_H
#define MPI2GPU_CORE_REGION_H

#include "core/AccessLock.h"
#include "core/GlobalMemory.h"
#include "core/SortedVector.h"
#include "core/Team.h"
#include "platform/Lock.h"

namespace mpi2gpu::core {

/// The addresses from `First` up to `End`.
struct AddressRange {
  uintptr_t First;
  uintptr_t End;

  bool holds(AddressRange Other) const {
    return First <= Other.First && Other.End <= End;
  }
  uintptr_t key() const { return First; }
};

/// What members contend for, which stays with the segment's owner.
struct alignas(64) SegmentControl {
  AccessLock Access;
  Signal Arrivals;
  platform::Lock AttachedGuard;
  /// Counts detachments, which outdate what others remember of `Attached`.
  Atomic<uint32_t> Version;
  SortedVector<AddressRange> *Attached;
  /// Only that of member 0 is used.
  alignas(64) AccessLock Whole;
};

/// The addresses are on the device of `Owner`, which is a rank of the job.
struct Segment {
  char *Base;
  size_t Size;
  /// The bytes in one step of a displacement.
  uint32_t Unit;
  int Owner;
  SegmentControl *Control;

  void lock(AccessLock::Mode How) const {
    AccessLock::lock(Owner, &Control->Access, How);
  }
  void unlock(AccessLock::Mode How) const {
    AccessLock::unlock(Owner, &Control->Access, How);
  }
  void signalArrival() const { Signal::raise(Owner, &Control->Arrivals); }
};

/// One member's view of a region. Members are named by their index in the team.
class Region : Immovable {
public:
  /// All members call these two. Once `close` returns, nobody uses the memory.
  void open(Team &All, void *Base, size_t Size, uint32_t Unit);
  void close(Team &All);

  const Segment &operator[](int Member) const { return Segments[Member]; }

  /// This lock stands above the segments' own.
  void lockWhole(AccessLock::Mode How) const {
    AccessLock::lock(Segments->Owner, &Segments->Control->Whole, How);
  }
  void unlockWhole(AccessLock::Mode How) const {
    AccessLock::unlock(Segments->Owner, &Segments->Control->Whole, How);
  }

  /// Opens more of this member's memory. Fails if some of it is open already.
  bool attach(AddressRange Memory);
  /// Fails unless an attachment starts at `First`.
  bool detach(uintptr_t First);
  /// Whether the member has attached all of `Memory`, in one piece or several.
  bool isAttached(int Member, AddressRange Memory);

private:
  Segment *Segments;
  SegmentControl *Own;
  SortedVector<AddressRange> Attached;

  /// The attached memory of a near member that this member last found.
  struct {
    const Segment *Owner;
    uint32_t Version;
    AddressRange Memory;
  } Remembered{};
};

} // namespace mpi2gpu::core

#endif
