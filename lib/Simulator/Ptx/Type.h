// PTX's fundamental types and state spaces.

#ifndef MPI2GPU_SIMULATOR_PTX_TYPE_H
#define MPI2GPU_SIMULATOR_PTX_TYPE_H

#include "Simulator/Model.h"

#include <optional>
#include <string_view>

namespace mpi2gpu::sim {

struct Type {
  enum Category : uint8_t {
    Bits,
    Unsigned,
    Signed,
    Float,
    HalfPair,
    Predicate,
  };

  Category Kind;
  uint8_t Bytes;

  bool operator==(const Type &) const = default;
  unsigned bits() const { return Bytes * 8; }
  bool isInteger() const { return Kind <= Signed; }
  bool isSigned() const { return Kind == Signed; }
  bool isFloat() const { return Kind == Float || Kind == HalfPair; }
};

constexpr Type Pred{Type::Predicate, 1};
constexpr Type U16{Type::Unsigned, 2};
constexpr Type U32{Type::Unsigned, 4};
constexpr Type U64{Type::Unsigned, 8};
constexpr Type F16{Type::Float, 2};
constexpr Type F32{Type::Float, 4};
constexpr Type F64{Type::Float, 8};
constexpr Type F16x2{Type::HalfPair, 4};

/// The type of a name such as `u32`, without its dot.
constexpr std::optional<Type> typeNamed(std::string_view Name) {
  if (Name == "pred")
    return Pred;
  if (Name == "f16x2")
    return F16x2;
  if (Name.empty())
    return std::nullopt;
  std::string_view Width = Name.substr(1);
  uint8_t Bytes = Width == "64"   ? 8
                  : Width == "32" ? 4
                  : Width == "16" ? 2
                  : Width == "8"  ? 1
                                  : 0;
  if (!Bytes || Name == "f8")
    return std::nullopt;
  switch (Name[0]) {
  case 'b':
    return Type{Type::Bits, Bytes};
  case 'u':
    return Type{Type::Unsigned, Bytes};
  case 's':
    return Type{Type::Signed, Bytes};
  case 'f':
    return Type{Type::Float, Bytes};
  default:
    return std::nullopt;
  }
}

enum class Space : uint8_t { Generic, Global, Const, Local, Shared, Param };

} // namespace mpi2gpu::sim

#endif
