#include "Rewrite/Port.h"

using namespace clang;

namespace mpi2gpu::rewrite {

void Port::declareAhead(Range Needs, Text Declares) {
  Preludes.emplace(Needs.End - 1, std::move(Declares));
}

void Port::declareOnEntry(const FunctionDecl *F, const Text &Statements) {
  Entries[F] += Statements;
}

void Port::finishEdits() {
  llvm::MapVector<unsigned, Text> Ahead;
  for (const auto &[Last, Declares] : Preludes)
    Ahead[anchor(Last).Begin] += Declares;
  for (const auto &[First, Declares] : Ahead)
    Edit.wrap(anchor(First), Declares, "", Layer::Prelude);

  for (const auto &[F, Statements] : Entries) {
    if (Statements.empty())
      continue;
    Range Body = statement(F->getBody());
    // Local labels must be the first thing in their block.
    if (Tokens.is(Body.Begin + 1, tok::kw___label__))
      Edit.wrap(Body, "{ " + Statements, " }", Layer::Prelude);
    else
      Edit.wrap(Range::of(Body.Begin), "", " " + Statements, Layer::Prelude);
  }
}

Text Port::operand(const Expr *E) const {
  if (isa<BinaryOperator, AbstractConditionalOperator>(E->IgnoreImplicit()))
    return Text("(") + range(E) + ")";
  return range(E);
}

void Port::replaceOperand(const Expr *E, Text With, Layer L) {
  Range R = range(E);
  bool BindsLoosely = Tokens.is(R.Begin - 1, tok::kw_sizeof);
  for (tok::TokenKind Postfix : {tok::l_paren, tok::l_square, tok::period,
                                 tok::arrow, tok::plusplus, tok::minusminus})
    BindsLoosely |= Tokens.is(R.End, Postfix);
  Edit.replace(R, BindsLoosely ? "(" + With + ")" : std::move(With), L);
}

void Port::castAwayVolatile(const Expr *E, QualType T, Layer L) {
  Range R = range(E);
  Edit.wrap(R, "const_cast<" + Type.spell(T, R.Begin) + " &>(", ")", L);
}

std::string Port::castTo(QualType T, const Expr *E) {
  return "(" + Type.spell(T.getUnqualifiedType(), range(E).Begin) + ")";
}

void Port::refuse(SourceLocation L, StringRef What, StringRef Remedy) const {
  DiagnosticsEngine &Engine = Context.getDiagnostics();
  Engine.Report(L, Engine.getCustomDiagID(DiagnosticsEngine::Error,
                                          "%0 cannot be ported to a GPU; %1"))
      << What << Remedy;
}

} // namespace mpi2gpu::rewrite
