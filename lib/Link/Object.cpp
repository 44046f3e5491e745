#include "Link/Object.h"

#include "Link/Backend.h"
#include "Link/Units.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ObjectFile.h"

using namespace llvm;

namespace mpi2gpu::link {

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
    writeUnit(U, Out);

  LLVMContext Context;
  Module Stub(Units.empty() ? "" : Units.front().Source, Context);
  Backend Cpu(Target::Cpu);
  Cpu.adopt(Stub);
  Stub.setModuleInlineAsm(stubAssembly(Units));
  Constant *Data = ConstantDataArray::getString(Context, Payload, false);
  auto *Holder = new GlobalVariable(Stub, Data->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Data, "units");
  Holder->setSection(UnitsSection);
  Holder->setAlignment(Align(UnitAlignment));
  return Cpu.emit(Stub);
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
      return damagedFile(Name);
    return parseUnits(*Contents, Name);
  }
  return std::vector<Unit>();
}

} // namespace mpi2gpu::link
