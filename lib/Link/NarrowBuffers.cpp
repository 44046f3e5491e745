// Old programs pass an int where the datatype says long:
//
//   int size;
//   MPI_Bcast(&size, 1, MPI_LONG, 0, comm);
//
// That works where they were written, because the next four bytes happen not to
// matter there. Our layout is another, so such a variable gets those bytes.

#include "Link/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

static constexpr uint64_t LongBytes = 8;

/// Null if the type is wide enough.
static StructType *withSlack(Type *Narrow, const DataLayout &Layout) {
  uint64_t Size = Layout.getTypeAllocSize(Narrow);
  if (Size >= LongBytes)
    return nullptr;
  Type *Byte = Type::getInt8Ty(Narrow->getContext());
  return StructType::get(Narrow, ArrayType::get(Byte, LongBytes - Size));
}

static void widen(Value &Buffer, const DataLayout &Layout) {
  auto *Local = dyn_cast<AllocaInst>(&Buffer);
  if (Local && !Local->isArrayAllocation())
    if (Type *Wide = withSlack(Local->getAllocatedType(), Layout))
      Local->setAllocatedType(Wide);

  // The members of a section may be walked as an array.
  auto *Global = dyn_cast<GlobalVariable>(&Buffer);
  if (!Global || Global->isDeclaration() || Global->isConstant() ||
      Global->hasSection())
    return;
  if (StructType *Wide = withSlack(Global->getValueType(), Layout))
    Global->replaceInitializer(
        ConstantStruct::get(Wide, Global->getInitializer(),
                            Constant::getNullValue(Wide->getElementType(1))));
}

void widenNarrowBuffers(Module &M) {
  for (Function &F : M) {
    if (!F.getName().starts_with_insensitive("mpi_"))
      continue;
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallBase>(U))
        for (Value *Argument : Call->args())
          widen(*Argument->stripPointerCasts(), M.getDataLayout());
  }
}

} // namespace mpi2gpu::link
