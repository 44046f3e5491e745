#include "host/fortran/StepChecker.h"

#include "flang/ISO_Fortran_binding.h"

#include <utility>

namespace mpi2gpu::host::fortran {

using abi::IoAction;
using abi::IoStatement;

/// The library takes as many bytes as the type has, whatever the size says.
static bool isSizeOf(int64_t Type, int64_t Size) {
  switch (Type) {
  case CFI_type_char:
    return true;
  case CFI_type_char16_t:
    return Size % 2 == 0;
  case CFI_type_char32_t:
    return Size % 4 == 0;
  case CFI_type_int8_t:
  case CFI_type_uint8_t:
  case CFI_type_Bool:
    return Size == 1;
  case CFI_type_int16_t:
  case CFI_type_uint16_t:
  case CFI_type_int_least16_t:
  case CFI_type_half_float:
  case CFI_type_bfloat:
    return Size == 2;
  case CFI_type_int32_t:
  case CFI_type_uint32_t:
  case CFI_type_int_least32_t:
  case CFI_type_float:
  case CFI_type_half_float_Complex:
  case CFI_type_bfloat_Complex:
    return Size == 4;
  case CFI_type_int64_t:
  case CFI_type_uint64_t:
  case CFI_type_int_least64_t:
  case CFI_type_double:
  case CFI_type_float_Complex:
    return Size == 8;
  case CFI_type_int128_t:
  case CFI_type_uint128_t:
  case CFI_type_extended_double:
  case CFI_type_float128:
  case CFI_type_double_Complex:
    return Size == 16;
  case CFI_type_extended_double_Complex:
  case CFI_type_float128_Complex:
    return Size == 32;
  default:
    return false;
  }
}

static std::optional<uint64_t> product(int64_t Size, int64_t Count) {
  int64_t Total;
  if (Size < 0 || Count < 0 || __builtin_mul_overflow(Size, Count, &Total))
    return std::nullopt;
  return Total;
}

/// The bytes of a step's item, if it is one.
static std::optional<uint64_t> sizeOfItem(const abi::IoStep &Step) {
  auto [Type, Size, Count] = Step.Numbers;
  return isSizeOf(Type, Size) ? product(Size, Count) : std::nullopt;
}

bool StepChecker::admitsBeforeBegin(const abi::IoStep &Step) {
  auto [First, Second, Third] = Step.Numbers;
  switch (Step.Does) {
  case IoAction::Place:
  case IoAction::Format:
  case IoAction::FlushAll:
  case IoAction::CloseAll:
    return true;
  case IoAction::Records:
    IsInternal = true;
    return product(First, Second) == Step.Size;
  case IoAction::Begin:
    Begun = static_cast<IoStatement>(First);
    return First >= 0 &&
           First <= int64_t(IsInternal ? IoStatement::FormattedInput
                                       : IoStatement::InquireLength);
  default:
    return false;
  }
}

bool StepChecker::admitsAfterBegin(const abi::IoStep &Step) {
  auto [First, Second, Third] = Step.Numbers;
  switch (Step.Does) {
  case IoAction::Place:
  case IoAction::Format:
  case IoAction::Records:
  case IoAction::Begin:
    return false;
  case IoAction::Specify:
    return static_cast<abi::IoSpecifier>(First) != abi::IoSpecifier::Form ||
           Begun == IoStatement::Open || Begun == IoStatement::OpenNewUnit;
  case IoAction::Output:
    return sizeOfItem(Step) == Step.Size;
  case IoAction::Input:
    return Begun == IoStatement::UnformattedInput && Step.Size == 0
               ? sizeOfItem(Step).has_value()
               : sizeOfItem(Step) == Step.Size;
  case IoAction::MemberName:
    return !std::exchange(Member, Shape());
  case IoAction::MemberBound: {
    int64_t Upper;
    return Member && ++Member->Rank <= CFI_MAX_RANK && Second >= 0 &&
           !__builtin_add_overflow(First, Second, &Upper) &&
           !__builtin_mul_overflow(Member->Count, Second, &Member->Count);
  }
  case IoAction::Member: {
    std::optional<Shape> Filled = std::exchange(Member, std::nullopt);
    return Filled && Filled->Count == Third && sizeOfItem(Step) == Step.Size;
  }
  case IoAction::OutputGroup:
  case IoAction::InputGroup:
    return !Member;
  case IoAction::GetMessage:
    return First >= 0 && First <= INT32_MAX;
  default:
    return Step.Does <= IoAction::End;
  }
}

bool StepChecker::admits(const abi::IoStep &Step) {
  return Begun ? admitsAfterBegin(Step) : admitsBeforeBegin(Step);
}

} // namespace mpi2gpu::host::fortran
