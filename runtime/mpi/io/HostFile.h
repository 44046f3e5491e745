// The host's file services. Whatever fails here has rejected the call, with the
// error class that fits what the host said.

#ifndef MPI2GPU_MPI_IO_HOSTFILE_H
#define MPI2GPU_MPI_IO_HOSTFILE_H

#include "abi/LibcCalls.h"
#include "core/Buffer.h"

namespace mpi2gpu::mpi {

enum class Direction : bool { Read, Write };

/// A file as one rank has it open.
class HostFile {
public:
  /// `Mode` is a valid amode.
  bool open(const char *Path, int Mode);
  bool close() const;

  bool getSize(int64_t &Size) const;
  bool resize(int64_t Size) const;
  bool reserve(int64_t Size) const;
  bool flush() const;

  /// The addresses of `Place` are offsets in the file, and it is as long as
  /// `Data`. `Moved` is less than that only where a read meets the file's end.
  bool transfer(Direction Way, const core::Buffer &Place,
                const core::Buffer &Data, size_t &Moved) const;

  static bool remove(const char *Path);
  /// A name that stays good if the working directory changes, on the heap.
  static char *absolutePath(const char *Path);

  /// Of the open file, for messages. Its owner keeps it.
  const char *Name;

private:
  bool call(abi::LibcCall Call, const char *Verb, int64_t Number = 0) const;
  bool transferPieces(Direction Way, const abi::FilePiece *Pieces, size_t Count,
                      const core::Buffer &Bytes, size_t &Moved) const;

  int Descriptor;
};

} // namespace mpi2gpu::mpi

#endif
