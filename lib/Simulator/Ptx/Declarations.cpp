#include "Simulator/Ptx/Declarations.h"

#include "Simulator/Error.h"

#include <algorithm>

namespace mpi2gpu::sim {

Declaration parseDeclaration(Lexer &Tokens) {
  std::optional<Type> Element;
  Word Alignment = 1, Count = 1;
  bool IsPointer = false;
  while (Tokens.peek().starts_with('.')) {
    std::string_view Attribute = Tokens.take();
    if (Attribute == ".align") {
      Word Value = Tokens.takeInteger();
      if (!std::has_single_bit(Value) || Value > model::LargestStackBytes)
        Tokens.fail("bad alignment");
      // After `.ptr`, attributes are those of what the pointer points to.
      if (!IsPointer)
        Alignment = Value;
    } else if (Attribute == ".ptr") {
      IsPointer = true;
    } else if (std::optional<Type> Named = typeNamed(Attribute.substr(1))) {
      Element = Named;
    } else if (!IsPointer) {
      Tokens.fail("unknown attribute", Attribute);
    }
  }
  std::string_view Name = Tokens.take();
  if (!Element)
    Tokens.fail("no type is given for", Name);
  while (Tokens.accept("[")) {
    Word Extent = Tokens.peek() == "]" ? 0 : Tokens.takeInteger();
    if (__builtin_mul_overflow(Count, Extent, &Count) ||
        Count > model::MemoryBytes)
      Tokens.fail("the GPU's memory is too small for", Name);
    Tokens.expect("]");
  }
  return {Name, *Element, std::max<Word>(Alignment, Element->Bytes),
          Count * Element->Bytes};
}

std::vector<Declaration> parseParameters(Lexer &Tokens) {
  std::vector<Declaration> Parameters;
  if (!Tokens.accept("(") || Tokens.accept(")"))
    return Parameters;
  do {
    Tokens.expect(".param");
    Parameters.push_back(parseDeclaration(Tokens));
  } while (Tokens.accept(","));
  Tokens.expect(")");
  return Parameters;
}

Signature signatureOf(const std::vector<Declaration> &Results,
                      const std::vector<Declaration> &Parameters) {
  Signature Type;
  for (const Declaration &Each : Results)
    Type.Results.push_back(Each.Bytes);
  for (const Declaration &Each : Parameters)
    Type.Parameters.push_back(Each.Bytes);
  return Type;
}

std::optional<Space> staticSpaceNamed(std::string_view Directive) {
  if (Directive == ".global")
    return Space::Global;
  if (Directive == ".const")
    return Space::Const;
  if (Directive == ".shared")
    return Space::Shared;
  return std::nullopt;
}

Word ModuleScope::parseInitialValue(Type Element) {
  Lexer::Nesting Inside(Tokens);
  if (Tokens.atNumber()) {
    Word Value = Tokens.takeLiteral(Element);
    if (!Tokens.accept("("))
      return Value;
    // `0xFF00(address)` is one byte of an address in a packed structure.
    Word Address = parseInitialValue(U64);
    Tokens.expect(")");
    return Value ? (Address & Value) >> std::countr_zero(Value) : 0;
  }
  if (Tokens.accept("(")) {
    Word Value = parseInitialValue(Element);
    Tokens.expect(")");
    return Value + Tokens.takeOffset();
  }
  bool IsGeneric = Tokens.accept("generic");
  if (IsGeneric)
    Tokens.expect("(");
  std::string_view Name = Tokens.take();
  const StaticSymbol &Symbol = find(Name);
  if (Symbol.In == Space::Shared)
    Tokens.fail("an initialiser cannot hold the address of", Name);
  Word Address = addressOf(Symbol);
  if (IsGeneric) {
    Tokens.expect(")");
    if (Symbol.In == Space::Const)
      Address += Output.Constants.Address;
  }
  return Address + Tokens.takeOffset();
}

void ModuleScope::parseInitializer(Type Element, std::string &Bytes) {
  if (!Tokens.accept("{")) {
    Word Value = parseInitialValue(Element);
    Bytes.append(reinterpret_cast<const char *>(&Value), Element.Bytes);
    return;
  }
  if (Tokens.accept("}"))
    return;
  Lexer::Nesting Inside(Tokens);
  do
    parseInitializer(Element, Bytes);
  while (Tokens.accept(","));
  Tokens.expect("}");
}

std::pair<std::string_view, StaticSymbol>
ModuleScope::parseVariable(Space In, bool IsExtern) {
  Declaration Variable = parseDeclaration(Tokens);
  std::string Bytes;
  if (In != Space::Shared && Tokens.accept("="))
    parseInitializer(Variable.Element, Bytes);
  Tokens.expect(";");
  if (IsExtern && In != Space::Shared)
    Tokens.fail("undefined variable", Variable.Name);
  if (IsExtern)
    return {Variable.Name, {In, Program::DynamicSharedOffset}};
  if (!Variable.Bytes)
    Variable.Bytes = Bytes.size();
  if (Bytes.size() > Variable.Bytes)
    Tokens.fail("too many initial values for", Variable.Name);

  auto [Home, Capacity] =
      In == Space::Global ? std::pair(&Output.Globals, model::MemoryBytes)
      : In == Space::Const
          ? std::pair(&Output.Constants, model::ConstantBytes)
          : std::pair(&Output.Shared, model::SharedBytesPerBlock);
  Word Offset = alignUp(Home->Size, Variable.Alignment);
  Home->Size = Offset + Variable.Bytes;
  if (Home->Size > Capacity)
    Tokens.fail(format("'%s' does not fit in the %zu bytes of its state space",
                       std::string(Variable.Name).c_str(), Capacity));
  if (!Bytes.empty())
    Home->Initializers.push_back({Offset, std::move(Bytes)});
  if (In != Space::Shared)
    Output.Variables.emplace(
        Variable.Name,
        Program::Variable{Home->Address + Offset, Variable.Bytes});
  return {Variable.Name,
          {In, In == Space::Global ? Home->Address + Offset : Offset}};
}

void ModuleScope::add(std::string_view Name, const StaticSymbol &Symbol) {
  if (!Symbols.emplace(Name, Symbol).second)
    Tokens.fail("second definition of", Name);
}

Function &ModuleScope::declareFunction(std::string_view Name,
                                       const Signature &Type) {
  if (auto Found = Symbols.find(Name); Found != Symbols.end()) {
    if (!Found->second.Code || Found->second.Code->Type != Type)
      Tokens.fail("conflicting declarations of", Name);
    return *Found->second.Code;
  }
  Word Address =
      Output.CodeAddress + Output.Functions.size() * Program::FunctionSpacing;
  Function &New =
      Output.Functions.emplace_back(Function{std::string(Name), Type, Address});
  add(Name, {Space::Generic, Address, &New});
  return New;
}

const StaticSymbol &ModuleScope::find(std::string_view Name) const {
  auto Found = Symbols.find(Name);
  if (Found == Symbols.end())
    Tokens.fail("undeclared name", Name);
  return Found->second;
}

Function &ModuleScope::useFunction(std::string_view Name) {
  Function *Found = find(Name).Code;
  if (!Found || Found->IsKernel)
    Tokens.fail("expected a device function, found", Name);
  if (!Found->FirstUse)
    Found->FirstUse = Tokens.line();
  return *Found;
}

Word ModuleScope::addressOf(const StaticSymbol &Symbol) {
  if (Symbol.Code)
    useFunction(Symbol.Code->Name).IsAddressTaken = true;
  return Symbol.Address;
}

} // namespace mpi2gpu::sim
