// What the constructors share. Each builds its type map from those of other
// types by repeating, shifting, joining and resizing them.

#ifndef MPI2GPU_MPI_DATATYPES_TYPEBUILDER_H
#define MPI2GPU_MPI_DATATYPES_TYPEBUILDER_H

#include "mpi/datatypes/DerivedType.h"

namespace mpi2gpu::mpi {

/// All zeros is the empty map.
struct TypeMap {
  struct Bound {
    /// In a join, a bound of a later kind overrules those of an earlier.
    enum Origin : uint8_t { None, Data, User };

    ptrdiff_t At;
    Origin Kind;
  };

  Piece Data;
  /// A lasting copy of `Data`, if one is known.
  const Piece *Stored;
  Bound Lower, Upper;
  Bound TrueLower, TrueUpper;

  void resize(ptrdiff_t From, ptrdiff_t To) {
    Lower = {From, Bound::User};
    Upper = {To, Bound::User};
  }
};

class TypeBuilder : core::Immovable {
public:
  explicit TypeBuilder(int Combiner);
  ~TypeBuilder() { release(&Made); }

  // These note the arguments, in the order of MPI_Type_get_contents.
  void note(int Value) { note(&Value, 1); }
  void note(MPI_Aint Value) { note(&Value, 1); }
  void note(const int *Values, int Count);
  void note(const MPI_Aint *Values, int Count);
  void note(const Datatype &Type);

  // Arithmetic whose overflow makes `finish` fail.
  ptrdiff_t add(ptrdiff_t A, ptrdiff_t B);
  ptrdiff_t multiply(ptrdiff_t A, ptrdiff_t B);

  static TypeMap mapOf(const Datatype &Type);
  void repeat(TypeMap &Map, size_t Count, ptrdiff_t Stride);
  void shift(TypeMap &Map, ptrdiff_t Bytes);
  /// Adds to the sequence that the next `join` takes.
  void append(const TypeMap &Map);
  TypeMap join();

  /// Says that the signature goes on with `Count` copies of `Type`.
  void sign(const Datatype &Type, size_t Count);
  /// Ends a type whose signature is complete.
  bool finish(const TypeMap &Map, MPI_Datatype *Handle);
  /// Ends a type that is made of copies of `Old` alone, and notes that.
  bool finish(const TypeMap &Map, const Datatype &Old, MPI_Datatype *Handle);

  DerivedType &type() const { return Made; }

private:
  const Piece *store(const Piece *Parts, size_t Count);

  DerivedType &Made;
  TypeMap Joined = {};
  core::Vector<Piece> Sequence;
  bool HasOverflowed = false;
};

} // namespace mpi2gpu::mpi

#endif
