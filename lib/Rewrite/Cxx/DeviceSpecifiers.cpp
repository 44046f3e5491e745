// Puts `__device__` on functions, lambdas and globals.
//
// The user's own specifiers have expanded to nothing by now. A function that
// had `__host__` gets it back.

#include "Rewrite/Cxx/CxxPort.h"
#include "clang/AST/DeclCXX.h"
#include <map>

using namespace clang;

namespace mpi2gpu::rewrite {

static bool needsSpecifier(const DeclaratorDecl *D) {
  if (D->isImplicit())
    return false;
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return Variable->isFileVarDecl() && !Variable->isConstexpr();
  // CUDA works out by itself where defaulted members run.
  const auto *F = dyn_cast<FunctionDecl>(D);
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  return F && !isa<CXXDeductionGuideDecl>(F) && !F->isDeletedAsWritten() &&
         (!F->isDefaulted() || F->isUserProvided() || F->isOutOfLine()) &&
         !F->isTemplateInstantiation() &&
         !(Method && Method->getParent()->isLambda());
}

static bool hadHost(const Source &Tokens, unsigned First, unsigned Last) {
  return any_of(llvm::seq_inclusive(First, Last),
                [&](unsigned I) { return Tokens.AfterHost.contains(I); });
}

static std::string specifiers(bool Host) {
  return Host ? "__host__ __device__" : "__device__";
}

void addDeviceSpecifiers(CxxPort &P) {
  // Declarators share their specifiers, and instantiations their tokens.
  std::map<unsigned, bool> Starts, Introducers;
  for (const DeclaratorDecl *D : P.Declarators) {
    if (!needsSpecifier(D) || !P.Tokens.has(D->getInnerLocStart()))
      continue;
    unsigned Start = P.Tokens.at(D->getInnerLocStart());
    unsigned Name = std::max(Start, P.Tokens.at(D->getLocation()));
    Starts[Start] |= hadHost(P.Tokens, Start, Name);
  }
  for (const LambdaExpr *E : P.Lambdas) {
    unsigned Close = P.Tokens.at(E->getIntroducerRange().getEnd());
    Introducers[Close] = P.Tokens.AfterHost.contains(Close + 1);
  }

  for (auto [Start, Host] : Starts)
    P.Edit.wrap(Range::of(Start), specifiers(Host) + " ", "");
  for (auto [Close, Host] : Introducers)
    P.Edit.wrap(Range::of(Close), "", " " + specifiers(Host) + " ");
}

} // namespace mpi2gpu::rewrite
