// The program as the parser saw it: one array of tokens, with headers included
// and macros expanded. Beside it lies what the preprocessor took away and a
// reader wants back: comments, macro definitions and macro calls.

#ifndef MPI2GPU_REWRITE_SOURCE_H
#define MPI2GPU_REWRITE_SOURCE_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include <string>
#include <vector>

namespace clang {
class IdentifierInfo;
class MacroInfo;
class Preprocessor;
class Token;
} // namespace clang

namespace mpi2gpu::rewrite {

/// The tokens from `Begin` up to, but without, `End`.
struct Range {
  unsigned Begin = 0;
  unsigned End = 0;

  static Range of(unsigned Token) { return {Token, Token + 1}; }
  bool empty() const { return Begin >= End; }
  bool contains(unsigned Token) const { return Begin <= Token && Token < End; }
  bool operator==(const Range &) const = default;
};

struct SourceToken {
  llvm::StringRef Spelling;
  clang::SourceLocation Location;
  clang::tok::TokenKind Kind;
  bool SpaceBefore;
  bool IsWord;
  /// For a bracket, the index of its partner.
  unsigned Partner;
};

struct Macro {
  llvm::StringRef Name;
  const clang::MacroInfo *Definition;

  bool operator==(const Macro &) const = default;
};

/// A use of a macro that is written in a file, not in another macro.
struct MacroCall {
  clang::SourceRange Written;
  Range Expansion;
  /// Every macro that takes part.
  llvm::SmallVector<Macro, 2> Macros;
};

/// What is written between two tokens.
struct Aside {
  enum { Comment, Define, Undefine, Directive } Kind;
  unsigned NextToken;
  clang::SourceRange Written;
  Macro Subject;
  /// For a pragma or an #include that stays: its text, and the user's macros
  /// that it depends on.
  std::string Lines;
  llvm::SmallVector<Macro, 0> Needs;
};

class Source {
public:
  /// Records what `PP` goes on to lex. Headers under `IncludedFolders` are left
  /// out, and stand as directives. So do pragmas, if there are any such
  /// folders.
  Source(clang::Preprocessor &PP, std::vector<std::string> IncludedFolders);

  /// Whether the ported text has something by including it, or from Clang.
  bool isIncluded(clang::SourceLocation L) const;
  bool isIncluded(const Macro &M) const;

  const SourceToken &operator[](unsigned I) const { return Tokens[I]; }
  /// The number of tokens, without the one that ends the file.
  unsigned size() const { return Tokens.size() - 1; }
  bool is(unsigned I, clang::tok::TokenKind Kind) const {
    return I < Tokens.size() && Tokens[I].Kind == Kind;
  }

  bool has(clang::SourceLocation L) const { return Indices.contains(L); }
  unsigned at(clang::SourceLocation L) const;
  Range range(clang::SourceRange R) const {
    return {at(R.getBegin()), at(R.getEnd()) + 1};
  }

  /// The token after `I`, or after its partner if `I` opens a bracket.
  unsigned skip(unsigned I) const { return std::max(I, Tokens[I].Partner) + 1; }
  /// The first token from `I` on that is not part of an `__attribute__`.
  unsigned skipAttributes(unsigned I) const;
  /// The brace that closes the block which holds `I`, or the end of the file.
  unsigned blockEnd(unsigned I) const;

  clang::Preprocessor &PP;
  std::vector<MacroCall> Calls;
  std::vector<Aside> Asides;
  /// Where the tokens are written that a macro may have quoted or pasted.
  llvm::DenseSet<clang::SourceLocation> Verbatim;
  /// The tokens that follow a `__host__`, which expands to nothing.
  llvm::DenseSet<unsigned> AfterHost;

private:
  class Listener;
  class DirectiveListener;
  bool isInIncludedFolder(llvm::StringRef Path) const;
  void record(const clang::Token &T);
  void allowLibraryNames(const clang::Token &T);

  std::vector<std::string> IncludedFolders;
  mutable llvm::DenseMap<clang::FileID, bool> IncludedFiles;
  std::vector<SourceToken> Tokens;
  llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  std::vector<unsigned> OpenBrackets;
  llvm::BumpPtrAllocator Spellings;
  unsigned PragmaNames = 0;
  clang::IdentifierInfo *PreviousName = nullptr;
  llvm::DenseMap<const clang::IdentifierInfo *, unsigned> HiddenBuiltins;
};

} // namespace mpi2gpu::rewrite

#endif
