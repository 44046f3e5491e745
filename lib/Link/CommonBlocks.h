// Fortran's COMMON blocks, and C's common symbols. Each file may give a block
// another size, and one may give it initial values:
//
//   a.f   common /w/ x(10)   data x /10*1.0/
//   b.f   common /w/ y(500)
//
// The program gets the largest size, and the initial values followed by zeros.
// LLVM's linker would keep a.f's size, or for a shared library b.f's zeros.

#ifndef MPI2GPU_LINK_COMMONBLOCKS_H
#define MPI2GPU_LINK_COMMONBLOCKS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Alignment.h"

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

class CommonBlocks {
public:
  explicit CommonBlocks(llvm::Module &Program) : Program(Program) {}

  /// To be called before `Part` is linked into the program.
  void admit(llvm::Module &Part);

  /// To be called when all parts are linked.
  void enlarge();

private:
  struct Extent {
    uint64_t Size = 0;
    llvm::Align Alignment;
  };

  llvm::Module &Program;
  llvm::StringMap<Extent> Largest;
  llvm::StringSet<> Initialized;
};

/// A remark for the launcher's message when globals do not fit. Empty if the
/// program has no COMMON block.
std::string describeLargestBlock(const llvm::Module &Program);

} // namespace mpi2gpu::link

#endif
