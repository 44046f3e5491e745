// What a compiler works out from types and constants. C++ gives some
// expressions another type (`'a'`, `a < b`, `c ? ch : ch`) and folds fewer of
// them, so where it could disagree, it is given C's answer.

#include "Rewrite/Port.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

/// Whether `E` is sure to have the same type in C++.
static bool keepsType(const Expr *E) {
  while (const auto *Parens = dyn_cast<ParenExpr>(E))
    E = Parens->getSubExpr();
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return isa<VarDecl>(Reference->getDecl());
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getOpcode() == UO_Deref;
  if (const auto *String = dyn_cast<StringLiteral>(E))
    return String->isOrdinary();
  if (const auto *Cast = dyn_cast<CStyleCastExpr>(E))
    return Cast->getCastKind() != CK_NullToPointer;
  return isa<MemberExpr, ArraySubscriptExpr, IntegerLiteral>(E);
}

static std::string spellInteger(const llvm::APSInt &Value) {
  if (Value.isUnsigned() && Value.getBitWidth() >= 32)
    return llvm::toString(Value, 10) + (Value.getBitWidth() > 32 ? "ul" : "u");
  if (Value.getBitWidth() == 64 && Value.isMinSignedValue())
    return "(-9223372036854775807 - 1)";
  return Value.isNegative() ? "(" + llvm::toString(Value, 10) + ")"
                            : llvm::toString(Value, 10);
}

static void fold(Port &P, const Expr *E) {
  Expr::EvalResult Result;
  if (E->EvaluateAsInt(Result, P.Context, Expr::SE_AllowSideEffects))
    P.Edit.replace(P.range(E), spellInteger(Result.Val.getInt()),
                   Layer::Operand);
}

/// Whether C++ is sure to take `E` as a constant, and of the same value.
static bool isPlainConstant(const Stmt *S) {
  if (isa<UnaryExprOrTypeTraitExpr, OffsetOfExpr>(S))
    return true;
  const auto *E = dyn_cast<Expr>(S);
  if (!E || !E->getType()->isIntegerType() || isa<CallExpr>(E))
    return false;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    return isa<EnumConstantDecl>(Reference->getDecl());
  return all_of(S->children(), isPlainConstant);
}

static void foldIfUnusual(Port &P, const Expr *E) {
  if (!E || !P.Tokens.has(E->getBeginLoc()))
    return;
  // Overflow is a warning in C and an error in C++.
  SmallVector<PartialDiagnosticAt> Notes;
  Expr::EvalResult Result;
  Result.Diag = &Notes;
  if (!isPlainConstant(E) ||
      !E->IgnoreImpCasts()->EvaluateAsRValue(Result, P.Context) ||
      Result.HasUndefinedBehavior || !Notes.empty())
    fold(P, E);
}

static void rewriteSize(Port &P, const UnaryExprOrTypeTraitExpr *E) {
  QualType T = E->getTypeOfArgument();
  if (T->isVariableArrayType())
    return;
  Range R = P.range(E);
  if (T->isVoidType() || T->isFunctionType()) {
    P.Edit.replace(R, spellInteger(E->EvaluateKnownConstInt(P.Context)));
  } else if (!E->isArgumentType() && !keepsType(E->getArgumentExpr())) {
    P.Edit.replace(R, Range::of(R.Begin) + Text("(") +
                          P.Type.spell(T, R.Begin) + ")");
  }
}

static void rewriteTypeOf(Port &P, TypeLoc L) {
  auto OfExpression = L.getAs<TypeOfExprTypeLoc>();
  if ((!OfExpression && !L.getAs<TypeOfTypeLoc>()) ||
      L.getType()->isVariablyModifiedType())
    return;
  unsigned Keyword = P.Tokens.at(L.getBeginLoc());
  if (P.Tokens.is(Keyword, tok::kw_typeof) &&
      (!OfExpression || (keepsType(OfExpression.getUnderlyingExpr()) &&
                         !L.getType()->isArrayType())))
    return;
  P.Edit.replace({Keyword, P.Tokens.skip(Keyword + 1)},
                 "__typeof__(" + P.Type.spell(L.getType(), Keyword) + ")");
}

static void respell(Port &P, const TypeSourceInfo *Written, Range Tokens) {
  if (needsRespelling(Written->getTypeLoc(), P.Tokens))
    P.Edit.replace(
        Tokens, P.Type.spell(P.Type.element(Written->getType()), Tokens.Begin));
}

/// The tokens between a parenthesis and its partner.
static Range inside(const Port &P, SourceLocation Parenthesis) {
  unsigned I = P.Tokens.at(Parenthesis);
  auto [Open, Close] = std::minmax(I, P.Tokens[I].Partner);
  return {Open + 1, Close};
}

static void respellTypeNames(Port &P) {
  for (const auto *E : P.all<CStyleCastExpr>())
    respell(P, E->getTypeInfoAsWritten(), inside(P, E->getLParenLoc()));
  for (const auto *E : P.all<UnaryExprOrTypeTraitExpr>())
    if (E->isArgumentType())
      respell(P, E->getArgumentTypeInfo(), inside(P, E->getRParenLoc()));
  for (const auto *E : P.all<VAArgExpr>())
    respell(P, E->getWrittenTypeInfo(),
            {P.range(E->getSubExpr()).End + 1, P.range(E).End - 1});
}

void rewriteQueries(Port &P) {
  for (const auto *E : P.all<GenericSelectionExpr>())
    P.Edit.replace(P.range(E), Text("(") + P.range(E->getResultExpr()) + ")");
  for (const auto *E : P.all<ChooseExpr>())
    P.Edit.replace(P.range(E),
                   Text("(") + P.range(E->getChosenSubExpr()) + ")");
  for (const auto *E : P.all<Expr>()) {
    const auto *Call = dyn_cast<CallExpr>(E);
    if (E->getStmtClass() == Stmt::TypeTraitExprClass ||
        (Call &&
         P.Tokens[P.range(E).Begin].Spelling == "__builtin_classify_type"))
      fold(P, E);
  }
  for (const auto *E : P.all<UnaryExprOrTypeTraitExpr>())
    rewriteSize(P, E);
  respellTypeNames(P);

  for (TypeLoc L : P.WrittenTypes) {
    rewriteTypeOf(P, L);
    if (auto Array = L.getAs<ConstantArrayTypeLoc>())
      foldIfUnusual(P, Array.getSizeExpr());
  }
  for (const auto *Case : P.all<CaseStmt>()) {
    foldIfUnusual(P, Case->getLHS());
    foldIfUnusual(P, Case->getRHS());
  }
  for (const auto *D : P.declared<EnumConstantDecl>())
    foldIfUnusual(P, D->getInitExpr());
  for (const auto *D : P.declared<FieldDecl>())
    foldIfUnusual(P, D->getBitWidth());
  for (const auto *D : P.declared<StaticAssertDecl>())
    foldIfUnusual(P, D->getAssertExpr());
}

} // namespace mpi2gpu::rewrite
