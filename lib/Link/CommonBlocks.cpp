#include "Link/CommonBlocks.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

static uint64_t sizeOf(const GlobalVariable &Block) {
  return Block.getDataLayout().getTypeAllocSize(Block.getValueType());
}

static void makeDeclaration(GlobalVariable &Block) {
  Block.setInitializer(nullptr);
  Block.setLinkage(GlobalValue::ExternalLinkage);
}

void CommonBlocks::admit(Module &Part) {
  for (GlobalVariable &Block : Part.globals()) {
    StringRef Name = Block.getName();
    if (Block.hasCommonLinkage()) {
      Extent &Known = Largest[Name];
      Known = {std::max(Known.Size, sizeOf(Block)),
               std::max(Known.Alignment, Block.getAlign().valueOrOne())};
      if (Initialized.contains(Name))
        makeDeclaration(Block);
    } else if (Block.hasExternalLinkage() && !Block.isDeclaration()) {
      Initialized.insert(Name);
      GlobalVariable *Earlier = Program.getNamedGlobal(Name);
      if (Earlier && Earlier->hasCommonLinkage())
        makeDeclaration(*Earlier);
    }
  }
}

void CommonBlocks::enlarge() {
  LLVMContext &Context = Program.getContext();
  for (const auto &[Name, Wanted] : Largest) {
    GlobalVariable *Block = Program.getNamedGlobal(Name);
    if (!Block)
      continue;
    Block->setAlignment(
        std::max(Block->getAlign().valueOrOne(), Wanted.Alignment));
    if (sizeOf(*Block) >= Wanted.Size)
      continue;
    Type *Rest =
        ArrayType::get(Type::getInt8Ty(Context), Wanted.Size - sizeOf(*Block));
    Block->replaceInitializer(ConstantStruct::getAnon(
        {Block->getInitializer(), Constant::getNullValue(Rest)},
        /*Packed=*/true));
  }
}

std::string describeLargestBlock(const Module &Program) {
  const GlobalVariable *Largest = nullptr;
  for (const GlobalVariable &Block : Program.globals())
    if (Block.getName().ends_with("_") &&
        (!Largest || sizeOf(Block) > sizeOf(*Largest)))
      Largest = &Block;
  if (!Largest)
    return "";
  StringRef Name = Largest->getName();
  return ("; the largest COMMON block is /" +
          (Name == "__BLNK__" ? "" : Name.drop_back()) + "/, with " +
          Twine(sizeOf(*Largest)) + " bytes")
      .str();
}

} // namespace mpi2gpu::link
