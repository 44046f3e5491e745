#include "Simulator/Ptx/Decoder.h"

#include "Simulator/Instructions/Instructions.h"

#include <algorithm>
#include <charconv>

namespace mpi2gpu::sim {

/// Far more than any compiler emits, and few enough to be counted in 32 bits.
constexpr Word MostRegisters = 1 << 22;

void Decoder::decodeFunction(Function &Output,
                             const std::vector<Declaration> &Results,
                             const std::vector<Declaration> &Parameters) {
  Current = &Output;
  Symbols.clear();
  Prototypes.clear();
  TargetLists.clear();
  SourceLine = 0;
  begin();
  for (const auto *List : {&Results, &Parameters})
    for (const Declaration &Each : *List)
      declareParameter(Each);
  ParameterEnd = Symbols.size();
  fixRegisters();
  Carry = newRegister();

  Output.FirstCall = Module.Output.Calls.size();
  Tokens.expect("{");
  parseBlock();
  Output.EndCall = Module.Output.Calls.size();
  beginInstruction({Tokens.line(), File, SourceLine});
  emitReturn(*this);
  copyAddressedParameters();
  finish(Output, Module.Output.Calls);
}

void Decoder::parseBlock() {
  Lexer::Nesting Inside(Tokens);
  Blocks.push_back({Symbols.size()});
  while (!Tokens.accept("}"))
    parseStatement();
  closeBlock();
}

void Decoder::closeBlock() {
  Block Closed = std::move(Blocks.back());
  Blocks.pop_back();
  Symbols.resize(Closed.FirstSymbol);
  for (auto &[Name, Its] : Closed.Labels) {
    if (Its.Position) {
      for (Label Alias : Its.Aliases)
        bind(Alias, *Its.Position);
      continue;
    }
    if (Blocks.empty())
      Lexer::failAt(Its.FirstUse,
                    "undefined label '" + std::string(Name) + "'");
    NamedLabel &Outer = Blocks.back().Labels[Name];
    Outer.FirstUse = Its.FirstUse;
    Outer.Aliases.insert(Outer.Aliases.end(), Its.Aliases.begin(),
                         Its.Aliases.end());
  }
}

void Decoder::parseStatement() {
  uint32_t Line = Tokens.line();
  if (Tokens.accept("@")) {
    Guard = source(Pred);
    return parseInstruction(Tokens.take(), Line);
  }
  std::string_view First = Tokens.take();
  if (First == "{")
    parseBlock();
  else if (First.starts_with('.'))
    parseDirective(First);
  else if (Tokens.accept(":"))
    parseLabelled(First);
  else if (First != ";")
    parseInstruction(First, Line);
}

void Decoder::parseDirective(std::string_view Directive) {
  if (Directive == ".loc") {
    File = Tokens.takeInteger();
    SourceLine = Tokens.takeInteger();
    Tokens.skipLine();
  } else if (Directive == ".reg") {
    parseRegisters();
  } else if (Directive == ".param") {
    declareParameter(parseDeclaration(Tokens));
    Tokens.expect(";");
  } else if (Directive == ".local") {
    Declaration Local = parseDeclaration(Tokens);
    Symbols.push_back(
        {Local.Name, Symbol::Local, placeLocal(Local.Bytes, Local.Alignment)});
    Tokens.expect(";");
  } else if (std::optional<Space> In = staticSpaceNamed(Directive)) {
    auto [Name, Global] = Module.parseVariable(*In, /*IsExtern=*/false);
    Symbols.push_back({.Name = Name, .Is = Symbol::Static, .Global = Global});
  } else if (Directive == ".pragma") {
    Tokens.skipPast(";");
  } else {
    Tokens.fail("unknown directive", Directive);
  }
}

Register Decoder::declareRegisters(Word Count) {
  if (Count > MostRegisters || newRegister(0).Number + Count > MostRegisters)
    Tokens.fail("too many registers in", Current->Name);
  return newRegister(Count);
}

void Decoder::parseRegisters() {
  if (std::string_view Name = Tokens.take(); !typeNamed(Name.substr(1)))
    Tokens.fail("unknown register type", Name);
  do {
    std::string_view Name = Tokens.take();
    if (!Tokens.accept("<")) {
      Symbols.push_back({Name, Symbol::Reg, newRegister().Number});
      continue;
    }
    Word Count = Tokens.takeInteger();
    Symbols.push_back({Name, Symbol::RegRange, declareRegisters(Count).Number,
                       static_cast<uint32_t>(Count)});
    Tokens.expect(">");
  } while (Tokens.accept(","));
  Tokens.expect(";");
}

void Decoder::parseLabelled(std::string_view Name) {
  if (Tokens.accept(".callprototype")) {
    std::vector<Declaration> Results = parseParameters(Tokens);
    Tokens.expect("_");
    Prototypes[Name] = signatureOf(Results, parseParameters(Tokens));
    Tokens.accept(".noreturn");
    Tokens.expect(";");
  } else if (Tokens.accept(".branchtargets")) {
    std::vector<Label> &Targets = TargetLists[Name] = {};
    while (!Tokens.accept(";"))
      Targets.push_back(label());
  } else {
    NamedLabel &Its = Blocks.back().Labels[Name];
    if (Its.Position)
      Tokens.fail("second definition of", Name);
    Its.Position = size();
  }
}

void Decoder::parseInstruction(std::string_view Text, uint32_t Line) {
  Mnemonic Name(Text, Line);
  beginInstruction({Line, File, SourceLine});
  std::optional<Label> Skip;
  if (Guard && Name.name() != "bra") {
    Skip = newLabel();
    emitBranch(JumpIf, *Skip, negated(*takeGuard()));
  }
  decodeInstruction(*this, Name);
  Name.requireAllTaken();
  Tokens.expect(";");
  if (Skip)
    bind(*Skip, size());
}

void Decoder::declareParameter(const Declaration &Declared) {
  if (Declared.Bytes > model::LargestStackBytes)
    Tokens.fail("no stack is large enough for", Declared.Name);
  auto Bytes = static_cast<uint32_t>(Declared.Bytes);
  Symbols.push_back({Declared.Name, Symbol::Param,
                     declareRegisters(rowsFor(Bytes)).Number, Bytes,
                     static_cast<uint32_t>(Declared.Alignment)});
}

uint32_t Decoder::placeLocal(Word Bytes, Word Alignment) {
  Word Offset = alignUp(Current->LocalBytes, Alignment);
  if (Offset + Bytes > INT32_MAX)
    Tokens.fail("no stack is large enough for", Current->Name);
  Current->LocalBytes = Offset + Bytes;
  Current->LocalAlignment = std::max<Word>(Current->LocalAlignment, Alignment);
  return Offset;
}

void Decoder::copyAddressedParameters() {
  size_t Start = size();
  for (const Symbol &Each : Symbols) {
    for (uint32_t Row = 0; Each.Copy && Row != rowsFor(Each.Size); ++Row)
      emitLocalStore(*this,
                     {Register{LocalsRow}, *Each.Copy + Row * sizeof(Word)},
                     Register{Each.Start + Row});
  }
  hoist(Start);
}

Decoder::Symbol *Decoder::findSymbol(std::string_view Name, uint32_t &Index) {
  std::string_view Stem = Name;
  while (!Stem.empty() && Stem.back() >= '0' && Stem.back() <= '9')
    Stem.remove_suffix(1);
  uint32_t Number = UINT32_MAX;
  std::from_chars(Name.data() + Stem.size(), Name.data() + Name.size(), Number);

  for (auto Each = Symbols.rbegin(); Each != Symbols.rend(); ++Each) {
    bool IsRange = Each->Is == Symbol::RegRange;
    if (IsRange ? Number < Each->Size && Each->Name == Stem
                : Each->Name == Name) {
      Index = IsRange ? Number : 0;
      return &*Each;
    }
  }
  return nullptr;
}

/// A register's content or a variable's address. A variable must be of the
/// state space `In`, if that is given.
Operand Decoder::valueOf(std::string_view Name, std::optional<Space> In) {
  auto RequireSpace = [&](Space Actual) {
    if (In && In != Actual &&
        (In != Space::Generic || Actual == Space::Const ||
         Actual == Space::Shared))
      Tokens.fail("the instruction is for another state space than", Name);
  };
  uint32_t Index;
  Symbol *Found = findSymbol(Name, Index);
  if (!Found || Found->Is == Symbol::Static) {
    if (!Found)
      if (std::optional<Operand> Special = readSpecialRegister(*this, Name))
        return *Special;
    const StaticSymbol &Global = Found ? Found->Global : Module.find(Name);
    RequireSpace(Global.In);
    return constant(Module.addressOf(Global));
  }
  if (Found->Is == Symbol::Local) {
    RequireSpace(Space::Local);
    return {Register{LocalsRow}, Found->Start};
  }
  if (Found->Is != Symbol::Param)
    return Register{Found->Start + Index};

  if (Found >= Symbols.data() + ParameterEnd)
    Tokens.fail("cannot take the address of", Name);
  if (!Found->Copy)
    Found->Copy = placeLocal(rowsFor(Found->Size) * sizeof(Word),
                             std::max<Word>(Found->Alignment, sizeof(Word)));
  return {Register{LocalsRow}, *Found->Copy};
}

bool Decoder::atRegister() {
  uint32_t Index;
  const Symbol *Found = findSymbol(Tokens.peek(), Index);
  return Found && Found->Is <= Symbol::RegRange;
}

Register Decoder::destination() {
  std::string_view Name = Tokens.take();
  skipComma();
  if (Name == "_")
    return newRegister();
  uint32_t Index;
  const Symbol *Found = findSymbol(Name, Index);
  if (!Found || Found->Is > Symbol::RegRange)
    Tokens.fail("expected a register, found", Name);
  return {Found->Start + Index};
}

Operand Decoder::source(Type As) {
  if (Tokens.accept("!")) {
    Lexer::Nesting Negation(Tokens);
    return negated(source(Pred));
  }
  Operand Value;
  if (Tokens.atNumber()) {
    Word Literal = Tokens.takeLiteral(As);
    Value = constant(As == Pred ? Literal != 0 : Literal);
  } else {
    Value = valueOf(Tokens.take(), std::nullopt);
    Value.Addend += Tokens.takeOffset();
  }
  skipComma();
  return Value;
}

Operands Decoder::operands(Type As, unsigned SourceCount) {
  Operands Parsed{destination(), source(As)};
  if (SourceCount > 1)
    Parsed.B = source(As);
  if (SourceCount > 2)
    Parsed.C = source(As);
  return Parsed;
}

Label Decoder::label() {
  NamedLabel &Its = Blocks.back().Labels[Tokens.peek()];
  if (Its.Aliases.empty()) {
    Its.Aliases.push_back(newLabel());
    Its.FirstUse = Tokens.line();
  }
  Tokens.take();
  skipComma();
  return Its.Aliases.front();
}

Operand Decoder::address(Space In) {
  Operand At = Tokens.atNumber() ? constant(Tokens.takeInteger())
                                 : valueOf(Tokens.take(), In);
  At.Addend += Tokens.takeOffset();
  Tokens.expect("]");
  skipComma();
  return At;
}

std::optional<std::pair<Parameter, Word>> Decoder::parameterAddress() {
  if (atRegister())
    return std::nullopt;
  Parameter Named = parameter();
  Word Offset = Tokens.takeOffset();
  Tokens.expect("]");
  skipComma();
  return std::pair(Named, Offset);
}

Parameter Decoder::parameter() {
  std::string_view Name = Tokens.take();
  uint32_t Index;
  const Symbol *Found = findSymbol(Name, Index);
  if (!Found || Found->Is != Symbol::Param)
    Tokens.fail("expected a parameter, found", Name);
  skipComma();
  return {{Found->Start}, Found->Size};
}

template <typename Map>
static const auto &takeNamed(Lexer &Tokens, const Map &Known) {
  std::string_view Name = Tokens.take();
  auto Found = Known.find(Name);
  if (Found == Known.end())
    Tokens.fail("undeclared name", Name);
  return Found->second;
}

const Signature &Decoder::prototype() { return takeNamed(Tokens, Prototypes); }

const std::vector<Label> &Decoder::branchTargets() {
  return takeNamed(Tokens, TargetLists);
}

} // namespace mpi2gpu::sim
