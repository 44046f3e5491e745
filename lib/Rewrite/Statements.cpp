// Statements that C++ is stricter about.

#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

/// A way from one token to another, by `goto` or `switch`.
struct Jump {
  unsigned From;
  unsigned To;
};

} // namespace

/// All jumps, in the order of their targets.
static std::vector<Jump> findJumps(const Port &P) {
  std::vector<Jump> Jumps;
  auto Add = [&](SourceLocation From, const Stmt *To) {
    Jumps.push_back({P.Tokens.at(From), P.Tokens.at(To->getBeginLoc())});
  };
  for (const auto *Goto : P.all<GotoStmt>())
    Add(Goto->getGotoLoc(), Goto->getLabel()->getStmt());
  for (const auto *Switch : P.all<SwitchStmt>())
    for (const SwitchCase *Case = Switch->getSwitchCaseList(); Case;
         Case = Case->getNextSwitchCase())
      Add(Switch->getSwitchLoc(), Case);
  // A computed goto may be anywhere in its function.
  for (const auto *Address : P.all<AddrLabelExpr>())
    Add(P.function(P.range(Address).Begin)->getLocation(),
        Address->getLabel()->getStmt());
  llvm::sort(Jumps, [](Jump A, Jump B) { return A.To < B.To; });
  return Jumps;
}

/// C++ allows no jump into the scope of a variable that has an initializer.
static void splitBypassedInitializers(Port &P) {
  std::vector<Jump> Jumps = findJumps(P);
  for (const Declaration &D : P.Declarations) {
    if (D.Scope != Declaration::Block)
      continue;
    const Stmt *Block = P.parent(D.Statement);
    while (!isa<CompoundStmt, ForStmt>(Block))
      Block = P.parent(Block);
    Range Scope = {D.Tokens.End, P.statement(Block).End};
    bool IsBypassed = false;
    for (auto J = llvm::partition_point(
             Jumps, [&](Jump J) { return J.To < Scope.Begin; });
         J != Jumps.end() && J->To < Scope.End && !IsBypassed; ++J)
      IsBypassed = !Scope.contains(J->From);
    for (const NamedDecl *Declarator : D.Declarators)
      if (const auto *V = dyn_cast<VarDecl>(Declarator);
          IsBypassed && V && V->hasLocalStorage() && V->hasInit() &&
          !V->getType()->isVariablyModifiedType())
        P.Plans[V].Assign = true;
  }
}

/// In C the body of a loop may declare the loop's own variables anew.
static void separateLoopBody(Port &P, const ForStmt *For) {
  const auto *Head = dyn_cast_if_present<DeclStmt>(For->getInit());
  const auto *Body = dyn_cast<CompoundStmt>(For->getBody());
  if (!Head || !Body)
    return;
  auto IsInHead = [&](const Decl *D) {
    return any_of(Head->decls(), [&](const Decl *Outer) {
      return isa<NamedDecl>(D) && isa<NamedDecl>(Outer) &&
             cast<NamedDecl>(D)->getDeclName() ==
                 cast<NamedDecl>(Outer)->getDeclName();
    });
  };
  if (any_of(Body->body(), [&](const Stmt *S) {
        return isa<DeclStmt>(S) && any_of(cast<DeclStmt>(S)->decls(), IsInHead);
      }))
    P.Edit.wrap(P.statement(Body), "{", "}", Layer::Declaration);
}

static void rewriteReturn(Port &P, const ReturnStmt *Return) {
  unsigned Keyword = P.Tokens.at(Return->getReturnLoc());
  bool IsVoid = P.function(Keyword)->getReturnType()->isVoidType();
  const Expr *Value = Return->getRetValue();
  if (!Value && !IsVoid)
    P.Edit.wrap(Range::of(Keyword), "", " {}");
  else if (Value && IsVoid && !Value->IgnoreImplicit()->getType()->isVoidType())
    P.replaceOperand(Value, "(void)" + P.operand(Value), Layer::Operand);
}

/// Only a function that is called `main` returns 0 by itself.
static void endMain(Port &P, const FunctionDecl *Main) {
  const auto *Body = cast<CompoundStmt>(Main->getBody());
  if (!Main->getReturnType()->isVoidType() &&
      !isa_and_present<ReturnStmt>(Body->body_back()))
    P.Edit.wrap(Range::of(P.Tokens.at(Body->getRBracLoc())), "return 0; ", "");
}

void rewriteStatements(Port &P) {
  splitBypassedInitializers(P);
  for (const auto *For : P.all<ForStmt>())
    separateLoopBody(P, For);
  for (const auto *Return : P.all<ReturnStmt>())
    rewriteReturn(P, Return);
  for (const auto *F : P.declared<FunctionDecl>())
    if (F->getName() == "main" && F->doesThisDeclarationHaveABody())
      endMain(P, F);
}

} // namespace mpi2gpu::rewrite
