// Names what ranks lack of Fortran, in Fortran's terms.

#ifndef MPI2GPU_LINK_FORTRANFEATURES_H
#define MPI2GPU_LINK_FORTRANFEATURES_H

#include "llvm/Support/Error.h"

#include <optional>

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

/// Refuses what Flang wrote, or leaves that to the link by way of a symbol for
/// `explainFortranSymbol`. The module must not have been optimised.
llvm::Error checkFortranFeatures(llvm::Module &M);

/// The missing symbol and the remedy, if it is Fortran's.
std::optional<std::string> explainFortranSymbol(llvm::StringRef Name);

} // namespace mpi2gpu::link

#endif
