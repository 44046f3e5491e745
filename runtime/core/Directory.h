// Memory that a rank opens to all others on its own, under a small number. A
// Region is for memory that a team opens together.
//
// Nobody holds a table of all ranks. A near rank's listings are read in place,
// and a far one's are asked for at their first use and then remembered.

#ifndef MPI2GPU_CORE_DIRECTORY_H
#define MPI2GPU_CORE_DIRECTORY_H

#include "core/Notifications.h"

namespace mpi2gpu::core {

/// The addresses are on the owner's device.
struct Listing {
  char *Base;
  size_t Size;
  NotificationBoard *Board;
  uint32_t NotificationCount;
};

namespace directory {

using Key = uint8_t;

/// Lets the ranks of other devices look here, on the terms of
/// `openGlobalMemory`.
void open();

/// `Entry` stays in place until it is withdrawn.
void publish(Key Name, Listing &Entry);

/// Once this returns, no rank finds the listing.
void withdraw(Key Name);

/// This rank's listing, or null.
Listing *findOwn(Key Name);

/// Returns false if `Owner` lists nothing under that name.
bool find(int Owner, Key Name, Listing &Found);

} // namespace directory
} // namespace mpi2gpu::core

#endif
