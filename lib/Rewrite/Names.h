// How each declared name is spelled in the ported text.

#ifndef MPI2GPU_REWRITE_NAMES_H
#define MPI2GPU_REWRITE_NAMES_H

#include "Rewrite/KnownNames.h"
#include "Rewrite/Program.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace mpi2gpu::rewrite {

/// Ported text lies in this namespace, apart from all that nvcc includes.
inline constexpr char Namespace[] = "ported";

class Names {
public:
  explicit Names(const Program &P);

  /// Empty for what has no name.
  llvm::StringRef of(const clang::NamedDecl *D);
  /// The spelling of a word that needs no change but for being a keyword.
  llvm::StringRef ofWord(llvm::StringRef Word);
  /// A name like `Hint` that nothing else in the file has.
  llvm::StringRef fresh(const llvm::Twine &Hint);

  /// The name of a record or a member. One that has none is given one.
  llvm::StringRef require(const clang::NamedDecl *D);

  /// Whether no other declaration can hide this one.
  bool isUnique(const clang::NamedDecl *D) const;

private:
  llvm::StringRef choose(const clang::NamedDecl *D);
  llvm::StringRef chooseForSymbol(const clang::NamedDecl *D);
  bool clashes(const clang::RecordDecl *D) const;
  bool clashes(const clang::FieldDecl *D) const;

  const Program &P;
  /// Every entity that the source declares, by its name.
  llvm::StringMap<llvm::SmallVector<const clang::NamedDecl *, 1>> Declared;
  llvm::DenseMap<const clang::Decl *, llvm::StringRef> Chosen;
  llvm::StringMap<llvm::StringRef> Keywords;
  llvm::StringSet<> Made;
  /// The last number that was tried after each hint.
  llvm::StringMap<unsigned> Counts;
};

} // namespace mpi2gpu::rewrite

#endif
