// Calls without a prototype, and other uses of a symbol whose type at that
// point is not the one that Linkage.cpp declares it with.

#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {

static bool isIntegerOrPointer(QualType T) {
  return T->isIntegerType() || T->isPointerType();
}

/// Converts the arguments to the parameters of a prototype that comes only
/// later in the file, if they are of the kinds that it expects.
static bool convertArguments(Port &P, const CallExpr *Call, QualType Callee) {
  const auto *Prototype = P.Type.lower(Callee)->castAs<FunctionProtoType>();
  unsigned Count = Prototype->getNumParams();
  if (!P.Type.isSame(Prototype->getReturnType(), Call->getType()) ||
      (Prototype->isVariadic() ? Call->getNumArgs() < Count
                               : Call->getNumArgs() != Count))
    return false;
  SmallVector<unsigned> Differing;
  for (unsigned I = 0; I < Count; ++I) {
    QualType From = Call->getArg(I)->getType(), To = Prototype->getParamType(I);
    if (P.Type.isSame(From, To) ||
        (From->isIntegerType() && To->isIntegerType()))
      continue;
    if (!isIntegerOrPointer(From) || !To->isPointerType())
      return false;
    Differing.push_back(I);
  }
  for (unsigned I : Differing)
    P.replaceOperand(Call->getArg(I),
                     P.castTo(Prototype->getParamType(I), Call) +
                         P.operand(Call->getArg(I)),
                     Layer::Operand);
  return true;
}

static void rewriteUnprototyped(Port &P, const CallExpr *Call) {
  const Expr *Callee = Call->getCallee();
  const auto *Reference = dyn_cast<DeclRefExpr>(Callee->IgnoreParenImpCasts());
  if (Reference && isa<FunctionDecl>(Reference->getDecl())
          ? convertArguments(P, Call, P.symbolType(Reference->getDecl()))
          : Call->getNumArgs() == 0)
    return;
  SmallVector<QualType> Arguments;
  for (const Expr *Argument : Call->arguments())
    Arguments.push_back(Argument->getType());
  QualType Called = P.Context.getFunctionType(Call->getType(), Arguments, {});
  P.replaceOperand(Callee,
                   P.castTo(P.Context.getPointerType(Called), Call) +
                       P.operand(Callee),
                   Layer::Operand);
}

void rewriteCalls(Port &P) {
  llvm::DenseSet<const Expr *> Unprototyped;
  for (const auto *Call : P.all<CallExpr>()) {
    QualType Callee = Call->getCallee()->getType()->getPointeeType();
    const auto *Decay = dyn_cast<CastExpr>(Call->getCallee());
    if (Callee.isNull() || !Callee->isFunctionNoProtoType() ||
        (Decay && Decay->getCastKind() == CK_BuiltinFnToFnPtr))
      continue;
    rewriteUnprototyped(P, Call);
    if (isa_and_present<FunctionDecl>(Call->getCalleeDecl()))
      Unprototyped.insert(Call->getCallee()->IgnoreParenImpCasts());
  }

  for (const auto *E : P.all<DeclRefExpr>()) {
    const ValueDecl *D = E->getDecl();
    if (isa<FunctionDecl, VarDecl>(D) && D->hasLinkage() &&
        !E->hasPlaceholderType() && !Unprototyped.contains(E) &&
        !P.isSameSymbolType(E->getType(), P.symbolType(D)))
      P.Edit.wrap(P.range(E),
                  "(*" + P.castTo(P.Context.getPointerType(E->getType()), E) +
                      "&",
                  ")");
  }
}

} // namespace mpi2gpu::rewrite
