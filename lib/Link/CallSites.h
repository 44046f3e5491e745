// Tells the runtime from which source line it is called, without -g.

#ifndef MPI2GPU_LINK_CALLSITES_H
#define MPI2GPU_LINK_CALLSITES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

/// Read by runtime/platform/CallSite.h.
inline constexpr llvm::StringLiteral SiteVariable = "__mpi2gpu_call_site";

/// Compile step: notes the line before each call of MPI and its like. The
/// module has line tables, and has not been optimised.
void noteCallSites(llvm::Module &M);

/// Link step, before the libraries come: keeps the calls that note no line from
/// being taken for the last one that did.
void clearUnknownCallSites(llvm::Module &M);

} // namespace mpi2gpu::link

#endif
