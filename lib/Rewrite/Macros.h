// Which macro calls the ported text keeps.
//
// A call is kept if no edit has touched its expansion, or only to respell
// tokens that can as well be respelled where they are written. It is written
// out if a C++ preprocessor could expand it to anything else than the C one
// did.

#ifndef MPI2GPU_REWRITE_MACROS_H
#define MPI2GPU_REWRITE_MACROS_H

#include "Rewrite/Edits.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/StringSet.h"

namespace mpi2gpu::rewrite {

class KeptMacros {
public:
  /// `Texts` is the user's code, and `Words` every word of the ported text.
  KeptMacros(const Source &Tokens, llvm::ArrayRef<llvm::ArrayRef<Piece>> Texts,
             const llvm::StringSet<> &Words);

  /// The calls that are kept, by the first piece of their expansion.
  llvm::DenseMap<const Piece *, const MacroCall *> Calls;
  /// The macros that they need.
  llvm::DenseSet<const clang::MacroInfo *> Definitions;

  /// Whether the ported text has this word, and means no macro by it.
  bool isWord(llvm::StringRef Name) const { return Words.contains(Name); }

  /// How many pieces the expansion of a kept call has.
  static unsigned length(const MacroCall &Call) {
    return 2 * (Call.Expansion.End - Call.Expansion.Begin) - 1;
  }

  /// The tokens and comments of a call, as it is written.
  llvm::SmallVector<clang::Token> lex(const MacroCall &Call) const;
  /// How a token of a call or of a definition is to be written.
  std::string spell(const clang::Token &T) const;
  /// The #define for a macro.
  std::string define(const Macro &M) const;

private:
  bool canKeep(const Macro &M);
  bool canKeep(const MacroCall &Call);
  bool agreeOnSpellings(llvm::ArrayRef<Piece> Expansion);

  const Source &Tokens;
  const llvm::StringSet<> &Words;
  llvm::DenseMap<const clang::MacroInfo *, bool> CanKeep;
  /// What the calls kept so far need of each token, by where it is written.
  llvm::DenseMap<clang::SourceLocation, llvm::StringRef> Spellings;
};

} // namespace mpi2gpu::rewrite

#endif
