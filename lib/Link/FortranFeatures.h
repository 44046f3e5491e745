// Names what ranks lack of Fortran, in Fortran's terms.

#ifndef MPI2GPU_LINK_FORTRANFEATURES_H
#define MPI2GPU_LINK_FORTRANFEATURES_H

#include "llvm/Support/Error.h"

#include <optional>

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

// These two take what Flang wrote, before it is optimised.

/// Warnings of the statements that would fail. They are no errors, since
/// programs have such statements on paths that they never take.
std::vector<std::string> describeLackingStatements(const llvm::Module &M);
llvm::Error checkFortranFeatures(const llvm::Module &M);

/// The missing symbol and the remedy, if it is Fortran's.
std::optional<std::string> explainFortranSymbol(llvm::StringRef Name);

} // namespace mpi2gpu::link

#endif
