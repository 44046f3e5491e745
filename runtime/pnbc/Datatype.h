// Links carry bytes. Data that does not lie in one piece is packed by the MPI.

#ifndef MPI2GPU_PNBC_DATATYPE_H
#define MPI2GPU_PNBC_DATATYPE_H

#include <cstddef>
#include <mpi.h>

namespace mpi2gpu::pnbc {

class Datatype {
public:
  /// Stays usable if the program frees `Handle`.
  explicit Datatype(MPI_Datatype Handle);
  Datatype(const Datatype &) = delete;
  ~Datatype();

  /// Whether an array of it is its own packed form.
  bool isDense() const { return Copy == MPI_DATATYPE_NULL; }
  size_t size() const { return Size; }
  ptrdiff_t extent() const { return Extent; }
  /// The MPI packs no more than an `int` can count.
  bool isUsable() const { return isDense() || Size <= __INT_MAX__; }

  // For types that are not dense. They return an error code.
  int pack(const char *Elements, size_t Count, char *Packed) const;
  int unpack(const char *Packed, char *Elements, size_t Count) const;

private:
  template <typename Function> int inPieces(size_t Count, Function Move) const;

  /// Starts at its first byte, since MPICH will not pack from MPI_BOTTOM.
  MPI_Datatype Copy = MPI_DATATYPE_NULL;
  size_t Size;
  ptrdiff_t Extent, FirstByte = 0;
};

} // namespace mpi2gpu::pnbc

#endif
