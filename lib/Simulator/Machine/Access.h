// Checks a thread's access to memory, and finds the bytes. Every load, store
// and atomic comes through `locate` or a fast path that accepts a subset of
// what it does, which makes this the place for rules about who may touch what.

#ifndef MPI2GPU_SIMULATOR_MACHINE_ACCESS_H
#define MPI2GPU_SIMULATOR_MACHINE_ACCESS_H

#include "Simulator/Machine/Cursor.h"
#include "Simulator/Ptx/Type.h"

namespace mpi2gpu::sim {

enum class Scope : uint8_t { Block, Device, System };
constexpr unsigned ScopeCount = 3;

/// The scope and the order of a strong access or a fence.
struct Ordering {
  Scope Within : 4 = Scope::System;
  bool Acquires : 1 = false;
  bool Releases : 1 = false;
  /// `fence.sc`.
  bool IsSequential : 1 = false;
  /// `red`, which not even a later fence makes an acquire.
  bool IsBlind : 1 = false;
};

/// The option of an instruction that accesses memory.
struct Access {
  enum Kind : uint8_t {
    Load,
    /// `ld.global.nc`, of data that must not change during the launch.
    FrozenLoad,
    VolatileLoad,
    StrongLoad,
    Store,
    VolatileStore,
    StrongStore,
    Atomic,
  };

  /// The low bits of the address that must be zero. A vector's first element
  /// checks them for the whole vector, and the others have none.
  uint8_t AlignmentMask;
  uint8_t Bytes : 7;
  /// False for the elements of a vector but the first.
  bool CountsSector : 1;
  Space In : 4;
  Kind Does : 4;
  Ordering Order{};

  /// Of the whole vector, if this is its first element.
  unsigned width() const { return AlignmentMask + 1; }
  bool writes() const { return Does >= Store; }
  bool isStrong() const { return Does > FrozenLoad && Does != Store; }
  /// Whether it can be the read of an acquire pattern.
  bool observes() const {
    return Does == Atomic ? !Order.IsBlind : isStrong() && !writes();
  }
  /// "store of 4 bytes".
  std::string describe() const;
};

struct Location {
  enum Home : uint8_t {
    /// Also another device's, and pinned memory that is between devices.
    Global,
    /// Pinned memory that the host may access.
    Pinned,
    Local,
    Shared,
  };

  char *Stored;
  /// What the stored bytes are XORed with.
  Word Pattern;
  Home In;
};

/// Faults if the lane may not do what `I` says at the generic address `At`.
Location locate(Cursor &C, const Instruction *I, unsigned Lane, Word At);

/// Counts what the cursor's lanes touch of global or pinned memory, with their
/// addresses in source 0.
void countWarpAccess(const Instruction &I, const Word *Frame, Cursor &C);

/// These are atomic and ordered towards the host's threads.
Word loadAtomically(const char *Stored, unsigned Bytes);
void storeAtomically(char *Stored, unsigned Bytes, Word Value);

} // namespace mpi2gpu::sim

#endif
