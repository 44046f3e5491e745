// Conversions that C makes by itself and C++ only when asked, and casts that
// C++ refuses.

#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

class Converter {
public:
  explicit Converter(Port &P) : P(P) {}
  void rewrite(const ImplicitCastExpr *E);
  void rewrite(const CStyleCastExpr *E);

private:
  void rewriteNull(const ImplicitCastExpr *E);
  void rewriteDecay(const ImplicitCastExpr *E);
  bool pointerNeedsCast(const ImplicitCastExpr *E) const;
  bool acceptsConst(const Expr *E) const;
  bool narrows(const ImplicitCastExpr *E) const;
  bool isOrdered(const Expr *E) const;
  void spellOut(const CastExpr *E, const std::string &Through = "");

  Port &P;
};

} // namespace

/// Whether `E` is `((void *)0)`, which becomes `nullptr`.
static bool isNull(const Expr *E) {
  const auto *Cast = dyn_cast<CStyleCastExpr>(E->IgnoreParens());
  return Cast && isa<ParenExpr>(E) && isa<IntegerLiteral>(Cast->getSubExpr()) &&
         Cast->getType()->isVoidPointerType() &&
         !Cast->getType()->getPointeeType().hasQualifiers() &&
         Cast->getCastKind() == CK_NullToPointer;
}

void Converter::spellOut(const CastExpr *E, const std::string &Through) {
  P.replaceOperand(E, P.castTo(E->getType(), E) + Through + P.operand(E),
                   Layer::Conversion);
}

/// Whether `E` is an operand of `<`, `>`, `<=` or `>=`.
bool Converter::isOrdered(const Expr *E) const {
  const auto *User = dyn_cast_if_present<BinaryOperator>(P.user(E));
  return User && User->isRelationalOp();
}

bool Converter::pointerNeedsCast(const ImplicitCastExpr *E) const {
  QualType From = P.Type.lower(E->getSubExpr()->getType())->getPointeeType();
  QualType To = P.Type.lower(E->getType())->getPointeeType();
  if (From.isNull() || To.isNull() || From == To)
    return false;
  bool IsSame = From.getUnqualifiedType() == To.getUnqualifiedType();
  bool HasFunction = From->isFunctionType() || To->isFunctionType();
  const Stmt *User = P.user(E);
  if (const auto *Binary = dyn_cast_if_present<BinaryOperator>(User);
      Binary && Binary->isComparisonOp())
    return !IsSame &&
           (HasFunction || !(From->isVoidType() || To->isVoidType()));
  if (From.getCVRQualifiers() & ~To.getCVRQualifiers())
    return true;
  if (IsSame)
    return From->isArrayType();
  return HasFunction || !To->isVoidType() ||
         isa_and_present<AbstractConditionalOperator>(User);
}

/// Whether all that is done with the pointer `E` can be done to constants.
bool Converter::acceptsConst(const Expr *E) const {
  const Stmt *User = P.user(E);
  if (const auto *Cast = dyn_cast_if_present<CastExpr>(User))
    return isa<ExplicitCastExpr>(Cast) || !Cast->getType()->isPointerType() ||
           Cast->getType()->getPointeeType().isConstQualified();
  if (const auto *Choice = dyn_cast_if_present<ConditionalOperator>(User))
    return acceptsConst(Choice);
  if (const auto *Element = dyn_cast_if_present<ArraySubscriptExpr>(User))
    return isa_and_present<ImplicitCastExpr>(P.user(Element));
  const auto *Call = dyn_cast_if_present<CallExpr>(User);
  const auto *Prototype = Call && Call->getDirectCallee()
                              ? Call->getCallee()
                                    ->IgnoreImplicit()
                                    ->getType()
                                    ->getAs<FunctionProtoType>()
                              : nullptr;
  if (!Prototype)
    return false;
  for (unsigned I = Prototype->getNumParams(); I < Call->getNumArgs(); ++I)
    if (Call->getArg(I)->IgnoreParens() == E)
      return true;
  return false;
}

void Converter::rewriteDecay(const ImplicitCastExpr *E) {
  const Expr *Array = E->getSubExpr()->IgnoreParens();
  const auto *String = dyn_cast<StringLiteral>(Array);
  if (String ? String->getCharByteWidth() > 1 ||
                   (!Array->getType().isConstant(P.Context) && !acceptsConst(E))
             : !Array->isLValue())
    spellOut(E);
}

void Converter::rewriteNull(const ImplicitCastExpr *E) {
  const Expr *Null = E->getSubExpr();
  const auto *Choice =
      dyn_cast_if_present<AbstractConditionalOperator>(P.user(E));
  // Two null pointers do not tell C++ of what type they are.
  bool IsUntyped =
      Choice && E != Choice->getTrueExpr() &&
      Choice->getTrueExpr()->IgnoreImpCasts()->isNullPointerConstant(
          P.Context, Expr::NPC_NeverValueDependent);
  if (isOrdered(E) || IsUntyped ||
      !(isa<IntegerLiteral>(Null->IgnoreParens()) || isNull(Null)))
    spellOut(E);
}

/// Whether an arithmetic conversion can lose something where C++ forbids that.
bool Converter::narrows(const ImplicitCastExpr *E) const {
  const Stmt *User = P.parent(E);
  while (isa_and_present<ConstantExpr>(User))
    User = P.parent(User);
  if (!isa_and_present<InitListExpr, CaseStmt>(User))
    return false;
  const ASTContext &Context = P.Context;
  const Expr *Value = E->getSubExpr();
  QualType From = P.Type.lower(Value->getType()),
           To = P.Type.lower(E->getType());
  if (From == To)
    return false;
  if (From->isRealFloatingType() && To->isRealFloatingType())
    return Context.getTypeSize(To) < Context.getTypeSize(From) &&
           !isa<FloatingLiteral>(Value);
  if (!From->isIntegerType() || !To->isRealType())
    return true;
  if (std::optional<llvm::APSInt> Known =
          Value->getIntegerConstantExpr(Context)) {
    if (To->isRealFloatingType())
      return Known->getSignificantBits() > 24;
    llvm::APSInt Converted = Known->extOrTrunc(Context.getIntWidth(To));
    Converted.setIsSigned(To->isSignedIntegerType());
    return !llvm::APSInt::isSameValue(*Known, Converted);
  }
  return !To->isIntegerType() ||
         Context.getIntWidth(To) <= Context.getIntWidth(From) ||
         (From->isSignedIntegerType() && To->isUnsignedIntegerType());
}

void Converter::rewrite(const ImplicitCastExpr *E) {
  if (!P.Tokens.has(E->getBeginLoc()))
    return;
  QualType From = E->getSubExpr()->getType();
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
    // A volatile record has no copy constructor.
    if (From->isRecordType() && From.isVolatileQualified())
      P.castAwayVolatile(E, E->getType(), Layer::Conversion);
    return;
  case CK_ArrayToPointerDecay:
    return rewriteDecay(E);
  case CK_NullToPointer:
    return rewriteNull(E);
  case CK_NoOp:
  case CK_BitCast:
    if (From->isVoidPointerType() &&
        E->getSubExpr()->isNullPointerConstant(P.Context,
                                               Expr::NPC_NeverValueDependent))
      return rewriteNull(E);
    if (From->isVectorType() || pointerNeedsCast(E))
      spellOut(E);
    return;
  case CK_IntegralToPointer:
    return spellOut(E);
  case CK_PointerToIntegral:
    return spellOut(E, "(unsigned long)");
  case CK_ToVoid:
    if (isa_and_present<AbstractConditionalOperator>(P.parent(E)))
      spellOut(E);
    return;
  case CK_PointerToBoolean:
    if (isNull(E->getSubExpr()) || narrows(E))
      spellOut(E);
    return;
  case CK_IntegralCast:
    // C++ does not promote a bit-field that has been through a `?:`.
    if (narrows(E) ||
        (E->getSubExpr()->getSourceBitField() &&
         isa_and_present<AbstractConditionalOperator>(P.parent(E))))
      spellOut(E);
    return;
  case CK_IntegralToBoolean:
  case CK_FloatingToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_FloatingCast:
    if (narrows(E))
      spellOut(E);
    return;
  default:
    return;
  }
}

void Converter::rewrite(const CStyleCastExpr *E) {
  const Expr *Value = E->getSubExpr();
  Range R = P.range(Value);
  if (E->getCastKind() == CK_PointerToIntegral &&
      P.Context.getTypeSize(E->getType()) <
          P.Context.getTypeSize(Value->getType()))
    P.Edit.wrap(R, "(unsigned long)", "", Layer::Operand);
  else if (E->getCastKind() == CK_ToUnion)
    P.Edit.wrap(R,
                "{." + P.Name.require(E->getTargetUnionField()).str() + " = ",
                "}", Layer::Operand);
}

void rewriteConversions(Port &P) {
  Converter C(P);
  for (const auto *E : P.all<ImplicitCastExpr>())
    C.rewrite(E);
  for (const auto *E : P.all<CStyleCastExpr>())
    C.rewrite(E);
  // Token by token, so that it can be done once in the definition of NULL.
  for (const auto *E : P.all<ParenExpr>())
    if (Range R = P.range(E); isNull(E) && !isa<ParenExpr>(E->getSubExpr()))
      for (unsigned I = R.Begin; I < R.End; ++I)
        P.Edit.respell(I, I == R.Begin ? "nullptr" : "");
}

} // namespace mpi2gpu::rewrite
