// Variable-length arrays, for which CUDA has no types at all.
//
// Such an array, and any pointer to it, becomes a pointer to its first element
// of fixed size. Each length is saved in a variable at the point where C
// evaluates it, and indexing, pointer arithmetic and sizeof are spelled out:
//
//   double a[n][m];     const long a_length = n, a_length2 = m;
//                       __mpi2gpu_scope a_scope; double *a = (double *)...;
//   a[i][j]             (a + i * a_length2)[j]
//   sizeof a[0]         (a_length2 * sizeof(double))

#include "Rewrite/Port.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

constexpr char StackSupport[] = R"(
extern "C" __device__ void *__mpi2gpu_stack_mark();
extern "C" __device__ void *__mpi2gpu_stack_allocate(unsigned long, unsigned long);
extern "C" __device__ void __mpi2gpu_stack_release(void *);
// Frees the variable-length arrays that follow it in its block.
struct __mpi2gpu_scope {
  void *mark;
  __device__ __attribute__((always_inline)) __mpi2gpu_scope() { mark = __mpi2gpu_stack_mark(); }
  __device__ __attribute__((always_inline)) ~__mpi2gpu_scope() { __mpi2gpu_stack_release(mark); }
};
)";

namespace {

class ArrayLowering {
public:
  explicit ArrayLowering(Port &P) : P(P) {}
  void run();

private:
  SmallVector<Text> saveLengths(TypeLoc L, StringRef Hint, Text *Declarations);
  Text declareLengths(const NamedDecl *D);
  void saveLengths(const Expr *E, const TypeSourceInfo *Written);
  void planDeclarator(const NamedDecl *D);
  Text count(QualType T, SourceLocation L);
  Text scaled(const Expr *Index, QualType T);
  void rewriteUnary(const UnaryOperator *E);
  void rewriteBinary(const BinaryOperator *E);
  void rewriteSize(const UnaryExprOrTypeTraitExpr *E);

  Port &P;
  /// The variable that holds the value of each length.
  llvm::DenseMap<const Expr *, StringRef> Lengths;
};

} // namespace

static bool pointsToVariableArray(const Expr *E) {
  return E->getType()->isPointerType() &&
         E->getType()->getPointeeType()->isVariableArrayType();
}

/// Names the lengths that are written in a type, and returns the expressions
/// that C evaluates for it. With `Declarations`, which then declares the names,
/// these are assignments, and without they are initializers.
SmallVector<Text> ArrayLowering::saveLengths(TypeLoc L, StringRef Hint,
                                             Text *Declarations) {
  SmallVector<Text> Steps;
  while (L && L.getType()->isVariablyModifiedType()) {
    auto Array = L.getAs<VariableArrayTypeLoc>();
    const Expr *Length = Array ? Array.getTypePtr()->getSizeExpr() : nullptr;
    auto Of = L.getAs<TypeOfExprTypeLoc>();
    if (Length) {
      StringRef Name = Lengths[Length] = P.Name.fresh(Hint + "length");
      Steps.push_back(Text(Name) + " = " + P.operand(Length));
      if (Declarations)
        *Declarations += Text("long ") + Name + "; ";
      else
        Steps.back() = "const long " + Steps.back();
    } else if (Of && Of.getUnderlyingExpr()->HasSideEffects(P.Context)) {
      Steps.push_back("(void)" + P.operand(Of.getUnderlyingExpr()));
    }
    auto OfType = L.getAs<TypeOfTypeLoc>();
    L = OfType ? OfType.getUnmodifiedTInfo()->getTypeLoc() : L.getNextTypeLoc();
  }
  return Steps;
}

Text ArrayLowering::declareLengths(const NamedDecl *D) {
  Text Statements;
  if (const TypeSourceInfo *Written = writtenType(D))
    for (const Text &Step :
         saveLengths(Written->getTypeLoc(), D->getName().str() + "_", nullptr))
      Statements += Step + "; ";
  return Statements;
}

/// Evaluates the lengths in the type of a cast or the like ahead of it.
void ArrayLowering::saveLengths(const Expr *E, const TypeSourceInfo *Written) {
  Text Declarations, Assignments;
  for (const Text &Step : saveLengths(Written->getTypeLoc(), "", &Declarations))
    Assignments += Step + ", ";
  Range R = P.range(E);
  if (Assignments.empty() || !P.function(R.Begin))
    return;
  P.declareAhead(R, Declarations);
  P.Edit.wrap(R, "(" + Assignments, ")", Layer::Lengths);
}

/// How many elements of fixed size make up a `T`.
Text ArrayLowering::count(QualType T, SourceLocation L) {
  Text Product;
  while (const auto *Array = P.Context.getAsVariableArrayType(T)) {
    StringRef Length = Lengths.lookup(Array->getSizeExpr());
    if (Length.empty() && P.function(P.Tokens.at(L)))
      P.refuse(L, "this variable-length array",
               "give its type a name with typedef");
    Product += (Product.empty() ? "" : " * ") + Text(Length);
    T = Array->getElementType();
  }
  return Product;
}

Text ArrayLowering::scaled(const Expr *Index, QualType T) {
  return P.operand(Index) + " * " + count(T, Index->getBeginLoc());
}

void ArrayLowering::planDeclarator(const NamedDecl *D) {
  Plan &Wanted = P.Plans[D];
  const auto *V = dyn_cast<VarDecl>(D);
  if (!V) {
    Wanted.Replacement.emplace();
    return;
  }
  if (!V->getType()->isVariableArrayType())
    return;

  unsigned At = P.at(V);
  QualType Element = P.Type.element(V->getType());
  Wanted.Type = P.Context.getPointerType(Element);
  Wanted.Before +=
      Text("__mpi2gpu_scope ") + P.Name.fresh(V->getName() + "_scope") + "; ";
  Text Bytes = count(V->getType(), V->getLocation()) + " * sizeof(" +
               P.Type.spell(Element, At) + ")";
  // Native stacks align arrays to 16 bytes, and programs come to rely on it.
  int64_t Alignment =
      std::max<int64_t>(P.Context.getDeclAlign(V).getQuantity(), 16);
  Text Memory = "__mpi2gpu_stack_allocate(" + Bytes + ", " +
                llvm::itostr(Alignment) + ")";
  if (V->hasInit()) // Only `{}` is allowed.
    Memory = "__builtin_memset(" + Memory + ", 0, " + Bytes + ")";
  Wanted.Initializer = "(" + P.Type.spell(Wanted.Type, At) + ")" + Memory;
}

void ArrayLowering::rewriteUnary(const UnaryOperator *E) {
  const Expr *Operand = E->getSubExpr();
  Range R = P.range(E);
  if (E->getOpcode() == UO_Deref
          ? pointsToVariableArray(Operand)
          : E->getOpcode() == UO_AddrOf && pointsToVariableArray(E))
    return P.Edit.replace(R, P.range(Operand));
  if (!E->isIncrementDecrementOp() || !pointsToVariableArray(E))
    return;
  Text Step = count(E->getType()->getPointeeType(), E->getExprLoc());
  bool Up = E->isIncrementOp();
  Text Stepped =
      Text("(") + P.range(Operand) + (Up ? " += " : " -= ") + Step + ")";
  if (E->isPostfix() && !P.isDiscarded(E))
    Stepped = "(" + Stepped + (Up ? " - " : " + ") + Step + ")";
  P.Edit.replace(R, Stepped);
}

void ArrayLowering::rewriteBinary(const BinaryOperator *E) {
  const Expr *Pointer = E->getLHS(), *Index = E->getRHS();
  if (!E->isAdditiveOp() && !E->isCompoundAssignmentOp())
    return;
  if (!pointsToVariableArray(Pointer))
    std::swap(Pointer, Index);
  if (!pointsToVariableArray(Pointer))
    return;
  QualType Array = Pointer->getType()->getPointeeType();
  if (Index->getType()->isPointerType())
    P.Edit.wrap(P.range(E), "((",
                ") / (" + count(Array, E->getExprLoc()) + "))");
  else
    P.Edit.replace(P.range(Index), scaled(Index, Array), Layer::Operand);
}

void ArrayLowering::rewriteSize(const UnaryExprOrTypeTraitExpr *E) {
  QualType T = E->getTypeOfArgument();
  if (!T->isVariableArrayType())
    return;
  Range R = P.range(E);
  Text Answer = Range::of(R.Begin) + Text("(") +
                P.Type.spell(P.Type.element(T), R.Begin) + ")";
  if (E->getKind() == UETT_SizeOf) {
    Answer = count(T, E->getExprLoc()) + " * " + Answer;
    if (!E->isArgumentType() &&
        !isa<DeclRefExpr>(E->getArgumentExpr()->IgnoreParens()))
      Answer = Text("(void)") + P.range(E->getArgumentExpr()) + ", " + Answer;
  }
  P.Edit.replace(R, "(" + Answer + ")");
}

void ArrayLowering::run() {
  SmallVector<const NamedDecl *> Declarators;
  for (const Declaration &D : P.Declarations)
    for (const NamedDecl *Declarator : D.Declarators) {
      const auto *F = dyn_cast<FunctionDecl>(Declarator);
      const auto *V = dyn_cast<VarDecl>(Declarator);
      if (F && F->doesThisDeclarationHaveABody() && !D.IsUnused) {
        for (const ParmVarDecl *Parameter : F->parameters())
          P.declareOnEntry(F, declareLengths(Parameter));
      } else if (D.Scope == Declaration::Block && !F &&
                 (V ? V->getType() : writtenType(Declarator)->getType())
                     ->isVariablyModifiedType()) {
        P.Plans[Declarator].Before += declareLengths(Declarator);
        Declarators.push_back(Declarator);
      }
    }
  for (const auto *E : P.all<Expr>()) {
    if (const auto *Cast = dyn_cast<CStyleCastExpr>(E))
      saveLengths(E, Cast->getTypeInfoAsWritten());
    else if (const auto *Argument = dyn_cast<VAArgExpr>(E))
      saveLengths(E, Argument->getWrittenTypeInfo());
    else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E))
      saveLengths(E, Literal->getTypeSourceInfo());
    else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
             Size && Size->isArgumentType() && Size->getKind() == UETT_SizeOf &&
             Size->getArgumentType()->isVariableArrayType())
      saveLengths(E, Size->getArgumentTypeInfo());
  }

  for (const NamedDecl *D : Declarators)
    planDeclarator(D);
  for (const auto *E : P.all<Expr>()) {
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      rewriteUnary(Unary);
    else if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      rewriteBinary(Binary);
    else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E))
      rewriteSize(Size);
    else if (const auto *Row = dyn_cast<ArraySubscriptExpr>(E);
             Row && E->getType()->isVariableArrayType())
      P.Edit.replace(P.range(E), "(" + P.operand(Row->getBase()) + " + " +
                                     scaled(Row->getIdx(), E->getType()) + ")");
  }
}

void rewriteVariableArrays(Port &P) {
  P.Support.push_back({"__mpi2gpu_scope", StackSupport});
  ArrayLowering(P).run();
}

} // namespace mpi2gpu::rewrite
