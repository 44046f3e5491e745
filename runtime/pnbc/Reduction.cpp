#include "pnbc/Reduction.h"

#include <algorithm>
#include <complex>
#include <cstdint>
#include <cstring>
#include <functional>

namespace mpi2gpu::pnbc {

template <typename T, typename Operator>
static void combine(char *To, const char *Left, const char *Right,
                    size_t Bytes) {
  // Through memcpy, since a packed stream need not be aligned.
  auto CombineAt = [&](size_t At) {
    T A, B;
    memcpy(&A, Left + At, sizeof A);
    memcpy(&B, Right + At, sizeof B);
    const T Result = Operator()(A, B);
    memcpy(To + At, &Result, sizeof Result);
  };
  const size_t Count = Bytes / sizeof(T);
  if constexpr (std::is_arithmetic_v<T> && sizeof(T) <= 8) {
    // The compiler's own test for overlap would reject `To == Right`.
#pragma clang loop vectorize(assume_safety)
    for (size_t Index = 0; Index < Count; ++Index)
      CombineAt(Index * sizeof(T));
  } else {
    for (size_t Index = 0; Index < Count; ++Index)
      CombineAt(Index * sizeof(T));
  }
}

template <typename T, typename Operator>
static Reduction make(Operator, bool Rounds = false) {
  return {combine<T, Operator>, sizeof(T), Rounds};
}

template <typename T> static Reduction findOrdered(MPI_Op Op) {
  if (Op == MPI_MIN)
    return make<T>([](T A, T B) { return A < B ? A : B; });
  if (Op == MPI_MAX)
    return make<T>([](T A, T B) { return A > B ? A : B; });
  return {};
}

template <typename T> static Reduction findBitwise(MPI_Op Op) {
  if (Op == MPI_BAND)
    return make<T>(std::bit_and());
  if (Op == MPI_BOR)
    return make<T>(std::bit_or());
  return Op == MPI_BXOR ? make<T>(std::bit_xor()) : Reduction();
}

template <typename T> static Reduction findLogical(MPI_Op Op) {
  if (Op == MPI_LAND)
    return make<T>(std::logical_and());
  if (Op == MPI_LOR)
    return make<T>(std::logical_or());
  return Op == MPI_LXOR ? make<T>([](T A, T B) { return !A != !B; })
                        : Reduction();
}

template <typename T> static Reduction findUnsigned(MPI_Op Op) {
  if (Op == MPI_SUM)
    return make<T>(std::plus());
  if (Op == MPI_PROD)
    return make<T>([](T A, T B) { return uint64_t(A) * B; });
  if (Op == MPI_MIN || Op == MPI_MAX)
    return findOrdered<T>(Op);
  const Reduction Bitwise = findBitwise<T>(Op);
  return Bitwise.Combine ? Bitwise : findLogical<T>(Op);
}

template <typename T> static Reduction findInteger(MPI_Op Op, bool IsSigned) {
  return IsSigned && (Op == MPI_MIN || Op == MPI_MAX)
             ? findOrdered<std::make_signed_t<T>>(Op)
             : findUnsigned<T>(Op);
}

static Reduction findInteger(MPI_Op Op, int Bytes, bool IsSigned) {
  switch (Bytes) {
  case 1:
    return findInteger<uint8_t>(Op, IsSigned);
  case 2:
    return findInteger<uint16_t>(Op, IsSigned);
  case 4:
    return findInteger<uint32_t>(Op, IsSigned);
  case 8:
    return findInteger<uint64_t>(Op, IsSigned);
  default:
    return {};
  }
}

template <typename T> static Reduction findFloating(MPI_Op Op) {
  if (Op == MPI_SUM)
    return make<T>(std::plus(), /*Rounds=*/true);
  if (Op == MPI_PROD)
    return make<T>(std::multiplies(), /*Rounds=*/true);
  if constexpr (std::is_floating_point_v<T>)
    return findOrdered<T>(Op);
  return {};
}

template <typename T> static Reduction findLocated(MPI_Op Op) {
  struct Pair {
    T Value;
    int Place;
  };
  if (Op == MPI_MINLOC)
    return make<Pair>([](Pair A, Pair B) {
      return A.Value < B.Value || (A.Value == B.Value && A.Place < B.Place) ? A
                                                                            : B;
    });
  if (Op == MPI_MAXLOC)
    return make<Pair>([](Pair A, Pair B) {
      return A.Value > B.Value || (A.Value == B.Value && A.Place < B.Place) ? A
                                                                            : B;
    });
  return {};
}

Reduction Reduction::find(MPI_Op Op, MPI_Datatype Type) {
  if (Type == MPI_DATATYPE_NULL)
    return {};
  auto IsOneOf = [&](std::initializer_list<MPI_Datatype> Types) {
    return std::ranges::count(Types, Type) != 0;
  };
  int Bytes;
  PMPI_Type_size(Type, &Bytes);

  if (IsOneOf({MPI_SIGNED_CHAR, MPI_SHORT, MPI_INT, MPI_LONG, MPI_LONG_LONG,
               MPI_INT8_T, MPI_INT16_T, MPI_INT32_T, MPI_INT64_T, MPI_AINT,
               MPI_OFFSET, MPI_COUNT}))
    return findInteger(Op, Bytes, /*IsSigned=*/true);
  if (IsOneOf({MPI_UNSIGNED_CHAR, MPI_UNSIGNED_SHORT, MPI_UNSIGNED,
               MPI_UNSIGNED_LONG, MPI_UNSIGNED_LONG_LONG, MPI_UINT8_T,
               MPI_UINT16_T, MPI_UINT32_T, MPI_UINT64_T}))
    return findInteger(Op, Bytes, /*IsSigned=*/false);
  if (Type == MPI_INTEGER && !findLogical<uint8_t>(Op).Combine)
    return findInteger(Op, Bytes, /*IsSigned=*/true);
  if (Type == MPI_BYTE)
    return findBitwise<uint8_t>(Op);
  if (IsOneOf({MPI_C_BOOL, MPI_CXX_BOOL}) && Bytes == 1)
    return findLogical<uint8_t>(Op);

  if (IsOneOf({MPI_FLOAT, MPI_DOUBLE, MPI_REAL, MPI_DOUBLE_PRECISION}) &&
      Bytes <= 8)
    return Bytes == 4 ? findFloating<float>(Op) : findFloating<double>(Op);
  if (Type == MPI_LONG_DOUBLE)
    return findFloating<long double>(Op);
  if (IsOneOf({MPI_C_FLOAT_COMPLEX, MPI_C_DOUBLE_COMPLEX, MPI_CXX_FLOAT_COMPLEX,
               MPI_CXX_DOUBLE_COMPLEX, MPI_COMPLEX, MPI_DOUBLE_COMPLEX}) &&
      Bytes <= 16)
    return Bytes == 8 ? findFloating<std::complex<float>>(Op)
                      : findFloating<std::complex<double>>(Op);

  if (Type == MPI_2INT)
    return findLocated<int>(Op);
  if (Type == MPI_LONG_INT)
    return findLocated<long>(Op);
  if (Type == MPI_FLOAT_INT)
    return findLocated<float>(Op);
  return Type == MPI_DOUBLE_INT ? findLocated<double>(Op) : Reduction();
}

} // namespace mpi2gpu::pnbc
