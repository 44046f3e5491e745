#include "Rewrite/Source.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace mpi2gpu::rewrite {

class Source::Listener : public PPCallbacks, public CommentHandler {
public:
  explicit Listener(Source &S) : S(S), SM(S.PP.getSourceManager()) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange R, const MacroArgs *Arguments) override {
    SourceLocation Begin = SM.getExpansionLoc(R.getBegin());
    SourceLocation End = SM.getExpansionRange(R.getEnd()).getEnd();
    if (S.Calls.empty() || Begin < S.Calls.back().Written.getBegin() ||
        Begin > S.Calls.back().Written.getEnd())
      S.Calls.push_back({{Begin, End}});

    // An expansion that ends in a macro's name goes on to read its arguments.
    MacroCall &Call = S.Calls.back();
    Call.Written.setEnd(std::max(End, Call.Written.getEnd()));
    const MacroInfo *Info = Definition.getMacroInfo();
    if (llvm::none_of(Call.Macros,
                      [&](const Macro &M) { return M.Definition == Info; }))
      Call.Macros.push_back({Name.getIdentifierInfo()->getName(), Info});

    if (Arguments && any_of(Info->tokens(), [](const Token &T) {
          return T.isOneOf(tok::hash, tok::hashhash);
        }))
      for (unsigned I = 0; I < Arguments->getNumMacroArguments(); ++I)
        for (const Token *T = Arguments->getUnexpArgument(I);
             T->isNot(tok::eof); ++T)
          S.Verbatim.insert(SM.getSpellingLoc(T->getLocation()));
  }

  void MacroDefined(const Token &Name, const MacroDirective *D) override {
    add(Aside::Define, Name.getLocation(),
        {Name.getIdentifierInfo()->getName(), D->getMacroInfo()});
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    add(Aside::Undefine, Name.getLocation(),
        {Name.getIdentifierInfo()->getName(), nullptr});
  }

  bool HandleComment(Preprocessor &, SourceRange Comment) override {
    if (!SM.isInSystemHeader(Comment.getBegin()))
      add(Aside::Comment, Comment, {});
    return false;
  }

private:
  void add(decltype(Aside::Kind) Kind, SourceRange Written, Macro Subject) {
    S.Asides.push_back({Kind, unsigned(S.Tokens.size()), Written, Subject});
  }

  Source &S;
  const SourceManager &SM;
};

Source::Source(Preprocessor &PP) : PP(PP) {
  auto Owned = std::make_unique<Listener>(*this);
  PP.addCommentHandler(Owned.get());
  PP.addPPCallbacks(std::move(Owned));
  PP.setTokenWatcher([this](const Token &T) { record(T); });
}

/// GCC lets a global variable be called `index` or `round` if no header
/// declares that function. Clang would too, if it did not know the function
/// while it reads the variable's declarator, which ends at the token after the
/// name.
void Source::allowLibraryNames(const Token &T) {
  IdentifierInfo *Name = std::exchange(
      PreviousName, T.is(tok::identifier) ? T.getIdentifierInfo() : nullptr);
  if (!Name)
    return;
  if (T.is(tok::l_paren)) {
    if (unsigned Builtin = HiddenBuiltins.lookup(Name))
      Name->setBuiltinID(Builtin);
  } else if (Name->getBuiltinID() && OpenBrackets.empty() &&
             !Name->getName().starts_with("__")) {
    HiddenBuiltins[Name] = Name->getBuiltinID();
    Name->clearBuiltinID();
  }
}

void Source::record(const Token &T) {
  if (T.is(tok::annot_embed))
    PP.Diag(T, PP.getDiagnostics().getCustomDiagID(
                   DiagnosticsEngine::Error,
                   "#embed cannot be ported yet; include "
                   "the bytes as a list of numbers"));
  // Pragmas reach the parser as annotations, and some with names after them.
  if (T.isAnnotation()) {
    PragmaNames = T.isOneOf(tok::annot_pragma_weak, tok::annot_pragma_unused) +
                  2 * T.isOneOf(tok::annot_pragma_weakalias,
                                tok::annot_pragma_redefine_extname);
    return;
  }
  if (PragmaNames) {
    --PragmaNames;
    return;
  }
  if (is(Tokens.size() - 1, tok::eof))
    return;
  unsigned Index = Tokens.size();

  SmallString<64> Buffer;
  StringRef Spelling;
  if (T.isOneOf(tok::l_brace, tok::r_brace, tok::l_square, tok::r_square))
    Spelling = tok::getPunctuatorSpelling(T.getKind()); // Never a digraph.
  else if (T.isNot(tok::eof))
    Spelling = PP.getSpelling(T, Buffer);
  if (Spelling.data() == Buffer.data())
    Spelling = Spelling.copy(Spellings);
  Tokens.push_back({Spelling, T.getLocation(), T.getKind(),
                    T.hasLeadingSpace() || T.isAtStartOfLine(),
                    T.getIdentifierInfo() != nullptr, Index});
  Indices[T.getLocation()] = Index;

  allowLibraryNames(T);
  if (T.isOneOf(tok::l_paren, tok::l_brace, tok::l_square)) {
    OpenBrackets.push_back(Index);
  } else if (T.isOneOf(tok::r_paren, tok::r_brace, tok::r_square) &&
             !OpenBrackets.empty()) {
    std::swap(Tokens[Index].Partner, Tokens[OpenBrackets.back()].Partner);
    OpenBrackets.pop_back();
  }

  if (T.getLocation().isMacroID() && !Calls.empty() &&
      PP.getSourceManager().getExpansionLoc(T.getLocation()) ==
          Calls.back().Written.getBegin()) {
    Range &Expansion = Calls.back().Expansion;
    Expansion = {Expansion.empty() ? Index : Expansion.Begin, Index + 1};
  }
}

unsigned Source::at(SourceLocation L) const {
  auto Found = Indices.find(L);
  if (Found == Indices.end())
    llvm::report_fatal_error("the rewriter found no token at " +
                                 Twine(L.printToString(PP.getSourceManager())) +
                                 "; please report this with the source file",
                             false);
  return Found->second;
}

unsigned Source::skipAttributes(unsigned I) const {
  while (is(I, tok::kw___attribute))
    I = skip(I + 1);
  return I;
}

unsigned Source::blockEnd(unsigned I) const {
  while (I < size() && !is(I, tok::r_brace))
    I = skip(I);
  return I;
}

} // namespace mpi2gpu::rewrite
