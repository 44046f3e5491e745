// Turns the edited tokens into a file for people to read.
//
// Of the system headers, only what the program uses is printed. Comments come
// back, and so do the macro calls that can, with the definitions that they
// need.

#include "Rewrite/Layout.h"
#include "Rewrite/Macros.h"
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
  bool isSystems(const Aside &A) const {
    return SM.isInSystemHeader(A.Written.getBegin()) ||
           SM.isInPredefinedFile(A.Written.getBegin());
  }
  void assignAsides();

  StringRef spelling(const Piece &Step) const {
    return Step.Kind == Piece::Token ? P.Tokens[Step.Index].Spelling
                                     : Step.Spelling;
  }
  void printOpening();
  void printClosing();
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
  std::optional<KeptMacros> Macros;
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
      if (Step.Kind == Piece::Words || Step.Kind == Piece::Respelled)
        need(Step.Spelling, New);
      else if (Step.Kind == Piece::Token && P.Tokens[Step.Index].IsWord)
        need(P.Tokens[Step.Index].Spelling, New);
  };
  need(P.Epilogue, New);
  need(Namespace, New);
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
    if (A.Kind == Aside::Define &&
        !Macros->Definitions.contains(A.Subject.Definition))
      continue;
    // What the system defines goes ahead of the user's comments.
    auto &List = Asides[Next];
    auto *Position = List.end();
    if (A.Kind != Aside::Comment && isSystems(A))
      while (Position != List.begin() && Position[-1]->Kind == Aside::Comment)
        --Position;
    List.insert(Position, &A);
  }
  // A call that is kept prints the comments within it.
  for (const MacroCall *Call : make_second_range(Macros->Calls))
    erase_if(Asides[Call->Expansion.Begin], [&](const Aside *A) {
      return Call->Written.fullyContains(A->Written);
    });
}

void Printer::printDefinition(const Macro &M) {
  // The compiler may have a macro of its own with a reserved name.
  if (std::exchange(Defined[M.Name], M.Definition) || M.Name.starts_with("_"))
    Out.writeLines("#undef " + M.Name.str() + "\n");
  Out.writeLines(Macros->define(M));
}

void Printer::printAside(const Aside &A) {
  SourceLocation L = A.Written.getBegin();
  if (A.Kind == Aside::Undefine) {
    if (Defined.erase(A.Subject.Name))
      Out.writeLines("#undef " + A.Subject.Name.str() + "\n");
  } else if (A.Kind == Aside::Define) {
    if (!isSystems(A))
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
    if (M.Definition->isBuiltinMacro() ||
        Defined.lookup(M.Name) != M.Definition) {
      if (!M.Definition->isBuiltinMacro())
        printDefinition(M);
      Out.moveTo(Call.Written.getBegin(), true);
    }
  for (const Token &T : Macros->lex(Call)) {
    if (T.getLocation() != Call.Written.getBegin()) {
      Out.moveTo(T.getLocation());
      Out.spaceAs(T.getLocation());
      if (T.isAtStartOfLine())
        Out.space();
    }
    if (T.is(tok::comment))
      Out.writeComment(PP.getSpelling(T));
    else
      Out.write(Macros->spell(T));
  }
}

void Printer::moveTo(unsigned Token, bool WithSpaces) {
  printAsides(Token);
  SourceLocation L = SM.getExpansionLoc(P.Tokens[Token].Location);
  // A call of several lines is written out on its first, and ends there too.
  if (!Token || P.Tokens[Token - 1].Location.isFileID() ||
      !(P.Tokens.is(Token, tok::semi) || P.Tokens.is(Token, tok::r_paren)))
    Out.moveTo(L);
  if (WithSpaces && P.Tokens[Token].Location.isFileID())
    Out.spaceAs(L);
  if (WithSpaces && P.Tokens[Token].SpaceBefore)
    Out.space();
}

void Printer::printSection(const Section &S) {
  for (const Piece *Step = S.Pieces.data();
       Step < S.Pieces.data() + S.Pieces.size(); ++Step) {
    if (Step->Kind == Piece::Position || Step->Kind == Piece::QuotedPosition) {
      moveTo(Step->Index, Step->Kind == Piece::Position);
    } else if (const MacroCall *Call = Macros->Calls.lookup(Step)) {
      printCall(*Call);
      Step += KeptMacros::length(*Call) - 1;
    } else if (spelling(*Step).empty()) {
      Out.omit();
    } else {
      Out.write(spelling(*Step));
    }
  }
}

void Printer::printSystemSection(const Section &S) {
  Out.startLine();
  for (const Piece &Step : S.Pieces) {
    if (Step.Kind == Piece::Position && P.Tokens[Step.Index].SpaceBefore)
      Out.space();
    Out.write(spelling(Step));
  }
  Out.endLine();
}

void Printer::printOpening() {
  std::string Lines = "// Ported from C by mpi2gpu.\n";
  llvm::DenseSet<const char *> Printed;
  for (auto [Word, Definitions] : P.Support)
    if (Words.contains(Word) && Printed.insert(Definitions.data()).second)
      Lines += Definitions.ltrim();

  std::set<StringRef> Undefined;
  for (StringRef Word : Words.keys())
    if (isHostMacro(Word))
      Undefined.insert(Word);
  for (const MacroCall *Call : make_second_range(Macros->Calls))
    for (const Macro &M : Call->Macros)
      if (isHostMacro(M.Name))
        Undefined.insert(M.Name);
  for (StringRef Word : Undefined)
    Lines += "#undef " + Word.str() + "\n";

  Lines += std::string("namespace ") + Namespace + " { extern \"C\" {\n";
  for (const RecordDecl *D : P.Type.UsedEarly)
    if (Words.contains(P.Name.of(D)) && !D->getParentFunctionOrMethod())
      Lines += (D->getKindName() + " " + P.Name.of(D) + ";\n").str();
  Out.writeLines(Lines);
}

void Printer::printClosing() {
  Out.writeLines(P.Epilogue + "} } // namespace " + Namespace + "\n");
  llvm::SetVector<StringRef> Variables;
  for (const auto *V : P.declared<VarDecl>())
    if (V->hasExternalFormalLinkage() && V->isThisDeclarationADefinition())
      Variables.insert(P.Name.of(V));
  if (Variables.empty())
    return;
  Out.writeLines(
      "#ifdef __NVCC__ // It looks for these outside the namespace.\n");
  for (StringRef Name : Variables)
    Out.writeLines(("using " + Twine(Namespace) + "::" + Name + ";\n").str());
  Out.writeLines("#endif\n");
}

std::string Printer::print() {
  selectSections();
  SmallVector<ArrayRef<Piece>> UsersCode;
  for (const Section &S : Sections)
    if (!S.Written->IsOptional)
      UsersCode.push_back(S.Pieces);
  Macros.emplace(P.Tokens, UsersCode, Words);
  assignAsides();

  printOpening();
  for (const Section &S : Sections) {
    if (S.Written->IsOptional)
      printSystemSection(S);
    else
      printSection(S);
  }
  printAsides(P.Tokens.size());
  printClosing();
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
