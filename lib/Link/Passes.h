// The steps that turn ported code into a program of many ranks. Prepare.cpp and
// Linker.cpp put them in order; each is tested on its own.

#ifndef MPI2GPU_LINK_PASSES_H
#define MPI2GPU_LINK_PASSES_H

#include "abi/Program.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class GlobalVariable;
class Module;
} // namespace llvm

namespace mpi2gpu::link {

/// What the passes use of runtime/platform and of abi/Unwind.h.
namespace runtime {
inline constexpr llvm::StringLiteral CpuEntry = "__mpi2gpu_cpu_entry";
inline constexpr llvm::StringLiteral CpuCourier = "__mpi2gpu_cpu_courier";
inline constexpr llvm::StringLiteral CpuLocate = "__mpi2gpu_cpu_locate";
inline constexpr llvm::StringLiteral RankGlobals = "__mpi2gpu_rank_globals";
inline constexpr llvm::StringLiteral RankCells = "__mpi2gpu_rank_cells";
inline constexpr llvm::StringLiteral GlobalsImage = "__mpi2gpu_globals_image";
inline constexpr llvm::StringLiteral Stack = "__mpi2gpu_stack";
inline constexpr llvm::StringLiteral StackOverflow = "__mpi2gpu_stack_overflow";
inline constexpr llvm::StringLiteral IsObserved = "__mpi2gpu_is_observed";
inline constexpr llvm::StringLiteral Raise = "__mpi2gpu_raise";
inline constexpr llvm::StringLiteral Catches = "__mpi2gpu_catches";
inline constexpr llvm::StringLiteral Uncaught = "__mpi2gpu_uncaught";
inline constexpr llvm::StringLiteral Jump = "__mpi2gpu_jump";
/// What the GPU's builtins call: abi/GpuCopies.h.
inline constexpr llvm::StringLiteral GpuCopies[] = {
    "__mpi2gpu_gpu_copy", "__mpi2gpu_gpu_move", "__mpi2gpu_gpu_fill"};
/// The loop of a GPU's copiers, which have no globals and no rank stack.
inline constexpr llvm::StringLiteral ServeErrands = "__mpi2gpu_serve_errands";
inline constexpr llvm::StringLiteral SharedSection = ".mpi2gpu.shared";
/// An attribute of the runtime's functions that no program can name, and of its
/// virtual calls.
inline constexpr llvm::StringLiteral NeverCast = "mpi2gpu-never-cast";
} // namespace runtime

/// An attribute of functions in C++, whose `nounwind` is true. C and the
/// runtime say that of every call, though exceptions may pass through them.
inline constexpr llvm::StringLiteral CxxFunction = "mpi2gpu-c++";

/// Takes `abi::RedirectPrefix` off the symbols.
void restoreCNames(llvm::Module &M);

/// C++ has no common symbols, so ported text spells them as weak and zero.
void restoreCommonSymbols(llvm::Module &M);

/// Lists the functions that ported text marks as constructors and destructors.
void restoreConstructors(llvm::Module &M);

/// GPU: makes the globals and the math of CUDA mode those of any other mode.
void undoCudaMode(llvm::Module &M);

/// Turns the calls that stand for variable-length arrays into `alloca`.
void lowerStackMarkers(llvm::Module &M);

/// C zeroes padding and the rest of a union, where C++ leaves them undefined.
void zeroPadding(llvm::Module &M);

/// Starts each local number and pointer at zero.
void zeroScalarLocals(llvm::Module &M);

/// Keeps the optimiser from assuming that arguments have been set.
void allowUnsetArguments(llvm::Module &M);

/// The same for a function of MPI, as far as it may be inlined in a program.
void allowUnsetArguments(llvm::Function &Called);

/// GPU: aligns each variable as the CPU would.
void alignLikeTheCpu(llvm::Module &M);

/// A rank is one thread with globals of its own, so `thread_local` is plain.
void lowerThreadLocals(llvm::Module &M);

/// Keeps the `catch` of an inline function, such as the streams have, from
/// bringing exception checks into its callers.
void keepHandlersOutOfLine(llvm::Module &M);

/// Turns `throw`, `catch`, `setjmp` and `longjmp` into returns and branches.
void lowerUnwinding(llvm::Module &M);

/// Turns `goto *p` into a switch, which PTX has.
void lowerComputedGoto(llvm::Module &M);

/// Turns the lists of constructors and destructors into the two functions that
/// every rank calls.
void lowerConstructors(llvm::Module &M);

/// Pads to 8 bytes each shorter variable whose address is given to MPI.
void widenNarrowBuffers(llvm::Module &M);

/// Makes each direct call agree with its callee's definition.
void reconcileCallSignatures(llvm::Module &M);

/// GPU: lets an indirect call reach a function that was cast to its type.
void reconcileIndirectCalls(llvm::Module &M);

/// GPU: moves what other ranks may point to out of local memory, and checks both
/// stacks for overflow.
abi::StackNeeds buildRankStack(llvm::Module &M);

/// GPU: keeps the order of atomic operations, at the scope of the device.
void lowerGpuAtomics(llvm::Module &M);

/// GPU: turns long copies and fills into calls of memcpy, memmove and memset.
void lowerGpuMemory(llvm::Module &M);

/// GPU: turns math that PTX lacks into calls of libdevice's functions.
void lowerGpuMath(llvm::Module &M);

/// Whether `lowerGpuMath` provides this function of <math.h>.
bool isMathFunction(llvm::StringRef Name);

/// Whether all ranks see one copy of it, even if they change it.
bool isShared(const llvm::GlobalVariable &Global);

/// GPU: lays small globals side by side across a warp, in the cells of
/// abi/Cells.h, before `privatizeGlobals` takes the rest.
void moveGlobalsToCells(llvm::Module &M);

/// Gives each rank its own copy of every global that it can change.
llvm::Expected<abi::GlobalsLayout> privatizeGlobals(llvm::Module &M);

} // namespace mpi2gpu::link

#endif
