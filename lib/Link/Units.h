// The bytes of an object's units, as Link/Object.h lays them out.

#ifndef MPI2GPU_LINK_UNITS_H
#define MPI2GPU_LINK_UNITS_H

#include "Link/Object.h"

namespace mpi2gpu::link {

constexpr size_t UnitAlignment = 8;

void writeUnit(const Unit &From, llvm::raw_ostream &Out);

/// `File` is for messages.
llvm::Expected<std::vector<Unit>> parseUnits(llvm::StringRef Section,
                                             llvm::StringRef File);

llvm::Error damagedFile(llvm::StringRef File);

} // namespace mpi2gpu::link

#endif
