// Complex numbers. Clang and nvcc both have `_Complex` in C++, but it does not
// turn into a real number by itself there, and nvcc has no imaginary literals.

#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {

constexpr char UnfoldedSupport[] = R"(
// nvcc cannot have a complex constant in device code, so it must not see one.
#ifdef __NVCC__
template <class T> __device__ T __mpi2gpu_unfolded(T x) { return x; }
#else
#define __mpi2gpu_unfolded(x) (x)
#endif
)";

static bool isComplex(const Expr *E) {
  return E->getType()->isAnyComplexType();
}

/// Keeps a real constant that meets a complex number from becoming one.
static void unfold(Port &P, const Expr *E) {
  if (!isComplex(E) && E->isEvaluatable(P.Context) &&
      !P.isStaticInitializer(P.range(E).Begin))
    P.Edit.wrap(P.range(E), "__mpi2gpu_unfolded(", ")", Layer::Operand);
}

/// `real += complex` and the like, which drop the imaginary part.
static void rewriteMixedAssignment(Port &P, const BinaryOperator *E) {
  Text Object = P.Name.fresh("object");
  StringRef Operator = E->getOpcodeStr().drop_back();
  P.Edit.replace(P.range(E), "({ auto &" + Object + " = " +
                                 P.range(E->getLHS()) + "; " + Object +
                                 " = __real__(" + Object + " " + Operator +
                                 " " + P.operand(E->getRHS()) + "); })");
}

static void rewriteComplexOperands(Port &P, const BinaryOperator *E) {
  const Expr *Left = E->getLHS(), *Right = E->getRHS();
  if (E->isCommaOp() || E->isLogicalOp() ||
      !(isComplex(Left) || isComplex(Right)))
    return;
  if (E->isCompoundAssignmentOp() && Left->getType()->isRealType())
    return rewriteMixedAssignment(P, E);
  if (!E->isAssignmentOp())
    unfold(P, Left);
  unfold(P, Right);
}

static void rewriteComplexCast(Port &P, const CastExpr *E) {
  switch (E->getCastKind()) {
  case CK_FloatingComplexToReal:
  case CK_IntegralComplexToReal:
    return P.replaceOperand(E->getSubExpr(),
                            "__real__ " + P.operand(E->getSubExpr()),
                            Layer::Conversion);
  case CK_FloatingRealToComplex:
  case CK_IntegralRealToComplex:
    return unfold(P, E->getSubExpr());
  default:
    return;
  }
}

void rewriteComplex(Port &P) {
  P.Support.push_back({"__mpi2gpu_unfolded", UnfoldedSupport});
  for (const auto *E : P.all<Expr>()) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      rewriteComplexOperands(P, Binary);
    } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      rewriteComplexCast(P, Cast);
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      if (P.Tokens[P.range(E).Begin].Spelling == "__builtin_complex")
        unfold(P, Call->getArg(0));
    } else if (isa<ImaginaryLiteral>(E)) {
      unsigned Token = P.range(E).Begin;
      std::string Digits = P.Tokens[Token].Spelling.str();
      llvm::erase_if(Digits,
                     [](char C) { return StringRef("iIjJ").contains(C); });
      if (!P.isStaticInitializer(Token))
        Digits.insert(0, "__mpi2gpu_unfolded(") += ')';
      P.Edit.respell(Token,
                     "(" + P.castTo(E->getType(), E) + "{0, " + Digits + "})");
    }
  }
}

} // namespace mpi2gpu::rewrite
