#include "Rewrite/Macros.h"
#include "Rewrite/Layout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace mpi2gpu::rewrite {

/// Whether two tokens that C keeps apart are one in C++.
static bool fuseInCxx(const Token &Left, const Token &Right) {
  if (Right.hasLeadingSpace() || Right.isAtStartOfLine())
    return false;
  auto IsWord = [](const Token &T) {
    return T.is(tok::raw_identifier) || T.getIdentifierInfo();
  };
  return (Left.isLiteral() && IsWord(Right)) ||
         (IsWord(Left) && Right.isLiteral()) ||
         (Left.isOneOf(tok::period, tok::arrow) && Right.is(tok::star)) ||
         (Left.is(tok::lessequal) && Right.is(tok::greater));
}

static bool anyFuseInCxx(ArrayRef<Token> Tokens) {
  return std::ranges::adjacent_find(Tokens, fuseInCxx) != Tokens.end();
}

/// Whether C++ forbids a macro of this name, or the ported text needs the word.
static bool isReserved(StringRef Name) {
  static const llvm::StringSet<> Reserved = {
      "and",          "and_eq",        "bitand",     "bitor",
      "compl",        "not",           "not_eq",     "or",
      "or_eq",        "xor",           "xor_eq",     "namespace",
      "extern",       "struct",        "union",      "device",
      "__annotate__", "__attribute__", "__device__", "__location__",
      "__cplusplus",  "__host__"};
  return Reserved.contains(Name) || Name.starts_with("__STDC");
}

bool KeptMacros::canKeep(const Macro &M) {
  auto [Entry, IsNew] = CanKeep.try_emplace(M.Definition, false);
  const MacroInfo &Info = *M.Definition;
  if (!IsNew || Words.contains(M.Name) || isReserved(M.Name))
    return Entry->second;
  // #line keeps these two right.
  if (Info.isBuiltinMacro())
    return Entry->second = M.Name == "__LINE__" ||
                           (M.Name == "__FILE__" &&
                            Tokens.PP.getLangOpts().MacroPrefixMap.empty());
  // Standards differ on the comma in `, ## __VA_ARGS__` of such a macro.
  bool HasLoneEllipsis = Info.hasCommaPasting() && Info.getNumParams() == 1;
  return Entry->second =
             !HasLoneEllipsis && !anyFuseInCxx(Info.tokens()) &&
             none_of(Info.params(), [](const IdentifierInfo *Parameter) {
               return isReserved(Parameter->getName());
             });
}

SmallVector<Token> KeptMacros::lex(const MacroCall &Call) const {
  const SourceManager &SM = Tokens.PP.getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(Call.Written.getBegin());
  StringRef Buffer = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), Tokens.PP.getLangOpts(),
            Buffer.begin(), Buffer.begin() + Offset, Buffer.end());
  Raw.SetCommentRetentionState(true);
  SmallVector<Token> Written;
  do
    Raw.LexFromRawLexer(Written.emplace_back());
  while (Written.back().getLocation() < Call.Written.getEnd() &&
         Written.back().isNot(tok::eof));
  return Written;
}

bool KeptMacros::canKeep(const MacroCall &Call) {
  if (!all_of(Call.Macros, [&](const Macro &M) { return canKeep(M); }))
    return false;
  if (Call.Written.getBegin() == Call.Written.getEnd())
    return true;
  // Compilers differ on which line a call of several lines is on.
  const SourceManager &SM = Tokens.PP.getSourceManager();
  if (any_of(Call.Macros,
             [](const Macro &M) { return M.Name == "__LINE__"; }) &&
      SM.getSpellingLineNumber(Call.Written.getBegin()) !=
          SM.getSpellingLineNumber(Call.Written.getEnd()))
    return false;
  SmallVector<Token> Written = lex(Call);
  return !anyFuseInCxx(Written) && none_of(Written, [](const Token &T) {
    return T.isOneOf(tok::hash, tok::eof);
  });
}

/// Whether the pieces are the tokens of the expansion, one by one.
static bool isIntact(const MacroCall &Call, ArrayRef<Piece> Pieces) {
  for (auto [I, Step] : enumerate(Pieces)) {
    bool IsToken = Step.Kind == Piece::Token || Step.Kind == Piece::Respelled;
    if ((I % 2 ? Step.Kind != Piece::Position : !IsToken) ||
        Step.Index != Call.Expansion.Begin + (I + 1) / 2)
      return false;
  }
  return Pieces.size() == KeptMacros::length(Call);
}

/// A written token has one spelling, however often it is expanded. If that
/// suits this expansion too, it is now held to it.
bool KeptMacros::agreeOnSpellings(ArrayRef<Piece> Expansion) {
  const SourceManager &SM = Tokens.PP.getSourceManager();
  llvm::SmallDenseMap<SourceLocation, StringRef> Needed;
  for (const Piece &Step : Expansion) {
    if (Step.Kind == Piece::Position)
      continue;
    SourceLocation Written = SM.getSpellingLoc(Tokens[Step.Index].Location);
    bool IsRespelled = Step.Kind == Piece::Respelled;
    if (IsRespelled && (Tokens.Verbatim.contains(Written) ||
                        SM.isWrittenInScratchSpace(Written)))
      return false;
    StringRef Spelling =
        IsRespelled ? Step.Spelling : Tokens[Step.Index].Spelling;
    if (Needed.try_emplace(Written, Spelling).first->second != Spelling ||
        Spellings.lookup_or(Written, Spelling) != Spelling)
      return false;
  }
  Spellings.insert_range(Needed);
  return true;
}

KeptMacros::KeptMacros(const Source &Tokens, ArrayRef<ArrayRef<Piece>> Texts,
                       const llvm::StringSet<> &Words)
    : Tokens(Tokens), Words(Words) {
  llvm::DenseMap<unsigned, const MacroCall *> Starts;
  for (const MacroCall &Call : Tokens.Calls)
    if (!Call.Expansion.empty())
      Starts[Call.Expansion.Begin] = &Call;
  for (ArrayRef<Piece> Pieces : Texts)
    for (auto [I, Step] : enumerate(Pieces)) {
      const MacroCall *Call = Starts.lookup(Step.Index);
      if (!Call)
        continue;
      ArrayRef<Piece> Expansion =
          Pieces.drop_front(I).take_front(length(*Call));
      if (!isIntact(*Call, Expansion) || !canKeep(*Call) ||
          !agreeOnSpellings(Expansion))
        continue;
      Calls[&Step] = Call;
      for (const Macro &M : Call->Macros)
        if (!M.Definition->isBuiltinMacro())
          Definitions.insert(M.Definition);
    }
}

std::string KeptMacros::spell(const Token &T) const {
  auto Found = Spellings.find(T.getLocation());
  return Found == Spellings.end() ? Tokens.PP.getSpelling(T)
                                  : Found->second.str();
}

std::string KeptMacros::define(const Macro &M) const {
  std::string Line = "#define " + M.Name.str();
  const MacroInfo &Info = *M.Definition;
  if (Info.isFunctionLike()) {
    Line += '(';
    for (auto [I, Parameter] : enumerate(Info.params())) {
      Line += I ? ", " : "";
      if (!Info.isC99Varargs() || I + 1 < Info.getNumParams())
        Line += Parameter->getName();
    }
    Line += Info.isVariadic() ? "...)" : ")";
  }
  bool WantsSpace = true;
  for (const Token &T : Info.tokens()) {
    std::string Spelling = spell(T);
    WantsSpace |= T.hasLeadingSpace();
    if (Spelling.empty())
      continue;
    StringRef Before =
        lineBefore(Tokens.PP.getSourceManager(), T.getLocation());
    if (std::exchange(WantsSpace, false))
      Line += Before.trim().empty() && !Before.empty() ? " \\\n" + Before.str()
                                                       : " ";
    Line += Spelling;
  }
  return Line + "\n";
}

} // namespace mpi2gpu::rewrite
