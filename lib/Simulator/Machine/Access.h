// Checks a thread's access to memory, and finds the bytes. Every load, store
// and atomic comes through `locate` or a fast path that accepts a subset of
// what it does, which makes this the place for rules about who may touch what.

#ifndef MPI2GPU_SIMULATOR_MACHINE_ACCESS_H
#define MPI2GPU_SIMULATOR_MACHINE_ACCESS_H

#include "Simulator/Machine/Cursor.h"
#include "Simulator/Ptx/Type.h"

namespace mpi2gpu::sim {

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
  Space In;
  Kind Does;

  bool writes() const { return Does >= Store; }
};

struct Location {
  enum Home : uint8_t { Global, Pinned, Local, Shared };

  char *Stored;
  /// What the stored bytes are XORed with.
  Word Pattern;
  Home In;
};

/// Faults if the lane may not do what `I` says at the generic address `At`.
Location locate(Cursor &C, const Instruction *I, unsigned Lane, Word At);

/// The sectors of global or pinned memory that the lanes touch, with their
/// addresses in source 0.
unsigned distinctSectors(const Instruction &I, const Word *Frame,
                         LaneMask Lanes);

/// These are atomic and ordered towards the host's threads.
Word loadAtomically(const char *Stored, unsigned Bytes);
void storeAtomically(char *Stored, unsigned Bytes, Word Value);

} // namespace mpi2gpu::sim

#endif
