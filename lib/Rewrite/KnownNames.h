// The names that mean something to C++, to nvcc, to LLVM or to our runtime,
// whatever the program says.

#ifndef MPI2GPU_REWRITE_KNOWNNAMES_H
#define MPI2GPU_REWRITE_KNOWNNAMES_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class FunctionDecl;
class NamedDecl;
} // namespace clang

namespace mpi2gpu::rewrite {

/// Whether C++ or CUDA reserves a word.
bool isKeyword(llvm::StringRef Word);
/// Whether the headers that nvcc always includes define a macro of this name.
bool isHostMacro(llvm::StringRef Word);
/// Whether they declare anything of this name at global scope.
bool isHostName(llvm::StringRef Word);

/// Whether a name of the library is MPI's or the implementation's own. Nothing
/// of the host's clashes with those, so they are never redirected.
bool isOwnName(llvm::StringRef Name);

/// Whether a function is pure math, `mem*` or `str*`, which LLVM knows by name.
bool isPureBuiltin(const clang::FunctionDecl *F);

/// The C name of a function: `abort` for `__builtin_abort`, if that is a call
/// of the library rather than something that a compiler can do by itself.
llvm::StringRef symbolName(const clang::NamedDecl *D);

} // namespace mpi2gpu::rewrite

#endif
