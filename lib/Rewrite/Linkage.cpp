// Which declaration defines a symbol, with what type, and who else can see it.
//
// C lets a file declare a symbol many times, with types that merely agree, or
// not at all. C++ wants one definition, one type, and a declaration ahead of
// every use.

#include "Rewrite/Port.h"
#include "abi/PortedText.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

static bool isAtFileScope(const Decl *D) {
  return D->getLexicalDeclContext()->isFileContext();
}

/// How much a declaration says about the type of its symbol.
static int completeness(const ValueDecl *D) {
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return F->doesThisDeclarationHaveABody() ? 2 : F->hasPrototype();
  return !D->getType()->isIncompleteArrayType();
}

QualType Port::symbolType(const ValueDecl *D) const {
  const ValueDecl *Best = Symbols.lookup(symbolName(D));
  return (Best && D->hasLinkage() ? Best : D)->getType();
}

static void chooseTypes(Port &P) {
  auto Consider = [&](const ValueDecl *D) {
    if (!isa<FunctionDecl, VarDecl>(D) || !D->hasLinkage() ||
        D->hasAttr<OverloadableAttr>())
      return;
    const ValueDecl *&Best = P.Symbols[symbolName(D)];
    if (!Best || (completeness(D) >= completeness(Best) && P.isWritten(D)))
      Best = D;
  };
  for (const auto *D : P.declared<ValueDecl>())
    Consider(D);
  for (const auto *E : P.all<DeclRefExpr>())
    if (!P.isWritten(E->getDecl()))
      Consider(E->getDecl());

  for (const auto *D : P.declared<DeclaratorDecl>())
    if (isa<FunctionDecl, VarDecl>(D) && D->hasLinkage() &&
        !P.isSameSymbolType(writtenType(D)->getType(), P.symbolType(D)))
      P.Plans[D].Type = P.symbolType(D);
}

bool Port::isSameSymbolType(QualType A, QualType B) {
  if (A->isArrayType() && B->isArrayType()) {
    A = Context.getAsArrayType(A)->getElementType();
    B = Context.getAsArrayType(B)->getElementType();
  }
  return Type.isSame(A, B);
}

/// Declares the functions that are called without a declaration.
static void declareImplicitFunctions(Port &P) {
  llvm::StringSet<> Done;
  for (const auto *E : P.all<DeclRefExpr>()) {
    const auto *F = dyn_cast<FunctionDecl>(E->getDecl());
    if (!F)
      continue;
    unsigned Builtin = F->getBuiltinID();
    if (Builtin == Builtin::BIalloca) {
      P.Edit.respell(P.range(E).Begin, "__builtin_alloca");
      continue;
    }
    if (P.isWritten(F) ||
        (Builtin && symbolName(F) == F->getName() &&
         !P.Context.BuiltinInfo.isPredefinedLibFunction(Builtin)) ||
        !Done.insert(symbolName(F)).second)
      continue;
    unsigned At = P.outermost(P.range(E).Begin).Tokens.Begin;
    P.declareAhead(Range::of(At),
                   "__device__ " +
                       P.Type.spell(P.symbolType(F), At, P.Name.of(F).str()) +
                       "; ");
  }
}

/// An inline definition in C is an external one unless every declaration asks
/// otherwise, and then it is what C++ calls inline.
static void planFunction(Port &P, const FunctionDecl *F) {
  const FunctionDecl *Definition = F->getMostRecentDecl()->getDefinition();
  if (F->doesThisDeclarationHaveABody() && F != Definition) {
    P.Plans[F].Replacement.emplace(); // GNU's `extern inline`, defined again.
    return;
  }
  if (!F->isInlineSpecified())
    return;
  if (!Definition || !isAtFileScope(F) || P.at(F) > P.at(Definition) ||
      (F->hasExternalFormalLinkage() &&
       (!Definition->isInlined() ||
        Definition->isInlineDefinitionExternallyVisible())))
    P.Plans[F].DropInline = true;
}

/// Whether the type of a tentative definition is completed only later.
static bool isAheadOfType(const Port &P, const VarDecl *V) {
  const RecordDecl *Record = V->getType()->getAsRecordDecl();
  return Record && P.at(Record->getDefinitionOrSelf()) > P.at(V);
}

/// The declaration that is to define a variable, if one of them can.
static const VarDecl *chooseDefinition(const Port &P, const VarDecl *V) {
  if (const VarDecl *Initialized = V->getDefinition())
    return Initialized;
  const VarDecl *First = nullptr;
  for (const VarDecl *Other : V->redecls())
    if (Other->isThisDeclarationADefinition() && !isAheadOfType(P, Other) &&
        (!First || P.at(Other) < P.at(First)))
      First = Other;
  return First;
}

static bool isCommon(const Port &P, const VarDecl *V) {
  return V->hasExternalFormalLinkage() && !V->getAnyInitializer() &&
         (V->hasAttr<CommonAttr>() ||
          (P.CommonSymbols && !V->hasAttr<NoCommonAttr>()));
}

static void planVariable(Port &P, const VarDecl *V) {
  if (!isAtFileScope(V)) {
    if (!V->hasExternalFormalLinkage())
      P.Plans[V].Replacement =
          Text("using ::") + Namespace + "::" + P.Name.of(V) + ";";
    return;
  }
  const VarDecl *Definition = chooseDefinition(P, V);
  bool IsStatic = !V->hasExternalFormalLinkage();
  bool IsConstant = V->getType().isConstant(P.Context);
  Plan &Wanted = P.Plans[V];
  // `static` cannot declare a variable without defining it.
  Wanted.Hide = IsStatic && Definition != V->getFirstDecl();
  if (V == Definition) {
    Wanted.AddExtern = IsConstant && !IsStatic;
    Wanted.AddWeak = isCommon(P, V);
    if (!V->hasInit() && IsConstant)
      Wanted.Initializer = "{}";
    if (!V->hasInit() && writtenType(V)->getType()->isIncompleteArrayType())
      Wanted.Type = P.symbolType(V);
    return;
  }
  if (IsStatic && Definition && P.at(V) > P.at(Definition))
    Wanted.Replacement.emplace();
  Wanted.AddExtern = true;

  if (!Definition && V == V->getActingDefinition()) {
    std::string Defines =
        "__device__ " +
        P.Type.spell(V->getType(), P.Tokens.size() - 1, P.Name.of(V).str()) +
        " = {};";
    P.Epilogue += (IsStatic ? hidden(Defines) : Defines) + "\n";
  }
}

/// An alias names its target by the symbol, which has to be the ported one.
static void rewriteAlias(Port &P, const ValueDecl *D, const AliasAttr *Alias) {
  const ValueDecl *Target = P.Symbols.lookup(Alias->getAliasee());
  if (!Target || Target->hasAttr<AsmLabelAttr>())
    return;
  std::string Name = P.Name.of(Target).str();
  if (P.isWritten(D)) {
    Range R = P.attribute(Alias);
    P.Edit.replace({R.Begin + 2, R.End - 1}, "\"" + Name + "\"");
  } else { // #pragma weak alias = target
    P.Epilogue += "extern __device__ " +
                  P.Type.spell(Target->getType(), P.Tokens.size() - 1,
                               P.Name.of(D).str()) +
                  " __attribute__((weak, alias(\"" + Name + "\")));\n";
  }
  if (Target->hasExternalFormalLinkage())
    return;
  const auto *First = cast<ValueDecl>(Target->getCanonicalDecl());
  if (isa<VarDecl>(First))
    P.Plans[First].AddLabel = true;
  else
    P.declareAhead(Range::of(P.at(First)),
                   "__device__ static " +
                       P.Type.spell(Target->getType(), P.at(First), Name) +
                       " __asm__(\"" + Name + "\"); ");
}

/// Has a constructor or destructor called from the section for its priority.
template <typename Attribute>
static void schedule(Port &P, const FunctionDecl *F, StringRef Section) {
  const auto *A = F->getMostRecentDecl()->getAttr<Attribute>();
  if (!A || !F->doesThisDeclarationHaveABody())
    return;
  const Expr *Priority = A->getPriority();
  std::string Name = P.Name.of(F).str();
  P.Epilogue +=
      "__device__ __attribute__((used, section(\"" + Section.str() +
      (Priority ? llvm::toString(Priority->EvaluateKnownConstInt(P.Context), 10)
                : "65535") +
      "\"))) static void " + P.Name.fresh("run_" + F->getName()).str() +
      "() { " + Name + "(" +
      llvm::join(SmallVector<StringRef>(F->getNumParams(), "{}"), ", ") +
      "); }\n";
}

void rewriteLinkage(Port &P) {
  chooseTypes(P);
  declareImplicitFunctions(P);
  for (const auto *F : P.declared<FunctionDecl>()) {
    planFunction(P, F);
    schedule<ConstructorAttr>(P, F, abi::ConstructorSection);
    schedule<DestructorAttr>(P, F, abi::DestructorSection);
  }
  for (const auto *V : P.declared<VarDecl>())
    if (V->hasLinkage())
      planVariable(P, V);
  for (const Decl *D : P.Context.getTranslationUnitDecl()->decls())
    if (const auto *Alias = D->getAttr<AliasAttr>();
        Alias && !Alias->isInherited())
      rewriteAlias(P, cast<ValueDecl>(D), Alias);
}

} // namespace mpi2gpu::rewrite
