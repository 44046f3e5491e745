#include "Rewrite/Listing.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace mpi2gpu::rewrite {

Listing::Listing(const Source &Tokens, ArrayRef<ArrayRef<Piece>> Texts,
                 const llvm::StringSet<> &Words)
    : Macros(Tokens, Texts, Words), Out(Tokens.PP.getSourceManager()),
      Tokens(Tokens), PP(Tokens.PP), SM(PP.getSourceManager()) {
  assignAsides(Texts);
}

bool Listing::isSystems(const Aside &A) const {
  return SM.isInSystemHeader(A.Written.getBegin()) ||
         SM.isInPredefinedFile(A.Written.getBegin());
}

/// Hands each comment and definition to the next token that is still there.
void Listing::assignAsides(ArrayRef<ArrayRef<Piece>> Texts) {
  std::vector<bool> IsPlaced(Tokens.size() + 1);
  IsPlaced.back() = true;
  for (ArrayRef<Piece> Pieces : Texts)
    for (const Piece &Step : Pieces)
      if (Step.Kind == Piece::Position || Step.Kind == Piece::QuotedPosition)
        IsPlaced[Step.Index] = true;
  unsigned Next = 0;
  for (const Aside &A : Tokens.Asides) {
    Next = std::max(Next, std::min(A.NextToken, Tokens.size()));
    while (!IsPlaced[Next])
      ++Next;
    if (A.Kind == Aside::Define &&
        !Macros.Definitions.contains(A.Subject.Definition))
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
  for (const MacroCall *Call : make_second_range(Macros.Calls))
    erase_if(Asides[Call->Expansion.Begin], [&](const Aside *A) {
      return Call->Written.fullyContains(A->Written);
    });
}

void Listing::printDefinition(const Macro &M) {
  // The compiler may have a macro of its own with a reserved name.
  if (std::exchange(Defined[M.Name], M.Definition) || M.Name.starts_with("_"))
    Out.writeLines("#undef " + M.Name.str() + "\n");
  Out.writeLines(Macros.define(M));
}

/// A macro that is not kept must not outlast the directive, or it would expand
/// a second time in what has been written out.
void Listing::printDirective(const Aside &A) {
  for (const Macro &M : A.Needs)
    if (Defined.lookup(M.Name) != M.Definition)
      printDefinition(M);
  Out.moveTo(SM.getExpansionLoc(A.Written.getBegin()), true);
  Out.writeLines(A.Lines);
  for (const Macro &M : A.Needs)
    if (!Macros.Definitions.contains(M.Definition) && Macros.isWord(M.Name) &&
        Defined.erase(M.Name))
      Out.writeLines("#undef " + M.Name.str() + "\n");
}

void Listing::printAside(const Aside &A) {
  SourceLocation L = A.Written.getBegin();
  if (A.Kind == Aside::Undefine) {
    if (Defined.erase(A.Subject.Name) || Tokens.isIncluded(A.Subject))
      Out.writeLines("#undef " + A.Subject.Name.str() + "\n");
  } else if (A.Kind == Aside::Define) {
    if (!isSystems(A))
      Out.moveTo(L, true);
    printDefinition(A.Subject);
  } else if (A.Kind == Aside::Directive) {
    printDirective(A);
  } else if (!lineBefore(SM, L).ltrim().starts_with("#")) {
    Out.moveTo(L);
    Out.spaceAs(L);
    Out.writeComment(Lexer::getSourceText(
        CharSourceRange::getCharRange(A.Written), SM, PP.getLangOpts()));
  }
}

void Listing::printAsides(unsigned Token) {
  if (auto Found = Asides.find(Token); Found != Asides.end())
    for (const Aside *A : std::exchange(Found->second, {}))
      printAside(*A);
}

void Listing::printCall(const MacroCall &Call) {
  // A call that has moved may be ahead of its definitions.
  for (const Macro &M : Call.Macros)
    if (M.Definition->isBuiltinMacro() ||
        (Defined.lookup(M.Name) != M.Definition && !Tokens.isIncluded(M))) {
      if (!M.Definition->isBuiltinMacro())
        printDefinition(M);
      Out.moveTo(Call.Written.getBegin(), true);
    }
  for (const Token &T : Macros.lex(Call)) {
    if (T.getLocation() != Call.Written.getBegin()) {
      Out.moveTo(T.getLocation());
      Out.spaceAs(T.getLocation());
      if (T.isAtStartOfLine())
        Out.space();
    }
    if (T.is(tok::comment))
      Out.writeComment(PP.getSpelling(T));
    else
      Out.write(Macros.spell(T));
  }
}

void Listing::moveTo(unsigned Token, bool WithSpaces) {
  printAsides(Token);
  SourceLocation L = SM.getExpansionLoc(Tokens[Token].Location);
  // A call of several lines is written out on its first, and ends there too.
  if (!Token || Tokens[Token - 1].Location.isFileID() ||
      !(Tokens.is(Token, tok::semi) || Tokens.is(Token, tok::r_paren)))
    Out.moveTo(L);
  if (WithSpaces && Tokens[Token].Location.isFileID())
    Out.spaceAs(L);
  if (WithSpaces && Tokens[Token].SpaceBefore)
    Out.space();
}

void Listing::print(ArrayRef<Piece> Pieces) {
  for (const Piece *Step = Pieces.begin(); Step < Pieces.end(); ++Step) {
    if (Step->Kind == Piece::Position || Step->Kind == Piece::QuotedPosition) {
      moveTo(Step->Index, Step->Kind == Piece::Position);
    } else if (const MacroCall *Call = Macros.Calls.lookup(Step)) {
      printCall(*Call);
      Step += KeptMacros::length(*Call) - 1;
    } else if (spelling(*Step).empty()) {
      Out.omit();
    } else {
      Out.write(spelling(*Step));
    }
  }
}

void Listing::printCompactly(ArrayRef<Piece> Pieces) {
  Out.startLine();
  for (const Piece &Step : Pieces) {
    if (Step.Kind == Piece::Position && Tokens[Step.Index].SpaceBefore)
      Out.space();
    Out.write(spelling(Step));
  }
  Out.endLine();
}

} // namespace mpi2gpu::rewrite
