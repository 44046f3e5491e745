// The part of a file that a rank sees, and how it counts its way through it.

#ifndef MPI2GPU_MPI_IO_VIEW_H
#define MPI2GPU_MPI_IO_VIEW_H

#include "mpi/Datatype.h"
#include "mpi/io/HostFile.h"

namespace mpi2gpu::mpi {

/// Data that is to be read or written.
struct FileData {
  Direction Way;
  Buffer Memory;
  const Datatype *Type;
};

/// How data is stored in a file.
struct Representation {
  const char *Name;
  size_t (*SizeOf)(const Datatype &Type);
  /// Like `HostFile::transfer`. `Moved` counts bytes as they are in memory.
  bool (*Transfer)(const HostFile &Host, const Buffer &Place,
                   const FileData &Data, size_t &Moved);
};

extern const Representation Native, Internal;

/// Offsets count the etypes that the view shows.
struct View {
  /// The whole file as bytes.
  static View whole();

  int64_t Displacement;
  const Datatype *Etype;
  const Datatype *Filetype;
  const Representation *Form;

  size_t etypeSize() const { return Form->SizeOf(*Etype); }

  /// Sets `Place` to `Size` bytes from `Offset` on, with offsets in the file
  /// for addresses. Rejects what no file could hold.
  bool locate(Buffer &Place, int64_t Offset, size_t Size) const;
  bool findByteOffset(int64_t &Byte, int64_t Offset) const;
  /// The first offset that lies beyond a file of this size.
  int64_t endOf(int64_t FileSize) const;

  void retain() const;
  void release() const;
};

} // namespace mpi2gpu::mpi

#endif
