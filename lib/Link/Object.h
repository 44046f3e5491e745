// Our object files: ELF stubs that carry bitcode.
//
// The stub has an ordinary symbol table, so that ar, ranlib and nm work. Its
// section .mpi2gpu.units holds one unit for each source file (`ld -r` and
// -shared join several). A unit is, in little-endian order:
//
//   "MPI2GPU\0"   format version (8 bytes)   four lengths (8 bytes each)
//   source name   symbols   CPU bitcode   GPU bitcode
//
// Each of the last four is padded to 8 bytes. A symbol is its `Kind` letter,
// its name and a NUL. A target that was not built has no bitcode.

#ifndef MPI2GPU_LINK_OBJECT_H
#define MPI2GPU_LINK_OBJECT_H

#include "Link/Target.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace mpi2gpu::link {

constexpr uint64_t ObjectFormat = 1;
inline constexpr llvm::StringLiteral UnitsSection = ".mpi2gpu.units";

struct Symbol {
  /// The letters are those of nm.
  enum Kind : char {
    Function = 'T',
    Variable = 'D',
    Weak = 'W',
    Common = 'C',
    Undefined = 'U',
    WeakUndefined = 'w',
  };

  Kind Is;
  std::string Name;

  bool isStrong() const { return Is == Function || Is == Variable; }
  bool isDefined() const { return Is != Undefined && Is != WeakUndefined; }
};

/// One compiled source file.
struct Unit {
  std::string Source;
  std::vector<Symbol> Symbols;
  PerTarget<std::string> Bitcode;

  // Not stored.
  /// The file that it was read from, for messages.
  std::string Origin;
  /// Its definitions yield to earlier ones, as those of a shared library do.
  bool Yields = false;
};

std::vector<Symbol> listSymbols(const llvm::Module &M);

llvm::Expected<std::string> writeObject(llvm::ArrayRef<Unit> Units);

/// Gives no units for an ELF file that is not ours.
llvm::Expected<std::vector<Unit>> readObject(llvm::MemoryBufferRef File);

} // namespace mpi2gpu::link

#endif
