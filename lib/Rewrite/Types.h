// The C++ type that stands for each C type, and how to write it.
//
//   C                        C++
//   enum colour              its integer type, under the name `colour`
//   int (*)()                int (*)(void); calls go through a cast
//   double (*)[n][m]         double *; see VariableArrays.cpp
//   _Atomic int              _Atomic(int); see Atomics.cpp

#ifndef MPI2GPU_REWRITE_TYPES_H
#define MPI2GPU_REWRITE_TYPES_H

#include "Rewrite/Names.h"
#include "llvm/ADT/SetVector.h"

namespace mpi2gpu::rewrite {

class Types {
public:
  Types(const Program &P, Names &Name) : P(P), Name(Name) {}

  /// A declaration of `Declarator` with type `T`, or without one the name of
  /// the type, that means the right thing at the token `At`.
  std::string spell(clang::QualType T, unsigned At,
                    std::string Declarator = "");

  /// The canonical type that C++ sees for `T`.
  clang::QualType lower(clang::QualType T);
  bool isSame(clang::QualType A, clang::QualType B) {
    return lower(A).getUnqualifiedType() == lower(B).getUnqualifiedType();
  }

  /// What remains of `T` without its variable dimensions.
  clang::QualType element(clang::QualType T) const;
  /// `T` without `const` and `volatile`, also on the elements of an array.
  clang::QualType unqualified(clang::QualType T) const;
  clang::QualType withoutConst(clang::QualType T) const;

  /// Whether an enumeration's tag becomes a typedef of its integer type.
  bool hasTypedef(const clang::EnumDecl *D) const;
  clang::QualType integerType(const clang::EnumDecl *D) const;

  /// A typedef that must stand for an atomic type, within a range of tokens.
  struct AtomicName {
    clang::QualType Type;
    Range Scope;
    std::string Name;
  };
  std::vector<AtomicName> AtomicNames;

  /// Records that were spelled ahead of their first declaration.
  llvm::SetVector<const clang::RecordDecl *> UsedEarly;

private:
  bool isVisible(const clang::TypeDecl *D, unsigned At) const;
  std::string spellName(const clang::Type *T, unsigned At);
  std::string spellParameters(const clang::FunctionType *T, unsigned At);
  clang::QualType lowerUnqualified(const clang::Type *T);

  const Program &P;
  Names &Name;
  llvm::DenseMap<const clang::Type *, clang::QualType> Lowered;
};

/// Whether a written type has no equivalent that is written alike in C++.
bool needsRespelling(clang::TypeLoc L, const Source &Tokens);

} // namespace mpi2gpu::rewrite

#endif
