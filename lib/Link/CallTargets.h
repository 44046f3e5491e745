// Which functions an indirect call may reach.

#ifndef MPI2GPU_LINK_CALLTARGETS_H
#define MPI2GPU_LINK_CALLTARGETS_H

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace llvm {
class CallBase;
class Function;
class FunctionType;
class Module;
} // namespace llvm

namespace mpi2gpu::link {

/// Whether a program might call a function of one type as if it had the other:
/// one list of parameters starts with the other.
bool couldBeCast(llvm::FunctionType *From, llvm::FunctionType *To);

/// Whether C++ calls through a table that the object itself points to.
bool looksVirtual(const llvm::CallBase &Call);

/// Lets `looksVirtual` know the runtime's calls, wherever they are inlined.
void markVirtualCalls(llvm::Function &OfRuntime);

/// A function whose address stands only in vtables is reached by calls of its
/// own type through its own slot. Any other whose address is taken is reached
/// by every call of its type.
class CallTargets {
public:
  using Group = std::vector<llvm::Function *>;

  enum Stage {
    /// C, C++ and the runtime are still apart, and pointers may have been cast.
    AsCompiled,
    /// After inlining and `reconcileIndirectCalls`.
    Reconciled,
  };

  CallTargets(llvm::Module &M, Stage At);

  /// Calls that are alike get the same object.
  const Group &of(const llvm::CallBase &Indirect);

  /// The functions whose address is taken other than by a vtable.
  const Group &plain() const { return Plain; }

private:
  /// An offset from where the object points. Nothing stands for any.
  using Slot = std::optional<int64_t>;
  struct Entry {
    llvm::Function *F;
    Slot At;
  };

  Stage At;
  Group Plain;
  llvm::MapVector<llvm::FunctionType *, std::vector<Entry>> Virtual;
  /// By type, slot, being C++, and being open to casts.
  std::map<std::tuple<llvm::FunctionType *, Slot, bool, bool>, Group> Groups;
};

} // namespace mpi2gpu::link

#endif
