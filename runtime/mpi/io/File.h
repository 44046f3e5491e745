// A rank's view of an open file. Every rank reads and writes for itself,
// through the host, and is done when its call returns; so what it has written
// is at once visible to all.

#ifndef MPI2GPU_MPI_IO_FILE_H
#define MPI2GPU_MPI_IO_FILE_H

#include "core/AccessLock.h"
#include "core/GlobalMemory.h"
#include "mpi/Communicator.h"
#include "mpi/io/View.h"

namespace mpi2gpu::mpi {

constexpr core::Agenda FileBusiness{core::Agenda::File};

/// What the ranks that opened a file have in common. There is one on each
/// device, and only that of rank 0 has the pointer and the lock.
struct SharedFile : core::HeapObject {
  int64_t Pointer;
  /// Held for each access in atomic mode.
  core::AccessLock Access;
  /// Absolute, and ending with the name that the file was opened by.
  char *Path;
  const char *Name;
};

/// Where in the view an access starts.
enum class Positioning : uint8_t { Explicit, Individual, Shared, Ordered };

struct File : CollectiveObject {
  SharedFile *Common;
  /// An address on the device of rank 0.
  SharedFile *Roots;
  HostFile Host;
  int Mode;
  bool IsAtomic;
  View Seen;
  int64_t Pointer;

  /// The split collective that has begun, if any.
  struct {
    bool IsActive;
    Direction Way;
    Positioning From;
    size_t Moved;
  } Split;

  MPI_File handle() const { return static_cast<MPI_File>(Errors.Handle); }
  core::Team &team() const { return Comm->Team; }
  bool isRoot() const { return Comm->rank() == 0; }
  int rootInJob() const { return team().members()[0]; }

  /// Returns the shared pointer's former value.
  int64_t updateSharedPointer(core::Operator Op, int64_t Operand) const {
    return core::updateInteger(Op, rootInJob(), &Roots->Pointer, Operand);
  }
  int64_t sharedPointer() const {
    return updateSharedPointer(core::Operator::Keep, 0);
  }
};

/// Of MPI_FILE_NULL, which stands for every file that is not open.
extern ErrorScope UnopenedFileErrors;

/// Begins a function whose errors go to the handler of MPI_FILE_NULL.
[[nodiscard]] bool enterWithoutFile(const char *Name);

/// Begins a function whose errors go to the file's handler.
[[nodiscard]] File *enter(const char *Name, MPI_File Handle);

bool checkAllows(const File &Open, Direction Way);
bool checkNotSequential(const File &Open);

// A file's errors return by default, so a rank that fails in a collective call
// must not leave the others waiting. All ranks call these two, whatever went
// before.

/// Fails on every rank if it has on any.
bool agree(core::Team &All, bool Succeeded);
bool checkSame(core::Team &All, int64_t Value, const char *Name);

} // namespace mpi2gpu::mpi

#endif
