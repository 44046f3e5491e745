// Statements that C++ is stricter about, and inline assembly.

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

/// Whether a function can ever run. Headers are full of those that cannot.
static bool isReachable(const Port &P, const FunctionDecl *F,
                        llvm::DenseSet<const Decl *> &Visited) {
  if (!F || P.Context.DeclMustBeEmitted(F))
    return true;
  return F->isReferenced() && Visited.insert(F).second &&
         any_of(P.all<DeclRefExpr>(), [&](const DeclRefExpr *E) {
           return declaresSameEntity(E->getDecl(), F) &&
                  isReachable(P, P.function(P.range(E).Begin), Visited);
         });
}

/// Assembly without instructions is a barrier to the optimiser, and can copy a
/// value. Its constraints name the host's registers, so it does without them.
static void rewriteAssembly(Port &P, const GCCAsmStmt *S) {
  if (!StringRef(S->getAsmString()).trim().empty()) {
    llvm::DenseSet<const Decl *> Visited;
    if (isReachable(P, P.function(P.statement(S).Begin), Visited))
      P.refuse(
          S->getAsmLoc(), "inline assembly",
          "write it in C, or select the program's portable code with -D or -U");
    return P.Edit.replace(P.statement(S), "__builtin_trap();",
                          Layer::Declaration);
  }
  SmallVector<const Expr *> Outputs(S->outputs());
  Text Effects;
  for (unsigned I = 0; I < S->getNumInputs(); ++I) {
    const Expr *Input = S->getInputExpr(I);
    if (unsigned Tied;
        !StringRef(S->getInputConstraint(I)).getAsInteger(10, Tied)) {
      const Expr *Output = std::exchange(Outputs[Tied], nullptr);
      Effects += P.operand(Output) + " = " +
                 P.castTo(Output->getType(), Output) +
                 (Input->getType()->isPointerType() ? "(unsigned long)" : "") +
                 P.operand(Input) + "; ";
    } else if (Input->HasSideEffects(P.Context)) {
      Effects += "(void)" + P.operand(Input) + "; ";
    }
  }
  for (const Expr *Output : Outputs)
    if (Output && Output->HasSideEffects(P.Context))
      Effects += "(void)" + P.operand(Output) + "; ";
  if (S->getNumInputs() + S->getNumOutputs() + S->getNumClobbers() +
      S->getNumLabels())
    P.Edit.replace(P.statement(S),
                   "{ " + Effects + R"(__asm__ volatile("" ::: "memory"); })",
                   Layer::Declaration);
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

  for (const auto *S : P.all<GCCAsmStmt>())
    rewriteAssembly(P, S);
  for (const auto *D : P.declared<FileScopeAsmDecl>()) {
    if (!StringRef(D->getAsmString()).trim().empty())
      P.refuse(D->getAsmLoc(), "assembly", "write it in C");
    P.Edit.remove(P.outermost(P.at(D)).Tokens, Layer::Declaration);
  }
}

} // namespace mpi2gpu::rewrite
