// One simulated GPU with its primary context: memory, modules, and the kernel
// that may be live. Every method throws an `Error` where the driver would fail.

#ifndef MPI2GPU_SIMULATOR_DEVICE_H
#define MPI2GPU_SIMULATOR_DEVICE_H

#include "Simulator/Machine/Grid.h"

#include <list>

namespace mpi2gpu::sim {

/// A kernel that `cuModuleGetFunction` has found.
struct Kernel {
  const Program *Code;
  const Function *Entry;
  /// Only ptxas knows the true number, so this is the most that it may use.
  unsigned Registers;
  size_t StackBytes;

  unsigned maxThreadsPerBlock() const;
  unsigned blocksPerMultiprocessor(unsigned Threads, size_t SharedBytes) const;
};

struct Module {
  Program Code;
  unsigned MaxRegisters;
  std::list<Kernel> Kernels;

  Kernel &kernel(std::string_view Name);
};

class Device {
public:
  Device(unsigned Ordinal, PinnedMemory &Pinned, bool ChecksRaces);

  Memory &memory() { return Global; }
  Word allocate(size_t Size);
  void free(Word Start);

  size_t stackBytes() const { return StackBytes; }
  void setStackBytes(size_t Size);

  Module &load(const char *Ptx, unsigned MaxRegisters);
  void unload(const Module &Loaded);
  /// Check handles that the host gives back.
  Module &moduleAt(const void *Handle);
  const Kernel &kernelAt(const void *Handle) const;

  /// Makes the kernel live, and returns what the runner needs for it.
  LaunchRequest launch(const Kernel &Launched, Extent Blocks, Extent Threads,
                       size_t SharedBytes, void **Arguments);
  /// Whether a kernel has been launched, and the host has not seen it end.
  bool isLive() const { return IsLive; }
  /// The host asks about the kernel.
  void poll();
  /// Once a kernel has faulted, the context is lost for good.
  void requireHealthy() const;

  /// For each block of the last kernel that ended.
  const std::vector<Statistics> &statistics() const { return State.Counted; }

private:
  void place(Segment &Variables, Region::Use For);

  Memory Global;
  bool ChecksRaces;
  size_t StackBytes = 0;
  std::list<Module> Modules;

  bool IsLive = false;
  LaunchState State;
};

} // namespace mpi2gpu::sim

#endif
