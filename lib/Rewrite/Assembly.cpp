// Inline assembly, which can be ported only if it has no instructions or never
// runs.

#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {

/// Whether a function can ever run. Headers are full of those that cannot.
static bool isReachable(const Port &P, const FunctionDecl *F,
                        llvm::DenseSet<const Decl *> &Visited) {
  if (!F || P.Context.DeclMustBeEmitted(F))
    return true;
  return F->isReferenced() && Visited.insert(F).second &&
         any_of(P.all<DeclRefExpr>(), [&](const DeclRefExpr *E) {
           return declaresSameEntity(E->getDecl(), F) &&
                  isReachable(P, P.function(P.range(E).Begin), Visited);
         });
}

/// Assembly without instructions is a barrier to the optimiser, and can copy a
/// value. Its constraints name the host's registers, so it does without them.
static void rewriteStatement(Port &P, const GCCAsmStmt *S) {
  if (!StringRef(S->getAsmString()).trim().empty()) {
    llvm::DenseSet<const Decl *> Visited;
    if (isReachable(P, P.function(P.statement(S).Begin), Visited))
      P.refuse(
          S->getAsmLoc(), "inline assembly",
          "write it in C, or select the program's portable code with -D or -U");
    return P.Edit.replace(P.statement(S), "__builtin_trap();",
                          Layer::Declaration);
  }
  SmallVector<const Expr *> Outputs(S->outputs());
  Text Effects;
  for (unsigned I = 0; I < S->getNumInputs(); ++I) {
    const Expr *Input = S->getInputExpr(I);
    if (unsigned Tied;
        !StringRef(S->getInputConstraint(I)).getAsInteger(10, Tied)) {
      const Expr *Output = std::exchange(Outputs[Tied], nullptr);
      Effects += P.operand(Output) + " = " +
                 P.castTo(Output->getType(), Output) +
                 (Input->getType()->isPointerType() ? "(unsigned long)" : "") +
                 P.operand(Input) + "; ";
    } else if (Input->HasSideEffects(P.Context)) {
      Effects += "(void)" + P.operand(Input) + "; ";
    }
  }
  for (const Expr *Output : Outputs)
    if (Output && Output->HasSideEffects(P.Context))
      Effects += "(void)" + P.operand(Output) + "; ";
  if (S->getNumInputs() + S->getNumOutputs() + S->getNumClobbers() +
      S->getNumLabels())
    P.Edit.replace(P.statement(S),
                   "{ " + Effects + R"(__asm__ volatile("" ::: "memory"); })",
                   Layer::Declaration);
}

void rewriteAssembly(Port &P) {
  for (const auto *S : P.all<GCCAsmStmt>())
    rewriteStatement(P, S);
  for (const auto *D : P.declared<FileScopeAsmDecl>()) {
    if (!StringRef(D->getAsmString()).trim().empty())
      P.refuse(D->getAsmLoc(), "assembly", "write it in C");
    P.Edit.remove(P.outermost(P.at(D)).Tokens, Layer::Declaration);
  }
}

} // namespace mpi2gpu::rewrite
