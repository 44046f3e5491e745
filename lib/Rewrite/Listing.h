// Prints edited tokens for people to read. Comments come back, and so do the
// macro calls that can, with the definitions that they need.

#ifndef MPI2GPU_REWRITE_LISTING_H
#define MPI2GPU_REWRITE_LISTING_H

#include "Rewrite/Layout.h"
#include "Rewrite/Macros.h"

namespace mpi2gpu::rewrite {

class Listing {
public:
  /// `Texts` is the user's code, and `Words` every word of the ported text.
  Listing(const Source &Tokens, llvm::ArrayRef<llvm::ArrayRef<Piece>> Texts,
          const llvm::StringSet<> &Words);

  /// Prints one of `Texts`, with each token in its place.
  void print(llvm::ArrayRef<Piece> Pieces);
  /// Prints other code, on one line.
  void printCompactly(llvm::ArrayRef<Piece> Pieces);
  /// Prints what follows the last token.
  void printRest() { printAsides(Tokens.size()); }

  const KeptMacros Macros;
  Layout Out;

private:
  bool isSystems(const Aside &A) const;
  void assignAsides(llvm::ArrayRef<llvm::ArrayRef<Piece>> Texts);
  llvm::StringRef spelling(const Piece &Step) const {
    return Step.Kind == Piece::Token ? Tokens[Step.Index].Spelling
                                     : Step.Spelling;
  }
  void printAsides(unsigned Token);
  void printAside(const Aside &A);
  void printDirective(const Aside &A);
  void printDefinition(const Macro &M);
  void printCall(const MacroCall &Call);
  void moveTo(unsigned Token, bool WithSpaces);

  const Source &Tokens;
  clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  /// The macros that the ported text has defined at this point.
  llvm::StringMap<const clang::MacroInfo *> Defined;
  /// What to print ahead of each token.
  llvm::DenseMap<unsigned, llvm::SmallVector<const Aside *, 2>> Asides;
};

} // namespace mpi2gpu::rewrite

#endif
