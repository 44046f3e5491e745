// Turns the edited tokens into a file for people to read.
//
// Of the system headers, only what the program uses is printed. Comments come
// back, and so does every macro call whose expansion no edit has touched, with
// the definitions that it needs. A call is written out instead if a C++
// preprocessor could expand it to anything else than the C one did.

#include "Rewrite/Layout.h"
#include "Rewrite/Port.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include <set>

using namespace clang;

namespace mpi2gpu::rewrite {
namespace {

/// A declaration of the file, in its edited form.
struct Section {
  const Declaration *Written;
  std::vector<Piece> Pieces;
  bool IsNeeded = false;
};

class Printer {
public:
  explicit Printer(Port &P)
      : P(P), PP(P.Tokens.PP), SM(PP.getSourceManager()), Out(SM) {}
  std::string print();

private:
  void selectSections();
  void need(StringRef Words, std::vector<StringRef> &New);
  void selectMacroCalls();
  bool canKeep(const Macro &M);
  bool canKeep(const MacroCall &Call);
  SmallVector<Token> lex(SourceRange Written) const;
  void assignAsides();

  void printOpening();
  void printSystemSection(const Section &S);
  void printSection(const Section &S);
  void printAsides(unsigned Token);
  void printAside(const Aside &A);
  void printDefinition(const Macro &M);
  void printCall(const MacroCall &Call);
  void moveTo(unsigned Token, bool WithSpaces);

  Port &P;
  Preprocessor &PP;
  const SourceManager &SM;
  Layout Out;
  std::vector<Section> Sections;
  /// Every word of the ported text, once its macros are expanded.
  llvm::StringSet<> Words;
  /// The calls that are kept, by the first piece of their expansion.
  llvm::DenseMap<const Piece *, const MacroCall *> KeptCalls;
  llvm::DenseMap<const MacroInfo *, bool> CanKeep;
  llvm::DenseSet<const MacroInfo *> KeptMacros;
  /// The macros that are defined at this point of the ported text.
  llvm::StringMap<const MacroInfo *> Defined;
  /// What to print ahead of each token.
  llvm::DenseMap<unsigned, SmallVector<const Aside *, 2>> Asides;
};

} // namespace

void Printer::need(StringRef Text, std::vector<StringRef> &New) {
  auto IsLetter = [](char C) {
    return isAsciiIdentifierContinue(C, true) || !isASCII(C);
  };
  while (!(Text = Text.drop_until(IsLetter)).empty()) {
    StringRef Word = Text.take_while(IsLetter);
    Text = Text.drop_front(Word.size());
    if (auto [Entry, IsNew] = Words.insert(Word); IsNew)
      New.push_back(Entry->getKey());
  }
}

/// Takes the user's declarations, and those of the system's that declare a word
/// of what has been taken.
void Printer::selectSections() {
  llvm::DenseMap<const Declaration *, unsigned> Positions;
  for (const Declaration &D : P.Declarations)
    if (D.Scope == Declaration::File && !D.IsUnused) {
      Positions[&D] = Sections.size();
      Sections.push_back({&D, P.Edit.apply(D.Tokens)});
    }
  llvm::StringMap<SmallVector<unsigned, 1>> Providers;
  for (const auto *D : P.declared<NamedDecl>())
    if (const Declaration &Holder = P.outermost(P.at(D));
        Holder.IsOptional && !isa<FieldDecl, ParmVarDecl>(D) &&
        !D->getParentFunctionOrMethod() &&
        (!isa<TagDecl>(D) || cast<TagDecl>(D)->isThisDeclarationADefinition() ||
         D->isFirstDecl()))
      Providers[P.Name.of(D)].push_back(Positions.lookup(&Holder));

  std::vector<StringRef> New;
  auto Take = [&](Section &S) {
    if (std::exchange(S.IsNeeded, true))
      return;
    for (const Piece &Step : S.Pieces)
      if (Step.Kind == Piece::Words)
        need(Step.Spelling, New);
      else if (Step.Kind == Piece::Token && P.Tokens[Step.Index].IsWord)
        need(P.Tokens[Step.Index].Spelling, New);
  };
  need(P.Epilogue, New);
  for (Section &S : Sections)
    if (!S.Written->IsOptional)
      Take(S);
  while (!New.empty()) {
    StringRef Word = New.back();
    New.pop_back();
    for (unsigned Position : Providers.lookup(Word))
      Take(Sections[Position]);
  }
  erase_if(Sections, [](const Section &S) { return !S.IsNeeded; });
}

/// Whether two tokens that C keeps apart are one in C++.
static bool fuseInCxx(const Token &Left, const Token &Right) {
  if (Right.hasLeadingSpace() || Right.isAtStartOfLine())
    return false;
  bool IsWord = Right.is(tok::raw_identifier) || Right.getIdentifierInfo();
  return (Left.isLiteral() && IsWord) ||
         (Left.isAnyIdentifier() && Right.isLiteral()) ||
         (Left.isOneOf(tok::period, tok::arrow) && Right.is(tok::star)) ||
         (Left.is(tok::lessequal) && Right.is(tok::greater));
}

static bool anyFuseInCxx(ArrayRef<Token> Tokens) {
  return std::ranges::adjacent_find(Tokens, fuseInCxx) != Tokens.end();
}

bool Printer::canKeep(const Macro &M) {
  auto [Entry, IsNew] = CanKeep.try_emplace(M.Definition, false);
  const MacroInfo &Info = *M.Definition;
  if (!IsNew || Info.isBuiltinMacro() || Words.contains(M.Name) ||
      isKeyword(M.Name) ||
      PP.getIdentifierInfo(M.Name)->isKeyword(PP.getLangOpts()) ||
      M.Name.starts_with("__STDC") || M.Name == Namespace)
    return Entry->second;
  // Standards differ on the comma in `, ## __VA_ARGS__` of such a macro.
  bool HasLoneEllipsis = Info.hasCommaPasting() && Info.getNumParams() == 1;
  return Entry->second =
             !HasLoneEllipsis && !anyFuseInCxx(Info.tokens()) &&
             none_of(Info.params(), [](const IdentifierInfo *Parameter) {
               return isKeyword(Parameter->getName());
             });
}

/// The tokens and comments that are written in a range of a file.
SmallVector<Token> Printer::lex(SourceRange Written) const {
  auto [File, Offset] = SM.getDecomposedLoc(Written.getBegin());
  StringRef Buffer = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Buffer.begin(),
            Buffer.begin() + Offset, Buffer.end());
  Raw.SetCommentRetentionState(true);
  SmallVector<Token> Tokens;
  do
    Raw.LexFromRawLexer(Tokens.emplace_back());
  while (Tokens.back().getLocation() < Written.getEnd() &&
         Tokens.back().isNot(tok::eof));
  return Tokens;
}

bool Printer::canKeep(const MacroCall &Call) {
  if (!all_of(Call.Macros, [&](const Macro &M) { return canKeep(M); }))
    return false;
  if (Call.Written.getBegin() == Call.Written.getEnd())
    return true;
  SmallVector<Token> Written = lex(Call.Written);
  return !anyFuseInCxx(Written) && none_of(Written, [](const Token &T) {
    return T.isOneOf(tok::hash, tok::eof);
  });
}

/// How many pieces the expansion of `Call` is, when nothing has touched it.
static unsigned untouchedLength(const MacroCall &Call) {
  return 2 * (Call.Expansion.End - Call.Expansion.Begin) - 1;
}

static bool isUntouched(const MacroCall &Call, ArrayRef<Piece> From) {
  if (From.size() < untouchedLength(Call))
    return false;
  for (unsigned I = 0; I < untouchedLength(Call); ++I)
    if (From[I].Kind != (I % 2 ? Piece::Position : Piece::Token) ||
        From[I].Index != Call.Expansion.Begin + (I + 1) / 2)
      return false;
  return true;
}

void Printer::selectMacroCalls() {
  llvm::DenseMap<unsigned, const MacroCall *> Starts;
  for (const MacroCall &Call : P.Tokens.Calls)
    if (!Call.Expansion.empty())
      Starts[Call.Expansion.Begin] = &Call;
  for (const Section &S : Sections)
    for (auto [I, Step] : llvm::enumerate(S.Pieces)) {
      const MacroCall *Call =
          Step.Kind == Piece::Token ? Starts.lookup(Step.Index) : nullptr;
      if (!Call || S.Written->IsOptional ||
          !isUntouched(*Call, ArrayRef(S.Pieces).drop_front(I)) ||
          !canKeep(*Call))
        continue;
      KeptCalls[&Step] = Call;
      for (const Macro &M : Call->Macros)
        KeptMacros.insert(M.Definition);
    }
}

/// Hands each comment and definition to the next token that is still there.
void Printer::assignAsides() {
  std::vector<bool> IsPlaced(P.Tokens.size() + 1);
  IsPlaced.back() = true;
  for (const Section &S : Sections)
    for (const Piece &Step : S.Pieces)
      if (!S.Written->IsOptional &&
          (Step.Kind == Piece::Position || Step.Kind == Piece::QuotedPosition))
        IsPlaced[Step.Index] = true;
  unsigned Next = 0;
  for (const Aside &A : P.Tokens.Asides) {
    Next = std::max(Next, std::min(A.NextToken, P.Tokens.size()));
    while (!IsPlaced[Next])
      ++Next;
    Asides[Next].push_back(&A);
  }
  // A call that is kept prints the comments within it.
  for (const MacroCall *Call : make_second_range(KeptCalls))
    erase_if(Asides[Call->Expansion.Begin], [&](const Aside *A) {
      return Call->Written.fullyContains(A->Written);
    });
}

void Printer::printDefinition(const Macro &M) {
  std::string Line;
  if (std::exchange(Defined[M.Name], M.Definition) || M.Name.starts_with("_"))
    Line = "#undef " + M.Name.str() + "\n";
  Line += "#define " + M.Name.str();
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
  for (const Token &T : Info.tokens()) {
    if (&T == Info.tokens_begin() || T.hasLeadingSpace()) {
      StringRef Before = lineBefore(SM, T.getLocation());
      Line += Before.trim().empty() ? " \\\n" + Before.str() : " ";
    }
    Line += PP.getSpelling(T);
  }
  Out.writeLines(Line + "\n");
}

void Printer::printAside(const Aside &A) {
  SourceLocation L = A.Written.getBegin();
  if (A.Kind == Aside::Undefine) {
    if (Defined.erase(A.Subject.Name))
      Out.writeLines("#undef " + A.Subject.Name.str() + "\n");
  } else if (A.Kind == Aside::Define) {
    if (!KeptMacros.contains(A.Subject.Definition))
      return;
    if (!SM.isInSystemHeader(L) && !SM.isInPredefinedFile(L))
      Out.moveTo(L, true);
    printDefinition(A.Subject);
  } else if (!lineBefore(SM, L).ltrim().starts_with("#")) {
    Out.moveTo(L);
    Out.spaceAs(L);
    Out.writeComment(Lexer::getSourceText(
        CharSourceRange::getCharRange(A.Written), SM, PP.getLangOpts()));
  }
}

void Printer::printAsides(unsigned Token) {
  if (auto Found = Asides.find(Token); Found != Asides.end())
    for (const Aside *A : std::exchange(Found->second, {}))
      printAside(*A);
}

void Printer::printCall(const MacroCall &Call) {
  // A call that has moved may be ahead of its definitions.
  for (const Macro &M : Call.Macros)
    if (Defined.lookup(M.Name) != M.Definition) {
      printDefinition(M);
      Out.moveTo(Call.Written.getBegin(), true);
    }
  for (const Token &T : lex(Call.Written)) {
    if (T.getLocation() != Call.Written.getBegin()) {
      Out.moveTo(T.getLocation());
      Out.spaceAs(T.getLocation());
      if (T.isAtStartOfLine())
        Out.space();
    }
    if (T.is(tok::comment))
      Out.writeComment(PP.getSpelling(T));
    else
      Out.write(PP.getSpelling(T));
  }
}

void Printer::moveTo(unsigned Token, bool WithSpaces) {
  printAsides(Token);
  SourceLocation L = SM.getExpansionLoc(P.Tokens[Token].Location);
  Out.moveTo(L);
  if (WithSpaces && P.Tokens[Token].Location.isFileID())
    Out.spaceAs(L);
  if (WithSpaces && P.Tokens[Token].SpaceBefore)
    Out.space();
}

void Printer::printSection(const Section &S) {
  for (const Piece *Step = S.Pieces.data();
       Step < S.Pieces.data() + S.Pieces.size(); ++Step) {
    if (Step->Kind == Piece::Words) {
      Out.write(Step->Spelling);
    } else if (Step->Kind != Piece::Token) {
      moveTo(Step->Index, Step->Kind == Piece::Position);
    } else if (const MacroCall *Call = KeptCalls.lookup(Step)) {
      printCall(*Call);
      Step += untouchedLength(*Call) - 1;
    } else {
      Out.write(P.Tokens[Step->Index].Spelling);
    }
  }
}

void Printer::printSystemSection(const Section &S) {
  Out.startLine();
  for (const Piece &Step : S.Pieces) {
    if (Step.Kind == Piece::Words)
      Out.write(Step.Spelling);
    else if (Step.Kind == Piece::Token)
      Out.write(P.Tokens[Step.Index].Spelling);
    else if (Step.Kind == Piece::Position && P.Tokens[Step.Index].SpaceBefore)
      Out.space();
  }
  Out.endLine();
}

void Printer::printOpening() {
  std::string Lines = "// Ported from C by mpi2gpu.\n";
  std::set<StringRef> Undefined;
  for (StringRef Word : Words.keys())
    if (isHostMacro(Word))
      Undefined.insert(Word);
  for (const MacroCall *Call : make_second_range(KeptCalls))
    for (const Macro &M : Call->Macros)
      if (isHostMacro(M.Name))
        Undefined.insert(M.Name);
  for (StringRef Word : Undefined)
    Lines += "#undef " + Word.str() + "\n";

  Lines += std::string("namespace ") + Namespace + " { extern \"C\" {\n";
  for (StringRef Definitions : P.Support)
    Lines += Definitions.ltrim();
  for (const RecordDecl *D : P.Type.UsedEarly)
    if (Words.contains(P.Name.of(D)) && !D->getParentFunctionOrMethod())
      Lines += (D->getKindName() + " " + P.Name.of(D) + ";\n").str();
  Out.writeLines(Lines);
}

std::string Printer::print() {
  selectSections();
  selectMacroCalls();
  assignAsides();

  printOpening();
  for (const Section &S : Sections) {
    if (S.Written->IsOptional)
      printSystemSection(S);
    else
      printSection(S);
  }
  printAsides(P.Tokens.size());
  Out.writeLines(P.Epilogue + "} } // namespace " + Namespace + "\n");
  return Out.take();
}

std::string print(Port &P) {
  P.finishEdits();
  if (std::optional<unsigned> Overlap = P.Edit.merge(P.Tokens.size())) {
    P.refuse(P.Tokens[*Overlap].Location,
             "this code, where two rewrites overlap,",
             "please report it as a bug of mpi2gpu");
    return "";
  }
  return Printer(P).print();
}

} // namespace mpi2gpu::rewrite
