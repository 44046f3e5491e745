#include "mpi/Datatype.h"

#include "mpi/PredefinedTypes.h"
#include "mpi/datatypes/Piece.h"

namespace mpi2gpu::mpi {

using core::Number;
using enum core::Operator;

template <typename... Ts> static constexpr uint16_t setOf(Ts... Operators) {
  return ((1 << int(Operators)) | ...);
}

/// A number, or a C struct of two.
static constexpr Datatype record(Number First, Number Second,
                                 uint16_t Operators) {
  const uint8_t Width = core::max(First.Size, Second.Size);
  Datatype Type{};
  Type.Size = First.Size + Second.Size;
  Type.Extent = Second.Size ? 2 * Width : Width;
  Type.TrueExtent = Width + Second.Size;
  Type.Head = First.Size;
  Type.Gap = Width - First.Size;
  Type.IsDense = Type.Size == size_t(Type.Extent);
  Type.IsCommitted = true;
  Type.Alignment = core::max<uint8_t>(Width, 1);
  Type.Operators = Operators | setOf(Replace, Keep);
  Type.Numbers = {First, Second};
  return Type;
}

constexpr uint16_t Arithmetic = setOf(Sum, Product);
constexpr uint16_t Ordering = setOf(Min, Max);
constexpr uint16_t Logic = setOf(LogicalAnd, LogicalOr, LogicalXor);
constexpr uint16_t Bitwise = setOf(BitAnd, BitOr, BitXor);

constexpr Number Short{Number::Signed, 2}, Int{Number::Signed, 4},
    Long{Number::Signed, 8}, Float{Number::Real, 4}, Double{Number::Real, 8};

template <typename T> static constexpr Datatype integer() {
  return record({T(-1) < 0 ? Number::Signed : Number::Unsigned, sizeof(T)}, {},
                Arithmetic | Ordering | Logic | Bitwise);
}
static constexpr Datatype real(uint8_t Size) {
  return record({Number::Real, Size}, {}, Arithmetic | Ordering);
}
static constexpr Datatype logical(uint8_t Size) {
  return record({Number::Unsigned, Size}, {}, Logic);
}
static constexpr Datatype complex(uint8_t Part) {
  return record({Number::Real, Part}, {Number::Real, Part}, Arithmetic);
}
static constexpr Datatype located(Number Value, Number Location) {
  return record(Value, Location, setOf(MinLocation, MaxLocation));
}
static constexpr Datatype opaque(uint8_t Size) {
  return record({Number::Unsigned, Size}, {}, 0);
}

static constexpr Datatype named(uint32_t Handle, Datatype Type) {
  Type.Handle = Type.Basic = Handle;
  return Type;
}

#define TYPE(Name, ...) named(MPI2GPU_HANDLE_VALUE(MPI_##Name), __VA_ARGS__),
constexpr Datatype Predefined[] = {MPI2GPU_PREDEFINED_TYPES(TYPE)};
#undef TYPE

constexpr uintptr_t FirstHandle = MPI2GPU_HANDLE_VALUE(MPI_DATATYPE_NULL);

/// For each handle from `FirstHandle` on, its place in `Predefined` from 1, and
/// its size if it is dense.
constexpr auto Places = [] {
  struct {
    uint8_t Of[256];
    uint8_t DenseSize[256];
  } Table{};
  uint8_t Place = 0;
  for (const Datatype &Type : Predefined) {
    Table.Of[Type.Handle - FirstHandle] = ++Place;
    Table.DenseSize[Type.Handle - FirstHandle] = Type.IsDense ? Type.Size : 0;
  }
  return Table;
}();

size_t denseSizeOf(MPI_Datatype Handle) {
  uintptr_t Offset = uintptr_t(Handle) - FirstHandle;
  return Offset < sizeof Places.DenseSize ? Places.DenseSize[Offset] : 0;
}

const Datatype *findPredefinedType(uintptr_t Handle) {
  uintptr_t Offset = Handle - FirstHandle;
  if (Offset >= sizeof Places.Of || !Places.Of[Offset])
    return nullptr;
  return &Predefined[Places.Of[Offset] - 1];
}

[[gnu::noinline]] static const Datatype *findDerivedType(MPI_Datatype Handle,
                                                         bool MustBeCommitted) {
  const Datatype *Type = DerivedTypes::find(Handle);
  if (!Type) {
    rejectHandle(MPI_ERR_TYPE, "datatype", Handle, Handle == MPI_DATATYPE_NULL);
  } else if (MustBeCommitted && !Type->IsCommitted) {
    reject(MPI_ERR_TYPE,
           "the datatype needs MPI_Type_commit before it is used");
    return nullptr;
  }
  return Type;
}

const Datatype *findType(MPI_Datatype Handle) {
  const Datatype *Type = findPredefinedType(uintptr_t(Handle));
  return Type ? Type : findDerivedType(Handle, /*MustBeCommitted=*/false);
}

const Datatype *findCommittedType(MPI_Datatype Handle) {
  const Datatype *Type = findPredefinedType(uintptr_t(Handle));
  return Type ? Type : findDerivedType(Handle, /*MustBeCommitted=*/true);
}

[[gnu::noinline]] bool checkUnusualAddress(const void *Address, size_t Count,
                                           const core::Layout &Type) {
  size_t Bytes;
  if (__builtin_mul_overflow(Count, Type.Size, &Bytes) || Bytes > Endless)
    return reject(MPI_ERR_COUNT,
                  "%zu elements of %zu bytes exceed the longest message, of "
                  "%zu bytes",
                  Count, Type.Size, Endless);
  if (Address == MPI_IN_PLACE)
    return reject(MPI_ERR_BUFFER, "MPI_IN_PLACE cannot stand for this buffer");
  return Address || Bytes == 0 || Type.TrueLower != 0 ||
         reject(MPI_ERR_BUFFER, "the buffer is null, and its count is not 0");
}

[[gnu::noinline]] bool checkAnyBuffer(Buffer &Data, const void *Address,
                                      int Count, MPI_Datatype Handle) {
  const Datatype *Type = findTypeFor(Count, Handle);
  if (!Type || !checkCount(Count) || !checkAddress(Address, Count, *Type))
    return false;
  Data = Buffer::array(Address, Count, *Type);
  return true;
}

static Datatype *asDerived(const core::Layout *Type) {
  bool IsDerived = Type && Datatype::of(*Type).isDerived();
  return IsDerived ? const_cast<Datatype *>(&Datatype::of(*Type)) : nullptr;
}

void retain(const core::Layout *Type) {
  if (Datatype *Derived = asDerived(Type))
    ++Derived->References;
}

void release(const core::Layout *Type) {
  Datatype *Derived = asDerived(Type);
  if (Derived && --Derived->References == 0)
    while (Derived)
      Derived = Derived->Destroy(*Derived);
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu::mpi;

int MPI_Type_size(MPI_Datatype Handle, int *Size) {
  const Datatype *Type = enter(__func__) ? findType(Handle) : nullptr;
  return leave(Type &&
               give(Size,
                    Type->Size > INT32_MAX ? MPI_UNDEFINED : int(Type->Size),
                    "size"));
}
