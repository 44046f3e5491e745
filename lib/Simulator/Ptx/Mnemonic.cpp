#include "Simulator/Ptx/Mnemonic.h"

#include "Simulator/Error.h"
#include "Simulator/Ptx/Lexer.h"

namespace mpi2gpu::sim {

/// Removes the text up to the next dot, and returns it.
static std::string_view takePart(std::string_view &Rest) {
  size_t Length = 0;
  while (Length != Rest.size() && Rest[Length] != '.')
    ++Length;
  std::string_view Part = Rest.substr(0, Length);
  Rest.remove_prefix(Length + (Length != Rest.size()));
  return Part;
}

Mnemonic::Mnemonic(std::string_view Text, uint32_t Line)
    : Text(Text), Line(Line) {
  std::string_view Rest = Text;
  Name = takePart(Rest);
  while (!Rest.empty()) {
    std::string_view Part = takePart(Rest);
    if (std::optional<Type> Named = typeNamed(Part)) {
      require(TypeCount != std::size(Types));
      Types[TypeCount++] = *Named;
    } else {
      require(!Part.empty() && ModifierCount != std::size(Modifiers));
      Modifiers[ModifierCount++] = Part;
    }
  }
}

std::optional<unsigned>
Mnemonic::takeAny(std::initializer_list<std::string_view> Choices) {
  for (unsigned Index = 0; ModifierCount && Index != Choices.size(); ++Index)
    if (take(Choices.begin()[Index]))
      return Index;
  return std::nullopt;
}

unsigned Mnemonic::takeOne(std::initializer_list<std::string_view> Choices) {
  std::optional<unsigned> Index = takeAny(Choices);
  require(Index.has_value());
  return *Index;
}

Space Mnemonic::takeSpace() {
  auto Index = takeAny({"global", "const", "local", "shared", "param"});
  return Index ? static_cast<Space>(*Index + 1) : Space::Generic;
}

Type Mnemonic::takeType() {
  require(TypesTaken != TypeCount);
  return Types[TypesTaken++];
}

Type Mnemonic::takeIntegerType(unsigned FewestBytes) {
  Type Taken = takeType();
  require(Taken.isInteger() && Taken.Bytes >= FewestBytes);
  return Taken;
}

void Mnemonic::reject() const {
  Lexer::failAt(Line,
                format("unknown instruction '%s'", std::string(Text).c_str()));
}

void Mnemonic::forbid(const char *Reason) const {
  Lexer::failAt(Line, format("illegal instruction '%s': %s",
                             std::string(Text).c_str(), Reason));
}

} // namespace mpi2gpu::sim
