// Gives `main` and the functions of libc the names that they have in ported C.
//
//   #include <cstdio>     #include <cstdio>
//                     ->  extern "C" __device__ __typeof__(puts) mpi2gpu_puts;
//   std::puts("hi");      mpi2gpu_puts("hi");
//
// The compile step makes one symbol of both names, so a use that cannot safely
// be respelled is left as it is.

#include "Rewrite/Cxx/CxxPort.h"
#include "Rewrite/KnownNames.h"
#include "abi/PortedText.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include <map>

using namespace clang;

namespace mpi2gpu::rewrite {

static std::string redirected(const NamedDecl *D) {
  return abi::RedirectPrefix + D->getName().str();
}

static bool isMain(const Decl *D) {
  return isa<FunctionDecl>(D) && cast<FunctionDecl>(D)->isMain();
}

/// Only `main` returns 0 by running off its end.
static void addReturns(CxxPort &P, const Stmt *Body) {
  if (const auto *Try = dyn_cast<CXXTryStmt>(Body)) {
    addReturns(P, Try->getTryBlock());
    for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
      addReturns(P, Try->getHandler(I)->getHandlerBlock());
  } else if (!isa_and_present<ReturnStmt>(
                 cast<CompoundStmt>(Body)->body_back())) {
    P.Edit.wrap(Range::of(P.Tokens.at(Body->getEndLoc())), "return 0; ", "");
  }
}

static void keepFunctionNames(CxxPort &P, const Stmt *Body) {
  Range Within = P.Tokens.range(Body->getSourceRange());
  for (const PredefinedExpr *E : P.FunctionNames)
    if (unsigned At = P.Tokens.at(E->getLocation());
        Within.contains(At) && E->getFunctionName())
      P.Edit.replace(Range::of(At),
                     '"' + E->getFunctionName()->getString().str() + '"');
}

void renameMain(CxxPort &P) {
  auto Rename = [&](SourceLocation L, const NamedDecl *Main) {
    P.Edit.respell(P.Tokens.at(L), redirected(Main));
  };
  for (const DeclaratorDecl *D :
       llvm::make_filter_range(P.Declarators, isMain)) {
    Rename(D->getLocation(), D);
    std::string Type = D->getType().getCanonicalType().getAsString(
        P.Context.getPrintingPolicy());
    P.Opening = "extern \"C\" __device__ int " + redirected(D) +
                Type.substr(Type.find('(')) + ";\n";
    if (cast<FunctionDecl>(D)->doesThisDeclarationHaveABody()) {
      addReturns(P, D->getBody());
      keepFunctionNames(P, D->getBody());
    }
  }
  for (const DeclRefExpr *E : P.References)
    if (isMain(E->getDecl()))
      Rename(E->getLocation(), E->getDecl());
}

static bool isRedirectable(const FunctionDecl *F) {
  if (!F->isExternC() || F->isDefined() || F->hasAttr<AsmLabelAttr>() ||
      F->hasAttr<ReturnsTwiceAttr>() || isPureBuiltin(F) ||
      isOwnName(F->getName()))
    return false;
  // `__typeof__` needs one function of the name.
  auto Namesakes =
      F->getDeclContext()->getRedeclContext()->lookup(F->getDeclName());
  return llvm::all_of(Namesakes, [&](const NamedDecl *Other) {
    return isa<TagDecl>(Other) ||
           declaresSameEntity(Other->getUnderlyingDecl(), F);
  });
}

/// The #include that first declares a function.
static Aside *inclusionOf(CxxPort &P, const FunctionDecl *F) {
  const SourceManager &SM = P.Context.getSourceManager();
  SourceLocation L = F->getFirstDecl()->getLocation();
  if (!P.Tokens.isIncluded(L))
    return nullptr;
  while (P.Tokens.isIncluded(L))
    L = SM.getIncludeLoc(SM.getFileID(SM.getExpansionLoc(L)));
  L = SM.getExpansionLoc(L);
  for (Aside &A : llvm::reverse(P.Tokens.Asides))
    if (A.Kind == Aside::Directive && A.Written.getBegin().isFileID() &&
        SM.isWrittenInSameFile(A.Written.getBegin(), L) &&
        A.Written.getBegin() < L)
      return &A;
  return nullptr;
}

/// The compile step would take the prefix off such a symbol too.
static void refuseOwnPrefixes(CxxPort &P) {
  DiagnosticsEngine &Engine = P.Context.getDiagnostics();
  for (const DeclaratorDecl *D : P.Declarators) {
    const auto *F = dyn_cast<FunctionDecl>(D);
    bool IsUnmangled =
        F ? F->isExternC()
          : isa<VarDecl>(D) && D->hasExternalFormalLinkage() &&
                (cast<VarDecl>(D)->isExternC() ||
                 D->getDeclContext()->getRedeclContext()->isTranslationUnit());
    if (IsUnmangled && D->getIdentifier() &&
        D->getName().starts_with(abi::RedirectPrefix))
      Engine.Report(D->getLocation(),
                    Engine.getCustomDiagID(
                        DiagnosticsEngine::Error,
                        "ported C++ reserves the prefix of %0; rename it"))
          << D;
  }
}

void redirectLibc(CxxPort &P) {
  refuseOwnPrefixes(P);

  // In a template, one word may name another function in each instantiation.
  std::map<unsigned, const DeclRefExpr *> Uses;
  for (const DeclRefExpr *E : P.References) {
    const DeclRefExpr *&Use =
        Uses.try_emplace(P.Tokens.at(E->getLocation()), E).first->second;
    if (Use && !declaresSameEntity(Use->getDecl(), E->getDecl()))
      Use = nullptr;
  }

  const SourceManager &SM = P.Context.getSourceManager();
  llvm::DenseSet<const Decl *> Declared;
  for (auto [Name, E] : Uses) {
    const auto *F = E ? dyn_cast<FunctionDecl>(E->getDecl()) : nullptr;
    if (!F || !F->getIdentifier() || P.Tokens[Name].Spelling != F->getName() ||
        P.Tokens.isIncluded(SM.getSpellingLoc(E->getLocation())) ||
        !isRedirectable(F))
      continue;
    Aside *Inclusion = inclusionOf(P, F);
    if (!Inclusion)
      continue;
    if (Declared.insert(F->getCanonicalDecl()).second)
      Inclusion->Lines += "extern \"C\" __device__ __typeof__(" +
                          F->getName().str() + ") " + redirected(F) + ";\n";
    for (unsigned Qualifier = P.Tokens.at(E->getBeginLoc()); Qualifier < Name;
         ++Qualifier)
      P.Edit.respell(Qualifier, "");
    P.Edit.respell(Name, redirected(F));
  }
}

} // namespace mpi2gpu::rewrite
