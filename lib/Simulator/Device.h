// One simulated GPU with its primary context: memory, modules, and the kernel
// that may be live. Every method throws an `Error` where the driver would fail.

#ifndef MPI2GPU_SIMULATOR_DEVICE_H
#define MPI2GPU_SIMULATOR_DEVICE_H

#include "Simulator/Machine/Grid.h"

#include <list>
#include <optional>
#include <thread>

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
  Device(unsigned Ordinal, const PinnedMemory &Pinned, uint64_t Seed,
         bool ChecksRaces);
  /// Abandons a live kernel.
  ~Device();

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

  void launch(const Kernel &Launched, Extent Blocks, Extent Threads,
              size_t SharedBytes, void **Arguments);
  /// Whether a kernel has been launched, and the host has not seen it end.
  bool isLive() const { return Live != nullptr; }
  /// Returns whether a kernel is still live. Nothing promises that a kernel
  /// starts before the host asks about it, so here it does not.
  bool poll();
  /// Once a kernel has faulted, the context is lost for good.
  void requireHealthy() const;

  /// Of the last kernel that ended.
  const Statistics &statistics() const { return Counted; }

private:
  void runKernel();
  void place(Segment &Variables, Region::Use For);

  Memory Global;
  uint64_t Seed;
  bool ChecksRaces;
  size_t StackBytes = 0;
  std::list<Module> Modules;

  std::unique_ptr<Grid> Live;
  std::thread Runner;
  std::atomic<bool> HasEnded = false, IsCancelled = false;
  /// The runner's to write, until it sets `HasEnded`.
  std::optional<Error> Fault;
  Statistics Counted;
};

} // namespace mpi2gpu::sim

#endif
