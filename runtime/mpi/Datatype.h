// What the rest of MPI knows of a datatype, predefined or derived. Data is
// moved by `core::copy`, between buffers of any two types and any two ranks.

#ifndef MPI2GPU_MPI_DATATYPE_H
#define MPI2GPU_MPI_DATATYPE_H

#include "core/Arithmetic.h"
#include "mpi/Call.h"

namespace mpi2gpu::mpi {

using core::Buffer;

struct Datatype : core::Layout {
  bool IsCommitted;
  uint8_t Alignment;
  /// Of a predefined type: a bit for each `core::Operator` that applies to it,
  /// and what that then works on.
  uint16_t Operators;
  core::Element Numbers;
  uint32_t Handle;
  /// The handle of the predefined type that this is, or is wholly made of; zero
  /// if there is none.
  uint32_t Basic;
  /// Of a derived type: its handle, and whatever else of this rank uses it.
  uint32_t References;
  ptrdiff_t Lower;
  /// Called when no reference is left, and returns the next type for which that
  /// now holds, if any. Null for a predefined type.
  Datatype *(*Destroy)(Datatype &Type);

  bool isDerived() const { return Destroy; }
  MPI_Datatype handle() const { return MPI_Datatype(uintptr_t(Handle)); }

  /// Every layout in this layer is a datatype.
  static const Datatype &of(const core::Layout &Shape) {
    return static_cast<const Datatype &>(Shape);
  }
};

using DerivedTypes = Handles<HandleKind::Datatype, MPI_Datatype, Datatype>;

/// An operation that outlasts its call holds the layout of each of its buffers.
/// Null and predefined types are ignored.
void retain(const core::Layout *Type);
void release(const core::Layout *Type);

/// Null if the handle is not a predefined type's.
const Datatype *findPredefinedType(uintptr_t Handle);

/// The size of a predefined type that has no holes, and 0 for any other handle.
size_t denseSizeOf(MPI_Datatype Handle);

/// These two reject what they cannot find.
const Datatype *findType(MPI_Datatype Handle);
const Datatype *findCommittedType(MPI_Datatype Handle);

/// The type of `Count` elements of a buffer. Programs leave it null for none.
inline const Datatype *findTypeFor(int Count, MPI_Datatype Handle) {
  return findCommittedType(!Count && Handle == MPI_DATATYPE_NULL ? MPI_BYTE
                                                                 : Handle);
}

bool checkUnusualAddress(const void *Address, size_t Count,
                         const core::Layout &Type);

/// Rejects MPI_IN_PLACE, null unless the type may hold absolute addresses, and
/// more data than a message can have.
inline bool checkAddress(const void *Address, size_t Count,
                         const core::Layout &Type) {
  if (Address && Address != MPI_IN_PLACE && Type.Size <= INT32_MAX) [[likely]]
    return true;
  return checkUnusualAddress(Address, Count, Type);
}

bool checkAnyBuffer(Buffer &Data, const void *Address, int Count,
                    MPI_Datatype Handle);

/// Checks the three arguments that describe a buffer, and sets `Data`.
inline bool checkBuffer(Buffer &Data, const void *Address, int Count,
                        MPI_Datatype Handle) {
  const size_t Size = denseSizeOf(Handle);
  if (!Size || Count < 0 || !Address || Address == MPI_IN_PLACE)
    return checkAnyBuffer(Data, Address, Count, Handle);
  Data = Buffer::bytes(Address, Count * Size);
  return true;
}

} // namespace mpi2gpu::mpi

#endif
