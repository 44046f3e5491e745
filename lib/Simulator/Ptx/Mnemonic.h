// An instruction's name with its modifiers and types, as in `add.rn.f64`.
// Whoever decodes it takes the parts that it implements. Any part left over
// makes the instruction unknown, so none is ever ignored.

#ifndef MPI2GPU_SIMULATOR_PTX_MNEMONIC_H
#define MPI2GPU_SIMULATOR_PTX_MNEMONIC_H

#include "Simulator/Ptx/Type.h"

#include <initializer_list>
#include <string>

namespace mpi2gpu::sim {

class Mnemonic {
public:
  Mnemonic(std::string_view Text, uint32_t Line);

  std::string_view name() const { return Name; }
  bool isOnFloats() const { return TypeCount && Types[0].isFloat(); }

  bool take(std::string_view Modifier) {
    for (unsigned Index = 0; Index != ModifierCount; ++Index) {
      if (Modifiers[Index] == Modifier) {
        Modifiers[Index] = Modifiers[--ModifierCount];
        return true;
      }
    }
    return false;
  }
  /// The index of the first of `Choices` that is present.
  std::optional<unsigned>
  takeAny(std::initializer_list<std::string_view> Choices);
  /// The same, where one of them is required.
  unsigned takeOne(std::initializer_list<std::string_view> Choices);
  Space takeSpace();
  Type takeType();
  /// An integer type of at least `FewestBytes`.
  Type takeIntegerType(unsigned FewestBytes = 2);

  void require(bool IsKnown) const {
    if (!IsKnown)
      reject();
  }
  void requireAllTaken() const {
    require(!ModifierCount && TypesTaken == TypeCount);
  }
  [[noreturn]] void reject() const;
  /// Rejects a known instruction that PTX forbids.
  [[noreturn]] void forbid(const char *Reason) const;

private:
  std::string_view Text, Name;
  uint32_t Line;
  std::string_view Modifiers[8];
  Type Types[2];
  unsigned ModifierCount = 0, TypeCount = 0, TypesTaken = 0;
};

} // namespace mpi2gpu::sim

#endif
