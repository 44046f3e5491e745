#include "Driver/Driver.h"

#include "llvm/Support/InitLLVM.h"

int main(int Count, const char **Words) {
  llvm::InitLLVM Init(Count, Words);
  return mpi2gpu::driver::runCompiler({Words, Words + Count});
}
