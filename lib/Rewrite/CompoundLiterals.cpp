// A compound literal is an object that lives as long as its block, or as the
// program. In C++ it is a temporary, so one whose address matters gets a
// variable:
//
//   f(&(struct p){1, 2});  ->  struct p literal;
//                              f(&(literal = (struct p){1, 2}));

#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {

static bool isOnlyRead(const Port &P, const Expr *E) {
  const Stmt *User = P.user(E);
  if (const auto *Member = dyn_cast_if_present<MemberExpr>(User))
    return isOnlyRead(P, Member);
  const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(User);
  return Cast && Cast->getCastKind() == CK_LValueToRValue;
}

/// The parser makes a literal of an argument for a transparent union.
static void rewriteUnionArgument(Port &P, const CompoundLiteralExpr *E) {
  const auto *List = cast<InitListExpr>(E->getInitializer());
  const Expr *Value = List->getInit(0);
  P.Edit.wrap(P.range(Value),
              P.castTo(E->getType(), Value) + "{." +
                  P.Name.of(List->getInitializedFieldInUnion()).str() + " = ",
              "}", Layer::Operand);
}

/// Whether a literal names a variable of the declaration that it is part of.
static bool mentionsOwner(const Port &P, Range Literal) {
  for (const NamedDecl *Owner : P.outermost(Literal.Begin).Declarators)
    for (unsigned I = Literal.Begin; I < Literal.End; ++I)
      if (P.Tokens[I].Spelling == Owner->getName())
        return true;
  return false;
}

static void rewriteLiteral(Port &P, const CompoundLiteralExpr *E) {
  Range R = P.range(E);
  Text Values = P.range(E->getInitializer());
  QualType T = P.Type.unqualified(E->getType());
  bool IsScalar = T->isScalarType();
  if (isOnlyRead(P, E)) {
    if (IsScalar)
      P.Edit.replace(R, "(" + P.castTo(T, E) + "(" + Values + "))");
    return;
  }

  std::string Name = P.Name.fresh("literal").str();
  if (!P.function(R.Begin) && mentionsOwner(P, R)) {
    std::string Declarator = P.Type.spell(T, R.Begin, Name);
    P.declareAhead(R, hidden("extern __device__ " + Declarator + ";") + " ");
    P.Edit.wrap(P.anchor(R.Begin), "",
                " " + hidden("__device__ " + Declarator + " = " + Values + ";"),
                Layer::Prelude);
    P.Edit.replace(R, Name);
  } else if (P.isStaticInitializer(R.Begin)) {
    P.declareAhead(R, (P.function(R.Begin) ? "static " : "static __device__ ") +
                          P.Type.spell(T, R.Begin, Name) + " = " + Values +
                          "; ");
    P.Edit.replace(R, Name);
  } else if (T->isArrayType()) {
    // Only within a record can an array be assigned.
    P.declareAhead(R, "struct { " + P.Type.spell(T, R.Begin, "array") + "; } " +
                          Name + "; ");
    P.Edit.replace(R, "(" + Name + " = {" + Values + "}).array");
  } else {
    P.declareAhead(R, P.Type.spell(T, R.Begin, Name) + "; ");
    P.Edit.replace(R, "(" + Name + " = " + (IsScalar ? "" : P.castTo(T, E)) +
                          Values + ")");
  }
}

void rewriteCompoundLiterals(Port &P) {
  for (const auto *E : P.all<CompoundLiteralExpr>()) {
    if (E->getLParenLoc().isValid())
      rewriteLiteral(P, E);
    else
      rewriteUnionArgument(P, E);
  }
}

} // namespace mpi2gpu::rewrite
