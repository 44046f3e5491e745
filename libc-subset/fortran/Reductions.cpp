// The reductions that Flang does not expand in line: some rare ones, and all
// whose DIM= is known only when the program runs.

#include "fortran/Line.h"

namespace mpi2gpu::fortran {
namespace {

enum class Operator { Sum, Product, And, Or, Xor };

} // namespace

template <typename T> static T &as(char *Element) {
  return *reinterpret_cast<T *>(Element);
}

template <Operator Does, typename T> static T combine(T A, T B) {
  if constexpr (Does == Operator::Sum)
    return A + B;
  else if constexpr (Does == Operator::Product)
    return A * B;
  else
    return Does == Operator::And ? A & B : Does == Operator::Or ? A | B : A ^ B;
}

template <Operator Does, typename T> static T fold(const Line &In) {
  T Result = Does == Operator::Product ? 1 : Does == Operator::And ? -1 : 0;
  In.forEach([&](size_t Position) {
    Result = combine<Does>(Result, as<T>(In.at(Position)));
  });
  return Result;
}

template <Operator Does> static void foldIntegers(const Line &In, char *To) {
  if (In.Array.Is == Type::Integer1)
    as<int8_t>(To) = fold<Does, int8_t>(In);
  else if (In.Array.Is == Type::Integer2)
    as<int16_t>(To) = fold<Does, int16_t>(In);
  else if (In.Array.Is == Type::Integer4)
    as<int32_t>(To) = fold<Does, int32_t>(In);
  else if (In.Array.Is == Type::Integer8)
    as<int64_t>(To) = fold<Does, int64_t>(In);
  else
    as<__int128>(To) = fold<Does, __int128>(In);
}

template <Operator Does> static void foldNumbers(const Line &In, char *To) {
  if (In.Array.Is == Type::Real4)
    as<float>(To) = fold<Does, float>(In);
  else if (In.Array.Is == Type::Real8)
    as<double>(To) = fold<Does, double>(In);
  else if (In.Array.Is == Type::Complex4)
    as<_Complex float>(To) = fold<Does, _Complex float>(In);
  else if (In.Array.Is == Type::Complex8)
    as<_Complex double>(To) = fold<Does, _Complex double>(In);
  else
    foldIntegers<Does>(In, To);
}

/// The array must be its own mask.
static size_t countTrue(const Line &In) {
  size_t Count = 0;
  In.forEach([&](size_t) { ++Count; });
  return Count;
}

template <typename Real> static Real norm(const Line &In) {
  double Norm = 0;
  In.forEach([&](size_t Position) {
    Norm = __builtin_hypot(Norm, as<Real>(In.at(Position)));
  });
  return Norm;
}

extern "C" {

#define ALONG(Name, Fold)                                                      \
  void ENTRY(Name##Dim)(Descriptor & Result, const Descriptor &Array,          \
                        int Number, const char *File, int Row,                 \
                        const Descriptor *Mask) {                              \
    reduceAlong(Result, Array, Mask, Number, {File, Row}, Fold);               \
  }
ALONG(Sum, foldNumbers<Operator::Sum>)
ALONG(Product, foldNumbers<Operator::Product>)

#define WHOLE(Name, Does, T)                                                   \
  T ENTRY(Name)(const Descriptor &Array, const char *, int, int,               \
                const Descriptor *Mask) {                                      \
    return fold<Operator::Does, T>(Line::whole(Array, Mask));                  \
  }
#define ON_BITS(Name, Does)                                                    \
  ALONG(Name, foldIntegers<Operator::Does>)                                    \
  WHOLE(Name##1, Does, int8_t)                                                 \
  WHOLE(Name##2, Does, int16_t)                                                \
  WHOLE(Name##4, Does, int32_t)                                                \
  WHOLE(Name##8, Does, int64_t)
ON_BITS(IAll, And)
ON_BITS(IAny, Or)
ON_BITS(IParity, Xor)

#define ON_LOGICALS(Name, Holds)                                               \
  void ENTRY(Name##Dim)(Descriptor & Result, const Descriptor &Array,          \
                        int Number, const char *File, int Row) {               \
    auto Test = [](const Line &In, char *To) {                                 \
      storeInteger(To, In.Array.ElementSize, Holds);                           \
    };                                                                         \
    reduceAlong(Result, Array, &Array, Number, {File, Row}, Test);             \
  }
ON_LOGICALS(All, countTrue(In) == In.Count)
ON_LOGICALS(Any, countTrue(In) > 0)
ON_LOGICALS(Parity, countTrue(In) % 2)

bool ENTRY(Parity)(const Descriptor &Array, const char *, int, int) {
  return countTrue(Line::whole(Array, &Array)) % 2;
}

void ENTRY(CountDim)(Descriptor &Result, const Descriptor &Array, int Number,
                     int Kind, const char *File, int Row) {
  auto Count = [&](const Line &In, char *To) {
    storeInteger(To, Kind, countTrue(In));
  };
  reduceAlong(Result, Array, &Array, Number, {File, Row}, Count, Kind);
}

float ENTRY(Norm2_4)(const Descriptor &Array, const char *, int, int) {
  return norm<float>(Line::whole(Array, nullptr));
}

double ENTRY(Norm2_8)(const Descriptor &Array, const char *, int, int) {
  return norm<double>(Line::whole(Array, nullptr));
}

void ENTRY(Norm2Dim)(Descriptor &Result, const Descriptor &Array, int Number,
                     const char *File, int Row) {
  auto Norm = [](const Line &In, char *To) {
    if (In.Array.Is == Type::Real4)
      as<float>(To) = norm<float>(In);
    else
      as<double>(To) = norm<double>(In);
  };
  reduceAlong(Result, Array, nullptr, Number, {File, Row}, Norm);
}
}

} // namespace mpi2gpu::fortran
