#include "Rewrite/Layout.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace mpi2gpu::rewrite {

/// More empty lines than this give way to a #line.
constexpr unsigned MostEmptyLines = 4;

StringRef lineBefore(const SourceManager &SM, SourceLocation L) {
  auto [File, Offset] = SM.getDecomposedLoc(L);
  StringRef Before = SM.getBufferData(File).take_front(Offset);
  return Before.substr(Before.rfind('\n') + 1);
}

void Layout::moveTo(SourceLocation L, bool Always) {
  PresumedLoc Where = SM.getPresumedLoc(L);
  if (Where.isInvalid())
    return;
  // Within a statement, what a rewrite has moved stays on the line.
  if (File == Where.getFilename() &&
      (Where.getLine() == Line ||
       (Where.getLine() < Line && !Always && !IsAfterStatement))) {
    Target = {};
    if (!isAtLineStart())
      return;
  } else {
    Target = Where;
  }
  Indentation = lineBefore(SM, L).take_while(isHorizontalWhitespace);
}

void Layout::spaceAs(SourceLocation L) {
  auto [File, Offset] = SM.getDecomposedLoc(L);
  StringRef Before = SM.getBufferData(File).take_front(Offset);
  if (Spaces.empty())
    Spaces = Before.substr(Before.rtrim(" \t").size());
}

void Layout::space() {
  if (Spaces.empty())
    Spaces = " ";
}

void Layout::endLine() {
  IsAfterLineComment = false;
  if (isAtLineStart())
    return;
  Out += '\n';
  ++Line;
}

void Layout::startLine() {
  endLine();
  Target = {};
  Indentation = {};
}

void Layout::settle() {
  if (IsAfterLineComment || Target.isValid())
    endLine();
  if (Target.isInvalid())
    return;
  bool IsSameFile = File == Target.getFilename();
  if (IsSameFile && Target.getLine() >= Line &&
      Target.getLine() <= Line + MostEmptyLines) {
    Out.append(Target.getLine() - Line, '\n');
  } else {
    llvm::raw_string_ostream Stream(Out);
    if (!IsSameFile || Target.getLine() > Line)
      Stream << '\n';
    Stream << "#line " << Target.getLine();
    if (!IsSameFile)
      (Stream << " \"").write_escaped(Target.getFilename()) << '"';
    Stream << '\n';
  }
  File = Target.getFilename();
  Line = Target.getLine();
  Target = {};
}

/// Whether C++ could read two characters as part of one token.
static bool fuse(char Left, char Right) {
  auto IsWordy = [](char C) {
    return isAsciiIdentifierContinue(C, true) || !isASCII(C) || C == '"' ||
           C == '\'';
  };
  if (IsWordy(Left))
    return IsWordy(Right);
  const char Pair[] = {Left, Right, ' '};
  return StringRef("++ -- && || << >> :: // /* -> .* .. <: <% %: :> %> => ## "
                   "+= -= *= /= %= &= |= ^= <= >= == != ")
             .contains(StringRef(Pair, 3)) &&
         Left != ' ';
}

/// Whether a character would go on a number, as in `0xE+1` or `1...2`.
static bool extendsNumber(StringRef Before, char Next) {
  bool IsSign = Next == '+' || Next == '-';
  if (Next != '.' && !(IsSign && StringRef("eEpP").contains(Before.back())))
    return false;
  size_t Start = Before.size();
  while (Start > 0 && isPreprocessingNumberBody(Before[Start - 1]))
    --Start;
  return Start < Before.size() && isDigit(Before[Start]);
}

void Layout::write(StringRef Words) {
  if (Words.consume_front(" "))
    space();
  StringRef Trimmed = Words.rtrim(' ');
  if (!Trimmed.empty()) {
    settle();
    if (isAtLineStart())
      Out += Indentation;
    else if (!Spaces.empty() && !FollowsRemoval)
      Out += Spaces;
    else if (fuse(Out.back(), Trimmed.front()) ||
             extendsNumber(Out, Trimmed.front()))
      Out += ' ';
    Out += Trimmed;
    Line += Trimmed.count('\n');
    FollowsRemoval = false;
    Spaces = {};
    IsAfterStatement = StringRef(";{}").contains(Trimmed.back());
  }
  if (Trimmed != Words)
    space();
}

/// A comment with plain line ends, taken for Latin-1 unless it is UTF-8.
static std::string clean(StringRef Comment) {
  bool IsUtf8 = llvm::json::isUTF8(Comment);
  std::string Clean;
  for (unsigned char C : Comment) {
    if (C >= 0x80 && !IsUtf8)
      Clean += {char(0xC0 | C >> 6), char(0x80 | (C & 0x3F))};
    else if (C != '\r' && C != '\0')
      Clean += C;
  }
  return Clean;
}

void Layout::writeComment(StringRef Comment) {
  bool WasAfterStatement = IsAfterStatement;
  write(clean(Comment));
  IsAfterStatement = WasAfterStatement;
  IsAfterLineComment = Comment.starts_with("//");
}

void Layout::writeLines(StringRef Lines) {
  settle();
  endLine();
  Out += Lines;
  Line += Lines.count('\n');
  Spaces = {};
  IsAfterStatement = true;
}

std::string Layout::take() {
  endLine();
  return std::move(Out);
}

} // namespace mpi2gpu::rewrite
