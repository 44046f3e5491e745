// Writes the `abi::Program` through which the host runtime finds everything.

#include "Link/Linker.h"
#include "Link/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

static GlobalVariable *addConstant(Module &M, Constant *Value) {
  auto *Holder = new GlobalVariable(M, Value->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Value);
  Holder->setAlignment(Align(16));
  return Holder;
}

Expected<std::string> describeProgram(const PerTarget<LinkedCode> &Linked,
                                      ArrayRef<Cubin> Cubins,
                                      StringRef ResourceDir) {
  LLVMContext Context;
  Module M("descriptor", Context);
  Backend Cpu(Target::Cpu);
  Cpu.adopt(M);
  auto Number = [&](uint64_t Value) -> Constant * {
    return ConstantInt::get(Type::getInt64Ty(Context), Value);
  };
  auto Bytes = [&](StringRef Data) {
    return addConstant(M, ConstantDataArray::getString(Context, Data));
  };

  auto Strings = [&](ArrayRef<std::string> List) {
    SmallVector<Constant *> Each(map_range(List, Bytes));
    return addConstant(M, ConstantStruct::getAnon(Context, Each));
  };

  auto CpuFunction = [&](StringRef Name) -> Constant * {
    if (Linked.Cpu.Code.empty())
      return Number(0);
    return Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                            GlobalValue::ExternalLinkage, Name, M);
  };

  Constant *Ptx = Number(0);
  if (!Linked.Gpu.Code.empty()) {
    Ptx = Bytes(Linked.Gpu.Code);
    cast<GlobalVariable>(Ptx)->setSection(abi::PtxSection);
  }
  SmallVector<Constant *> CubinFields;
  for (const Cubin &Assembled : Cubins)
    CubinFields.append(
        {Number(Assembled.Architecture), Bytes(Assembled.Image)});

  const abi::StackNeeds &Stack = Linked.Gpu.Stack;
  Constant *Fields[] = {
      Number(abi::ExecutableFormat),
      CpuFunction(runtime::CpuEntry),
      CpuFunction(runtime::CpuCourier),
      Number(Linked.Cpu.Globals.Size),
      Number(Linked.Cpu.Globals.Alignment),
      Strings(Linked.Cpu.ObservedCalls),
      Number(Linked.Cpu.ObservedCalls.size()),
      Ptx,
      Number(Linked.Gpu.Globals.Size),
      Number(Linked.Gpu.Globals.Alignment),
      Strings(Linked.Gpu.ObservedCalls),
      Number(Linked.Gpu.ObservedCalls.size()),
      Number(Stack.RankStack),
      Number(Stack.HardwareStack),
      Number(Stack.Recursive),
      Number(Stack.Dynamic),
      addConstant(M, ConstantStruct::getAnon(Context, CubinFields)),
      Number(Cubins.size())};
  static_assert(std::size(Fields) * sizeof(uint64_t) == sizeof(abi::Program));

  GlobalVariable *Program = addConstant(M, ConstantStruct::getAnon(Fields));
  Program->setName("__mpi2gpu_program");
  Program->setLinkage(GlobalValue::ExternalLinkage);
  Program->setSection(abi::ProgramSection);

  auto Export = [&](StringRef Name, StringRef Text) {
    GlobalVariable *Holder = Bytes(Text);
    Holder->setName(Name);
    Holder->setLinkage(GlobalValue::ExternalLinkage);
  };
  Export("__mpi2gpu_resource_dir", ResourceDir);
  StringRef Block =
      (Linked.Cpu.Code.empty() ? Linked.Gpu : Linked.Cpu).LargestBlock;
  if (!Block.empty())
    Export("__mpi2gpu_largest_block", Block);
  return Cpu.emit(M);
}

} // namespace mpi2gpu::link
