// What the compiler's commands do before anything else.

#ifndef MPI2GPU_TOOLS_START_H
#define MPI2GPU_TOOLS_START_H

#include "Driver/Driver.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

namespace mpi2gpu::driver {

inline int start(int (&Command)(llvm::ArrayRef<const char *>), int Count,
                 const char **Words) {
  llvm::InitLLVM Init(Count, Words);
  llvm::setBugReportMsg("This is a bug in mpi2gpu. Please report it, with "
                        "the command and its input.\n");
  return Command({Words, Words + Count});
}

} // namespace mpi2gpu::driver

#endif
