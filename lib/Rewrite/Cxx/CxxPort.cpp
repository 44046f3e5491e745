#include "Rewrite/Cxx/CxxPort.h"
#include "Rewrite/Listing.h"
#include "abi/PortedText.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/LangStandard.h"

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

class CxxWalk : public ConstDynamicRecursiveASTVisitor {
public:
  explicit CxxWalk(CxxPort &P) : P(P) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(const Decl *D) override {
    return !D || P.Tokens.isIncluded(D->getLocation()) ||
           ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitDeclaratorDecl(const DeclaratorDecl *D) override {
    return add(P.Declarators, D, D->getLocation());
  }
  bool VisitLambdaExpr(const LambdaExpr *E) override {
    return add(P.Lambdas, E, E->getBeginLoc());
  }
  bool VisitDeclRefExpr(const DeclRefExpr *E) override {
    return add(P.References, E, E->getLocation());
  }
  bool VisitPredefinedExpr(const PredefinedExpr *E) override {
    return add(P.FunctionNames, E, E->getLocation());
  }

private:
  template <typename T>
  bool add(std::vector<const T *> &List, const T *Node, SourceLocation L) {
    if (P.Tokens.has(L))
      List.push_back(Node);
    return true;
  }

  CxxPort &P;
};

} // namespace

CxxPort::CxxPort(ASTContext &Context, Source &Tokens)
    : Context(Context), Tokens(Tokens) {
  CxxWalk(*this).TraverseAST(Context);
}

std::string print(CxxPort &P) {
  // No edit covers more than one token, so none overlap.
  P.Edit.merge(P.Tokens.size());
  std::vector<Piece> Pieces = P.Edit.apply({0, P.Tokens.size()});
  llvm::StringSet<> Words;
  for (unsigned I = 0; I < P.Tokens.size(); ++I)
    if (P.Tokens[I].IsWord)
      Words.insert(P.Tokens[I].Spelling);

  StringRef Standard =
      LangStandard::getLangStandardForKind(P.Context.getLangOpts().LangStd)
          .getName();
  Listing List(P.Tokens, {Pieces}, Words);
  List.Out.writeLines(
      (abi::PortedFromCxx + Standard + ".\n" + P.Opening).str());
  List.print(Pieces);
  List.printRest();
  return List.Out.take();
}

} // namespace mpi2gpu::rewrite
