// The descriptors by which Flang's code passes arrays, pointers and anything
// else that is more than an address.

#ifndef MPI2GPU_LIBC_FORTRAN_DESCRIPTOR_H
#define MPI2GPU_LIBC_FORTRAN_DESCRIPTOR_H

#include <stddef.h>
#include <stdint.h>

/// The name by which Flang's code calls one of our functions.
#define ENTRY(Name) _FortranA##Name

namespace mpi2gpu::fortran {

struct DerivedType;

/// The values are those of ISO_Fortran_binding.h.
enum class Type : int8_t {
  Any = -1,
  Integer1 = 7,
  Integer2,
  Integer4,
  Integer8,
  Integer16,
  Logical2 = 13,
  Logical4,
  Logical8,
  Real4 = 27,
  Real8,
  Complex4 = 34,
  Complex8,
  Logical1 = 39,
  Character1,
  Derived = 42,
  Character2,
  Character4,
  Unsigned1,
};

inline bool isText(Type Is) {
  return Is == Type::Character1 || Is == Type::Character2 ||
         Is == Type::Character4;
}

enum class Category {
  Integer,
  Unsigned,
  Real,
  Complex,
  Character,
  Logical,
  Derived
};

Type typeOf(Category Is, int Kind);

/// The statement that is running, for messages.
struct Place {
  const char *File;
  int Line;
};

[[noreturn]] void fail(Place At, const char *Problem);

struct Dimension {
  int64_t Lower, Extent;
  /// In bytes.
  int64_t Stride;
};

/// Compiled code has room only for the dimensions that it uses, and after them
/// for the derived type, if `hasTypeSlot`.
struct Descriptor {
  static constexpr int MostDimensions = 15;
  enum Role : uint8_t { Plain, Pointer, Allocatable };

  Descriptor() = default;
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;

  /// Leaves it without storage, and the extents to the caller.
  void establish(Type Of, size_t Size, int Dimensions, Role As,
                 const DerivedType *Derived = nullptr);
  void establishLike(const Descriptor &Mold, int Dimensions, Role As) {
    establish(Mold.Is, Mold.ElementSize, Dimensions, As, Mold.derived());
  }
  /// Copies all of `From`, for which there must be room.
  void become(const Descriptor &From);
  /// Takes the dynamic type and the length.
  void takeType(const Descriptor &From);
  void takeBounds(const Descriptor &From);

  bool hasTypeSlot() const { return Extra & 1; }
  const DerivedType *derived() const {
    return hasTypeSlot() ? *reinterpret_cast<DerivedType *const *>(&Dims[Rank])
                         : nullptr;
  }
  void setDerived(const DerivedType *Derived) {
    if (hasTypeSlot())
      *reinterpret_cast<const DerivedType **>(&Dims[Rank]) = Derived;
  }

  /// The bytes of one character, if it is text.
  size_t characterSize() const {
    return Is == Type::Character4 ? 4 : Is == Type::Character2 ? 2 : 1;
  }
  size_t count() const;
  size_t bytes() const { return count() * ElementSize; }
  bool isContiguous(int Dimensions = MostDimensions) const;
  /// In array element order, from 0. A scalar has its value at every index.
  char *at(size_t Index) const;
  int64_t integerAt(size_t Index) const;
  void setInteger(size_t Index, int64_t Value) const;

  /// Sets the strides of elements that follow each other.
  void pack();
  /// Gives it storage, which compiled code may `free`.
  [[nodiscard]] bool tryToAllocate();
  void allocate(Place At);

  char *Base;
  size_t ElementSize;
  int32_t Version;
  uint8_t Rank;
  Type Is;
  Role Attribute;
  uint8_t Extra;
  Dimension Dims[MostDimensions + 1];
};

inline bool isPresent(const Descriptor *Argument) {
  return Argument && Argument->Base;
}

int64_t loadInteger(const void *From, size_t Size);
void storeInteger(void *To, size_t Size, int64_t Value);

/// Copies the bytes of each element, or of a scalar to each element. Text is
/// cut or padded to fit.
void copyElements(const Descriptor &To, const Descriptor &From);

/// The byte at `Offset` in blanks of `Width` bytes each.
inline char byteOfBlanks(size_t Offset, size_t Width) {
  return Offset & (Width - 1) ? 0 : ' ';
}

inline void fillWithBlanks(char *To, size_t Bytes, size_t Width) {
  for (size_t Offset = 0; Offset < Bytes; ++Offset)
    To[Offset] = byteOfBlanks(Offset, Width);
}

/// Fills the rest with blanks. Returns false if the text had to be cut.
bool copyText(char *To, size_t Room, const char *From, size_t Length);

/// A copy with a terminator, by default without the blanks at the end.
class TextForC {
public:
  TextForC(const char *Text, size_t Length, bool Trims = true);
  ~TextForC();

  operator const char *() const { return Copy.Base; }

private:
  Descriptor Copy;
};

/// A variable's elements side by side: in place if they are, and else a copy.
class Packed {
public:
  explicit Packed(const Descriptor &Of);
  Packed(const Packed &) = delete;
  Packed &operator=(const Packed &) = delete;
  ~Packed();

  char *data() const { return Copy.Base; }
  void writeBack() const;

private:
  const Descriptor &Of;
  Descriptor Copy;
};

} // namespace mpi2gpu::fortran

#endif
