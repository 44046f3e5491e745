// What compiling and linking must know about Flang's code.

#ifndef MPI2GPU_LINK_FORTRAN_H
#define MPI2GPU_LINK_FORTRAN_H

#include "Link/Backend.h"

namespace mpi2gpu::link {

/// Turns what Flang wrote for the host into a module for `For`, or names the
/// feature that ranks lack.
llvm::Error adoptFortran(llvm::Module &M, const Backend &For, unsigned Level);

/// Whether any part of the module came from `adoptFortran`.
bool hasFortran(const llvm::Module &M);

/// GPU: refuses calls between Fortran and C that pass a structure by value,
/// which each has lowered by other rules.
llvm::Error checkCallsAcrossLanguages(const llvm::Module &M);

} // namespace mpi2gpu::link

#endif
