#include "Link/Object.h"

#include "Link/Backend.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;

namespace mpi2gpu::link {

static constexpr StringRef Magic("MPI2GPU", 8);
static constexpr size_t Padding = 8;

static Symbol::Kind kindOf(const GlobalValue &Value) {
  if (Value.isDeclarationForLinker())
    return Value.hasExternalWeakLinkage() ? Symbol::WeakUndefined
                                          : Symbol::Undefined;
  if (Value.hasCommonLinkage())
    return Symbol::Common;
  if (Value.isWeakForLinker())
    return Symbol::Weak;
  return Value.getValueType()->isFunctionTy() ? Symbol::Function
                                              : Symbol::Variable;
}

std::vector<Symbol> listSymbols(const Module &M) {
  std::vector<Symbol> Symbols;
  for (const GlobalValue &Value : M.global_values())
    if (!Value.hasLocalLinkage() && !Value.getName().starts_with("llvm.") &&
        !(Value.isDeclarationForLinker() && Value.use_empty()))
      Symbols.push_back({kindOf(Value), Value.getName().str()});
  return Symbols;
}

static void serialize(const Unit &From, raw_ostream &Out) {
  std::string Symbols;
  for (const Symbol &S : From.Symbols)
    Symbols += static_cast<char>(S.Is) + S.Name + '\0';
  StringRef Parts[] = {From.Source, Symbols, From.Bitcode.Cpu,
                       From.Bitcode.Gpu};

  support::endian::Writer Numbers(Out, endianness::little);
  Out << Magic;
  Numbers.write(ObjectFormat);
  for (StringRef Part : Parts)
    Numbers.write<uint64_t>(Part.size());
  for (StringRef Part : Parts)
    (Out << Part).write_zeros(alignTo(Part.size(), Padding) - Part.size());
}

static void writeStub(const Symbol &S, raw_ostream &Out) {
  std::string Name = '"' + S.Name + '"';
  if (S.Is == Symbol::Common) {
    Out << ".comm " << Name << ",1\n";
    return;
  }
  bool Weak = S.Is == Symbol::Weak || S.Is == Symbol::WeakUndefined;
  Out << (Weak ? ".weak " : ".globl ") << Name << '\n';
  if (S.isDefined())
    Out << (S.Is == Symbol::Variable ? ".data\n" : ".text\n") << Name
        << ": .zero 1\n";
}

static std::string stubAssembly(ArrayRef<Unit> Units) {
  std::string Text;
  raw_string_ostream Out(Text);
  // Makes a native linker stop and say why, rather than use the stubs.
  Out << ".data\n.quad this_file_must_be_linked_by_mpi2gpu\n";
  StringSet<> Written;
  for (bool Defined : {true, false})
    for (const Unit &U : Units)
      for (const Symbol &S : U.Symbols)
        if (S.isDefined() == Defined && Written.insert(S.Name).second)
          writeStub(S, Out);
  return Text;
}

Expected<std::string> writeObject(ArrayRef<Unit> Units) {
  std::string Payload;
  raw_string_ostream Out(Payload);
  for (const Unit &U : Units)
    serialize(U, Out);

  LLVMContext Context;
  Module Stub(Units.empty() ? "" : Units.front().Source, Context);
  Backend Cpu(Target::Cpu);
  Cpu.adopt(Stub);
  Stub.setModuleInlineAsm(stubAssembly(Units));
  Constant *Data = ConstantDataArray::getString(Context, Payload, false);
  auto *Holder = new GlobalVariable(Stub, Data->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Data, "units");
  Holder->setSection(UnitsSection);
  Holder->setAlignment(Align(Padding));
  return Cpu.emit(Stub);
}

static Error damaged(StringRef File) {
  return createStringError(File + " is damaged; compile it again");
}

static Expected<std::vector<Unit>> parseUnits(StringRef Section,
                                              StringRef File) {
  std::vector<Unit> Units;
  DataExtractor Data(Section, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  for (uint64_t At = 0; At < Section.size();) {
    if (!Data.isValidOffsetForDataOfSize(At, 16) ||
        Data.getBytes(&At, Magic.size()) != Magic)
      return damaged(File);
    if (uint64_t Format = Data.getU64(&At); Format > ObjectFormat)
      return createStringError(
          File + " has object format " + Twine(Format) +
          ", and this mpi2gpu reads up to " + Twine(ObjectFormat) +
          "; use a newer mpi2gpu, or compile it again with this one");

    uint64_t Lengths[4];
    StringRef Parts[4];
    if (!Data.getU64(&At, Lengths, 4))
      return damaged(File);
    for (auto [Length, Part] : zip(Lengths, Parts)) {
      if (At > Section.size() || Length > Section.size() - At)
        return damaged(File);
      Part = Section.substr(At, Length);
      At += alignTo(Length, Padding);
    }

    Unit &Read = Units.emplace_back();
    Read.Source = Parts[0];
    for (StringRef Entry : split(Parts[1], '\0'))
      if (!Entry.empty())
        Read.Symbols.push_back(
            {static_cast<Symbol::Kind>(Entry[0]), Entry.substr(1).str()});
    Read.Bitcode = {Parts[2].str(), Parts[3].str()};
    Read.Origin = File;
  }
  return Units;
}

Expected<std::vector<Unit>> readObject(MemoryBufferRef File) {
  StringRef Name = File.getBufferIdentifier();
  auto Elf = object::ObjectFile::createObjectFile(File);
  if (!Elf)
    return createStringError(Name + " is not an object file or a library: " +
                             toString(Elf.takeError()));
  for (const object::SectionRef &Section : (*Elf)->sections()) {
    if (expectedToOptional(Section.getName()) != UnitsSection)
      continue;
    std::optional<StringRef> Contents =
        expectedToOptional(Section.getContents());
    if (!Contents)
      return damaged(Name);
    return parseUnits(*Contents, Name);
  }
  return std::vector<Unit>();
}

} // namespace mpi2gpu::link
