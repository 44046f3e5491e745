// Chooses the units of a program, by a linker's rules.

#ifndef MPI2GPU_LINK_SYMBOLRESOLVER_H
#define MPI2GPU_LINK_SYMBOLRESOLVER_H

#include "Link/Object.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace mpi2gpu::link {

/// Takes the inputs in the order of the command line.
class SymbolResolver {
public:
  explicit SymbolResolver(bool AllowDuplicates = false)
      : AllowDuplicates(AllowDuplicates) {}

  /// Counts `Name` as referenced, so that an archive may supply it.
  void require(llvm::StringRef Name);

  void addObject(std::vector<Unit> Units);

  /// Takes the members that define what is undefined so far.
  void addArchive(std::vector<std::vector<Unit>> Members);

  /// Takes all units that no earlier shared library brought.
  void addSharedLibrary(std::vector<Unit> Units);

  /// Searches all archives once more, so that their order matters only where
  /// several define a symbol. Fails if a symbol is defined twice.
  llvm::Expected<std::vector<Unit>> finish();

private:
  struct Resolution {
    Symbol::Kind Is;
    size_t DefiningUnit;
  };

  void take(Unit Taken);
  bool isWanted(const std::vector<Unit> &Member) const;
  void extractFrom(size_t FirstMember);

  bool AllowDuplicates;
  llvm::StringMap<Resolution> Symbols;
  std::vector<Unit> Chosen;
  /// Archive members. Those that were taken are empty.
  std::vector<std::vector<Unit>> Members;
  llvm::DenseSet<uint64_t> SharedUnits;
  std::vector<std::string> Duplicates;
};

} // namespace mpi2gpu::link

#endif
