// Turns the units of a program into the code of one target.

#ifndef MPI2GPU_LINK_LINKER_H
#define MPI2GPU_LINK_LINKER_H

#include "Link/Libraries.h"
#include "Link/Object.h"
#include "abi/Program.h"

namespace mpi2gpu::link {

struct LinkOptions {
  Libraries From;
  unsigned Level = 2;
  /// Leaves what is undefined to the native linker and its libraries.
  bool HasNativeInputs = false;
  /// Hears of each long step as it begins, such as "optimising".
  std::function<void(Target, llvm::StringRef)> OnStep = [](auto...) {};
};

struct LinkedCode {
  /// An ELF object or PTX. Empty if the target was not built.
  std::string Code;
  abi::GlobalsLayout Globals{};
  abi::StackNeeds Stack{};
  std::vector<std::string> ObservedCalls;
  bool HasFortran = false;
  std::string LargestBlock;
};

llvm::Expected<LinkedCode> linkProgram(llvm::ArrayRef<Unit> Units, Target For,
                                       const LinkOptions &Options);

struct Cubin {
  unsigned Architecture;
  std::string Image;
};

/// An ELF object that holds the `abi::Program`, with the PTX and the cubins,
/// and the folder in which the host runtime finds its libraries.
llvm::Expected<std::string> describeProgram(const PerTarget<LinkedCode> &Linked,
                                            llvm::ArrayRef<Cubin> Cubins,
                                            llvm::StringRef ResourceDir);

} // namespace mpi2gpu::link

#endif
