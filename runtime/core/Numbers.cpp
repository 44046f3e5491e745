#include "core/Numbers.h"

namespace mpi2gpu::core {

template <typename T> static T &as(const char *At) {
  return *reinterpret_cast<T *>(const_cast<char *>(At));
}

[[gnu::noinline]] Wide loadNumber(const char *At, Number Type) {
  if (Type.Size == 8)
    return as<Wide>(At);
  if (Type.Kind == Number::Real)
    return wide(as<float>(At));
  Wide Value = Type.Size == 4   ? as<uint32_t>(At)
               : Type.Size == 2 ? as<uint16_t>(At)
                                : as<uint8_t>(At);
  Wide Sign = Wide(Type.Kind == Number::Signed) << (8 * Type.Size - 1);
  return (Value ^ Sign) - Sign;
}

[[gnu::noinline]] void storeNumber(char *At, Number Type, Wide Value) {
  if (Type.Size == 8)
    as<Wide>(At) = Value;
  else if (Type.Kind == Number::Real)
    as<float>(At) = real(Value);
  else if (Type.Size == 4)
    as<uint32_t>(At) = Value;
  else if (Type.Size == 2)
    as<uint16_t>(At) = Value;
  else
    as<uint8_t>(At) = Value;
}

bool isLess(Wide A, Wide B, Number Type) {
  if (Type.Kind == Number::Real)
    return real(A) < real(B);
  return Type.Kind == Number::Signed ? int64_t(A) < int64_t(B) : A < B;
}

[[gnu::noinline]] Wide combineNumbers(Operator Op, Number Type, Wide A,
                                      Wide B) {
  if (Type.Kind == Number::Real && Op <= Operator::Product) {
    double Result = Op == Operator::Sum ? real(A) + real(B) : real(A) * real(B);
    return wide(Type.Size == 4 ? float(Result) : Result);
  }
  switch (Op) {
  case Operator::Sum:
    return A + B;
  case Operator::Product:
    return A * B;
  case Operator::Min:
    return isLess(A, B, Type) ? A : B;
  case Operator::Max:
    return isLess(B, A, Type) ? A : B;
  case Operator::BitAnd:
    return A & B;
  case Operator::BitOr:
    return A | B;
  case Operator::BitXor:
    return A ^ B;
  case Operator::LogicalAnd:
    return A && B;
  case Operator::LogicalOr:
    return A || B;
  default:
    return !A != !B;
  }
}

} // namespace mpi2gpu::core
