#include "Driver/Driver.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

int main(int Count, const char **Words) {
  llvm::InitLLVM Init(Count, Words);
  llvm::setBugReportMsg("This is a bug in mpi2gpu. Please report it, with "
                        "the command and its input.\n");
  return mpi2gpu::driver::runFortranCompiler({Words, Words + Count});
}
