// Single words: C's keywords in their C++ spelling, and names that have to
// change.

#include "Rewrite/Port.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

static bool isQualifier(tok::TokenKind Kind) {
  return Kind == tok::kw_const || Kind == tok::kw_volatile ||
         Kind == tok::kw_restrict;
}

/// Whether the token is one of those in `a[static const restrict 3]`.
static bool qualifiesArrayParameter(const Source &Tokens, unsigned I) {
  unsigned Before = I;
  while (Before > 0 && (isQualifier(Tokens[Before].Kind) ||
                        Tokens.is(Before, tok::kw_static)))
    --Before;
  return Tokens.is(Before, tok::l_square);
}

static bool repeatsQualifier(const Source &Tokens, unsigned I) {
  if (!isQualifier(Tokens[I].Kind))
    return false;
  for (unsigned J = I; J > 0 && Tokens[J - 1].IsWord; --J)
    if (Tokens[J - 1].Kind == Tokens[I].Kind)
      return true;
  return false;
}

static StringRef spellingOf(Port &P, unsigned I) {
  const SourceToken &Token = P.Tokens[I];
  if (qualifiesArrayParameter(P.Tokens, I) || repeatsQualifier(P.Tokens, I))
    return "";
  switch (Token.Kind) {
  case tok::identifier:
    return P.Name.ofWord(Token.Spelling);
  case tok::kw_auto:
  case tok::kw_register:
  case tok::kw___extension__:
  case tok::kw__Thread_local: // Each rank is one thread, with its own globals.
  case tok::kw_thread_local:
  case tok::kw___thread:
    return "";
  case tok::kw__Bool:
    return "bool";
  case tok::kw_restrict:
    return "__restrict__";
  case tok::kw__Noreturn:
    return "__attribute__((noreturn))";
  case tok::kw__Alignof:
    return "__alignof__";
  case tok::kw__Static_assert:
    return "static_assert";
  case tok::kw_typeof:
    return "__typeof__";
  default:
    return Token.Spelling;
  }
}

static void rename(Port &P, SourceLocation L, const NamedDecl *D) {
  if (!D->getIdentifier() || P.Name.of(D) == D->getName() || !P.Tokens.has(L))
    return;
  unsigned I = P.Tokens.at(L);
  if (P.Tokens[I].Spelling == D->getName())
    P.Edit.respell(I, P.Name.of(D));
}

static void renameDesignators(Port &P, const InitListExpr *List) {
  if (List->getSyntacticForm())
    List = List->getSyntacticForm();
  for (const Expr *Value : List->inits())
    if (const auto *Designated = dyn_cast_if_present<DesignatedInitExpr>(Value))
      for (const auto &Step : Designated->designators())
        if (Step.isFieldDesignator() && Step.getFieldDecl())
          rename(P, Step.getFieldLoc(), Step.getFieldDecl());
}

static void renameEverything(Port &P) {
  for (const auto *D : P.declared<NamedDecl>())
    rename(P, D->getLocation(), D);
  for (const auto *E : P.all<DeclRefExpr>())
    rename(P, E->getLocation(), E->getDecl());
  for (const auto *E : P.all<MemberExpr>())
    rename(P, E->getMemberLoc(), E->getMemberDecl());
  for (const auto *List : P.all<InitListExpr>())
    renameDesignators(P, List);
  for (const auto *E : P.all<OffsetOfExpr>())
    for (unsigned I = 0; I < E->getNumComponents(); ++I)
      if (const OffsetOfNode &Step = E->getComponent(I);
          Step.getKind() == OffsetOfNode::Field)
        rename(P, Step.getEndLoc(), Step.getField());
  for (TypeLoc L : P.WrittenTypes)
    if (auto Record = L.getAs<RecordTypeLoc>())
      rename(P, Record.getNameLoc(), Record.getDecl());
}

/// Removes one attribute, and with it the `__attribute__` that it has to
/// itself.
static void removeAttribute(Port &P, Range R) {
  if (P.Tokens.is(R.Begin - 3, tok::kw___attribute) &&
      P.Tokens.is(R.End, tok::r_paren))
    R = {R.Begin - 3, R.End + 2};
  P.Edit.remove(R);
}

static void rewriteAttribute(Port &P, const Attr *A) {
  Range R = P.attribute(A);
  if (const auto *Cleanup = dyn_cast<CleanupAttr>(A)) {
    rename(P, P.Tokens[R.Begin + 2].Location, Cleanup->getFunctionDecl());
  } else if (const auto *Aligned = dyn_cast<AlignedAttr>(A);
             Aligned && Aligned->isAlignas()) {
    unsigned Bytes = Aligned->getAlignment(P.Context) / 8;
    P.Edit.replace(R, Bytes ? "__attribute__((aligned(" + llvm::utostr(Bytes) +
                                  ")))"
                            : "");
  } else if (isa<ConstructorAttr, DestructorAttr, DiagnoseIfAttr, CommonAttr,
                 NoCommonAttr, TLSModelAttr, TransparentUnionAttr,
                 UnavailableAttr, OverloadableAttr>(A)) {
    // These have had their effect on the parse, or on Linkage.cpp.
    removeAttribute(P, R);
  }
}

void rewriteWords(Port &P) {
  for (unsigned I = 0; I < P.Tokens.size(); ++I)
    if (P.Tokens[I].IsWord)
      if (StringRef Spelling = spellingOf(P, I);
          Spelling != P.Tokens[I].Spelling)
        P.Edit.respell(I, Spelling);
  renameEverything(P);

  for (const auto *D : P.declared<Decl>())
    for (const Attr *A : D->attrs())
      if (!A->isInherited() && !A->isImplicit() &&
          P.Tokens.has(A->getLocation()))
        rewriteAttribute(P, A);
}

} // namespace mpi2gpu::rewrite
