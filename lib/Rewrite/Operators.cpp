// Operators on types for which C++ does not have them: arithmetic on pointers
// to void and to functions, `++` on booleans, assignment to volatile records.

#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {

/// GNU C steps over void and functions by bytes.
static bool stepsByBytes(const Expr *E) {
  return E->getType()->isVoidPointerType() ||
         E->getType()->isFunctionPointerType();
}

static void viewAsBytes(Port &P, const Expr *E, bool IsChanged) {
  if (!IsChanged)
    P.replaceOperand(E, "(char *)" + P.operand(E), Layer::Operand);
  else if (E->getType().isVolatileQualified())
    P.replaceOperand(E, "(char *volatile &)" + P.operand(E), Layer::Operand);
  else
    P.replaceOperand(E, "(char *&)" + P.operand(E), Layer::Operand);
}

static void restoreType(Port &P, const Expr *E) {
  if (E->getType()->isPointerType() && !P.isDiscarded(E))
    P.replaceOperand(E,
                     P.castTo(E->getType(), E) + "(" + Text(P.range(E)) + ")",
                     Layer::Node);
}

/// `*p` and `p[i]` of type void, which C allows where no value is needed.
static void rewriteVoidObject(Port &P, const Expr *E, const Text &Address) {
  const auto *User = dyn_cast_if_present<UnaryOperator>(P.user(E));
  if (User && User->getOpcode() == UO_AddrOf)
    P.replaceOperand(User, P.castTo(User->getType(), E) + Address, Layer::Node);
  else
    P.replaceOperand(E, "(void)" + Address, Layer::Node);
}

static void rewriteBooleanStep(Port &P, const UnaryOperator *E) {
  Text Flag = P.range(E->getSubExpr());
  Text Step = E->isIncrementOp() ? " += 1" : " -= 1";
  if (E->isPrefix() || P.isDiscarded(E))
    return P.Edit.replace(P.range(E), "(" + Flag + Step + ")");

  // A bit-field has no reference, but the record that holds it has.
  Text Binding;
  if (E->getSubExpr()->HasSideEffects(P.Context)) {
    Text Object = P.Name.fresh("object");
    const auto *Member = dyn_cast<MemberExpr>(E->getSubExpr()->IgnoreParens());
    Binding = "auto &&" + Object + " = " +
              (Member ? P.range(Member->getBase()) : Flag) + "; ";
    Flag = Member ? Object + (Member->isArrow() ? "->" : ".") +
                        P.Name.of(Member->getMemberDecl())
                  : Object;
  }
  Text Old = P.Name.fresh("old");
  P.Edit.replace(P.range(E), "({ " + Binding + "bool " + Old + " = " + Flag +
                                 "; " + Flag + Step + "; " + Old + "; })");
}

static void rewriteUnary(Port &P, const UnaryOperator *E) {
  const Expr *Operand = E->getSubExpr();
  if (E->getOpcode() == UO_Deref && E->getType()->isVoidType())
    return rewriteVoidObject(P, E, P.range(Operand));
  if (!E->isIncrementDecrementOp() || Operand->getType()->isAtomicType())
    return;
  if (Operand->getType()->isBooleanType())
    return rewriteBooleanStep(P, E);
  if (stepsByBytes(Operand)) {
    viewAsBytes(P, Operand, true);
    restoreType(P, E);
  }
}

static void rewriteBinary(Port &P, const BinaryOperator *E) {
  const Expr *Left = E->getLHS(), *Right = E->getRHS();
  QualType T = Left->getType();
  if (T->isAtomicType())
    return;
  if (E->isAdditiveOp() && (stepsByBytes(Left) || stepsByBytes(Right))) {
    for (const Expr *Operand : {Left, Right})
      if (stepsByBytes(Operand))
        viewAsBytes(P, Operand, false);
    restoreType(P, E);
  } else if (E->isCompoundAssignmentOp() && stepsByBytes(Left)) {
    viewAsBytes(P, Left, true);
    restoreType(P, E);
  } else if (E->isAssignmentOp() && T->isRecordType() &&
             T.isVolatileQualified()) {
    P.castAwayVolatile(Left, E->getType(), Layer::Operand);
  }
}

void rewriteOperators(Port &P) {
  for (const auto *E : P.all<Expr>()) {
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      rewriteUnary(P, Unary);
    else if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      rewriteBinary(P, Binary);
    else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E);
             Element && E->getType()->isVoidType())
      rewriteVoidObject(P, E,
                        "((char *)" + P.operand(Element->getBase()) + " + " +
                            P.operand(Element->getIdx()) + ")");
  }
}

} // namespace mpi2gpu::rewrite
