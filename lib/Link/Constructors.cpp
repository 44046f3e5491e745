// A loader runs constructors once a process, and ours must run once a rank.

#include "Link/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace mpi2gpu::link {

/// Removes a list, and returns its functions by rising priority.
static SmallVector<Constant *> takeList(Module &M, StringRef Name) {
  GlobalVariable *List = M.getNamedGlobal(Name);
  if (!List)
    return {};
  std::multimap<uint64_t, Constant *> Entries;
  for (Value *Operand : List->getInitializer()->operands()) {
    auto *Entry = cast<Constant>(Operand);
    Entries.emplace(
        cast<ConstantInt>(Entry->getAggregateElement(0U))->getZExtValue(),
        Entry->getAggregateElement(1U));
  }
  List->eraseFromParent();
  return to_vector(make_second_range(Entries));
}

static void defineRunner(Module &M, StringRef Name,
                         ArrayRef<Constant *> Callees) {
  auto *Plain = FunctionType::get(Type::getVoidTy(M.getContext()), false);
  Function *Runner =
      Function::Create(Plain, GlobalValue::ExternalLinkage, Name, M);
  IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", Runner));
  for (Constant *Callee : Callees)
    Builder.CreateCall(Plain, Callee);
  Builder.CreateRetVoid();
}

void lowerConstructors(Module &M) {
  defineRunner(M, "__mpi2gpu_run_constructors",
               takeList(M, "llvm.global_ctors"));
  SmallVector<Constant *> Destructors = takeList(M, "llvm.global_dtors");
  std::reverse(Destructors.begin(), Destructors.end());
  defineRunner(M, "__mpi2gpu_run_destructors", Destructors);
}

} // namespace mpi2gpu::link
