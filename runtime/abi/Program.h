// What the link step tells the runtime about a program.

#ifndef MPI2GPU_ABI_PROGRAM_H
#define MPI2GPU_ABI_PROGRAM_H

#include <stdint.h>

namespace mpi2gpu::abi {

/// An executable holds its own runtime, so this is the version of what it
/// shares with the launcher: the environment variables in host/JobOptions.h,
/// and host/Launcher.h. Those of format 1 run only as one process, and each
/// option says since which format it is understood.
constexpr uint64_t ExecutableFormat = 3;

/// The section that holds the `Program`, and so starts with the version.
inline constexpr char ProgramSection[] = ".mpi2gpu.program";
inline constexpr char PtxSection[] = ".mpi2gpu.ptx";
inline constexpr char KernelName[] = "__mpi2gpu_kernel";
inline constexpr char GpuLaunchName[] = "__mpi2gpu_gpu_launch";
/// Begins the names of the functions in which threads that are no ranks wait
/// for work.
inline constexpr char ServicePrefix[] = "__mpi2gpu_serve_";

/// The block in which a rank has its globals.
struct GlobalsLayout {
  uint64_t Size;
  uint64_t Alignment;
};

/// At `Place` in the block stands the address of `Target` in the same block.
struct Relocation {
  uint64_t Place;
  int64_t Target;
};

/// How the block starts out. Past `Size` it is zero.
struct GlobalsImage {
  const char *Data;
  uint64_t Size;
  const Relocation *Relocations;
  uint64_t RelocationCount;
};

/// A GPU rank's two stacks, both of which grow downwards. A function that goes
/// below a `Bottom` lowers it, as far as the `Floor`. They start out equal,
/// unless the deepest point is to be found.
struct StackState {
  /// The rank stack, in global memory.
  char *Top;
  char *Bottom;
  char *Floor;
  /// The hardware stack, in local memory.
  uintptr_t HardwareBottom;
  uintptr_t HardwareFloor;
};

/// What the deepest chain of calls needs on a GPU, if no function recurs.
struct StackNeeds {
  uint64_t RankStack;
  /// An estimate, since ptxas decides what is spilled.
  uint64_t HardwareStack;
  uint64_t Recursive;
  /// Whether some function allocates an amount known only when it runs.
  uint64_t Dynamic;
};

/// The MPI functions that the program calls and that --stats can see.
struct ObservedCalls {
  const char *const *Names;
  uint64_t Count;
};

struct Cubin {
  /// 90 for sm_90.
  uint64_t Architecture;
  const char *Image;
};

/// Every field is 8 bytes wide, which is how the link step writes them.
struct Program {
  uint64_t Format;

  /// Null if the program was not built for the CPU.
  void (*CpuEntry)(uint32_t Slot);
  bool (*CpuCourier)(bool First);
  GlobalsLayout CpuGlobals;
  ObservedCalls CpuCalls;

  /// Null if the program was not built for the GPU.
  const char *Ptx;
  GlobalsLayout GpuGlobals;
  ObservedCalls GpuCalls;
  StackNeeds GpuStack;
  const Cubin *Cubins;
  uint64_t CubinCount;
};

} // namespace mpi2gpu::abi

#endif
