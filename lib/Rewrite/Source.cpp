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
    if (S.isIncluded(Begin))
      return;
    if (Name.getIdentifierInfo()->isStr("__host__"))
      S.AfterHost.insert(S.Tokens.size());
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

  void MacroUndefined(const Token &Name, const MacroDefinition &Definition,
                      const MacroDirective *) override {
    if (!SM.isWrittenInCommandLineFile(Name.getLocation()))
      add(Aside::Undefine, Name.getLocation(),
          {Name.getIdentifierInfo()->getName(), Definition.getMacroInfo()});
  }

  bool HandleComment(Preprocessor &, SourceRange Comment) override {
    if (!SM.isInSystemHeader(Comment.getBegin()))
      add(Aside::Comment, Comment, {});
    return false;
  }

private:
  void add(decltype(Aside::Kind) Kind, SourceRange Written, Macro Subject) {
    if (!S.isIncluded(Written.getBegin()))
      S.Asides.push_back({Kind, unsigned(S.Tokens.size()), Written, Subject});
  }

  Source &S;
  const SourceManager &SM;
};

class Source::DirectiveListener : public PPCallbacks {
public:
  explicit DirectiveListener(Source &S) : S(S) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File && !S.isIncluded(Hash) && S.isInIncludedFolder(File->getName()))
      add(Hash, "#include <" + Name + ">");
  }

  void PragmaDirective(SourceLocation L, PragmaIntroducerKind) override {
    if (S.isIncluded(L) || S.PP.getSourceManager().isWrittenInBuiltinFile(L))
      return;
    std::string Words = restOfLine();
    if (Words != " once" && !StringRef(Words).ends_with(" system_header"))
      add(L, "#pragma" + Words);
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    use(Name, Definition);
  }
  void Defined(const Token &Name, const MacroDefinition &Definition,
               SourceRange) override {
    use(Name, Definition);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Definition) override {
    use(Name, Definition);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Definition) override {
    use(Name, Definition);
  }

private:
  /// For `_Pragma` too, the current lexer stands at the pragma's first word.
  std::string restOfLine() const {
    auto &Current = *static_cast<Lexer *>(S.PP.getCurrentLexer());
    StringRef Buffer = Current.getBuffer();
    Lexer Raw(SourceLocation(), S.PP.getLangOpts(), Buffer.begin(),
              Current.getBufferLocation(), Buffer.end());
    Raw.setParsingPreprocessorDirective(true);
    std::string Words;
    for (Token T; Raw.LexFromRawLexer(T), !T.isOneOf(tok::eod, tok::eof);) {
      if (Words.empty() || T.hasLeadingSpace())
        Words += ' ';
      Words.append(Raw.getBufferLocation() - T.getLength(), T.getLength());
    }
    return Words;
  }

  void add(SourceLocation L, const Twine &Line) {
    Latest = S.Asides.size();
    S.Asides.push_back({.Kind = Aside::Directive,
                        .NextToken = unsigned(S.Tokens.size()),
                        .Written = L,
                        .Lines = (Line + "\n").str()});
  }

  void use(const Token &Name, const MacroDefinition &Definition) {
    Macro Used{Name.getIdentifierInfo()->getName(), Definition.getMacroInfo()};
    if (!Latest || !Used.Definition || Used.Definition->isBuiltinMacro())
      return;
    Aside &Directive = S.Asides[*Latest];
    SourceLocation Where =
        S.PP.getSourceManager().getExpansionLoc(Name.getLocation());
    bool IsInPragma = Directive.Lines.starts_with("#pragma") &&
                      &Directive == &S.Asides.back() &&
                      Directive.NextToken == S.Tokens.size();
    if ((IsInPragma || S.isIncluded(Where)) && !S.isIncluded(Used) &&
        !is_contained(Directive.Needs, Used))
      Directive.Needs.push_back(Used);
  }

  Source &S;
  std::optional<size_t> Latest;
};

Source::Source(Preprocessor &PP, std::vector<std::string> IncludedFolders)
    : PP(PP), IncludedFolders(std::move(IncludedFolders)) {
  if (!this->IncludedFolders.empty())
    PP.addPPCallbacks(std::make_unique<DirectiveListener>(*this));
  auto Owned = std::make_unique<Listener>(*this);
  PP.addCommentHandler(Owned.get());
  PP.addPPCallbacks(std::move(Owned));
  PP.setTokenWatcher([this](const Token &T) { record(T); });
}

bool Source::isInIncludedFolder(StringRef Path) const {
  return llvm::any_of(IncludedFolders, [&](StringRef Folder) {
    return Path.starts_with(Folder);
  });
}

bool Source::isIncluded(SourceLocation L) const {
  if (IncludedFolders.empty() || L.isInvalid())
    return false;
  const SourceManager &SM = PP.getSourceManager();
  FileID File = SM.getFileID(SM.getExpansionLoc(L));
  if (auto Known = IncludedFiles.find(File); Known != IncludedFiles.end())
    return Known->second;
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  bool Included = Entry && (isInIncludedFolder(Entry->getName()) ||
                            isIncluded(SM.getIncludeLoc(File)));
  return IncludedFiles[File] = Included;
}

bool Source::isIncluded(const Macro &M) const {
  if (IncludedFolders.empty() || !M.Definition)
    return false;
  SourceLocation L = M.Definition->getDefinitionLoc();
  return isIncluded(L) || PP.getSourceManager().isWrittenInBuiltinFile(L);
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
  if (is(Tokens.size() - 1, tok::eof) || isIncluded(T.getLocation()))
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

  if (!PP.getLangOpts().CPlusPlus)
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
