// run-link-pass PASS FILE.ll: prints the module as one step of lib/Link leaves
// it.

#include "Link/Passes.h"
#include "Link/Prepare.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mpi2gpu;
using namespace mpi2gpu::link;

static Error runPass(StringRef Name, Module &M) {
  const std::pair<StringRef, void (*)(Module &)> Plain[] = {
      {"call-signatures", reconcileCallSignatures},
      {"cells", moveGlobalsToCells},
      {"computed-goto", lowerComputedGoto},
      {"constructors", lowerConstructors},
      {"gpu-atomics", lowerGpuAtomics},
      {"gpu-math", lowerGpuMath},
      {"gpu-memory", lowerGpuMemory},
      {"indirect-calls", reconcileIndirectCalls},
      {"unwinding", lowerUnwinding}};
  for (auto [Known, Pass] : Plain) {
    if (Name == Known) {
      Pass(M);
      return Error::success();
    }
  }
  if (Name == "prepare") {
    prepareForLinking(M, Dialect::PortedC, Backend(link::Target::Gpu),
                      /*Level=*/0);
  } else if (Name == "rank-stack") {
    abi::StackNeeds Needs = buildRankStack(M);
    outs() << "; rank stack " << Needs.RankStack << ", recursive "
           << Needs.Recursive << ", dynamic " << Needs.Dynamic << '\n';
  } else if (Name == "rank-globals") {
    Expected<abi::GlobalsLayout> Block = privatizeGlobals(M);
    if (!Block)
      return Block.takeError();
    outs() << "; size " << Block->Size << ", alignment " << Block->Alignment
           << '\n';
  } else {
    return createStringError("unknown pass " + Name);
  }
  return Error::success();
}

int main(int Count, char **Words) {
  ExitOnError Check("run-link-pass: ");
  if (Count != 3)
    Check(createStringError("usage: run-link-pass PASS FILE.ll"));
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Words[2], Problem, Context);
  if (!M) {
    Problem.print(Words[0], errs());
    return 1;
  }
  Backend(link::Target::Gpu).adopt(*M);
  Check(runPass(Words[1], *M));
  outs() << *M;
  return verifyModule(*M, &errs());
}
