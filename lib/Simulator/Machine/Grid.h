// One launch of a kernel: all its threads, and the loop that runs them.

#ifndef MPI2GPU_SIMULATOR_MACHINE_GRID_H
#define MPI2GPU_SIMULATOR_MACHINE_GRID_H

#include "Simulator/Error.h"
#include "Simulator/Machine/Memory.h"
#include "Simulator/Machine/Parking.h"

#include <atomic>

namespace mpi2gpu::sim {

class RaceDetector;

struct Extent {
  uint32_t X = 1, Y = 1, Z = 1;

  uint64_t count() const { return uint64_t{X} * Y * Z; }
};

struct LaunchRequest {
  const Program *Code;
  const Function *Kernel;
  Extent Blocks, Threads;
  size_t DynamicSharedBytes;
  size_t StackBytes;
  /// The rows of the kernel's parameters.
  std::vector<Word> Arguments;
  uint64_t Seed;
};

class Grid {
public:
  Grid(LaunchRequest Request, Memory &Global);
  ~Grid();

  /// Returns when every thread has exited or `Cancelled` is set. Throws an
  /// `Error` at the first fault.
  void run(const std::atomic<bool> &Cancelled);

  /// Ends the launch. `Problem` is what the lane did at `At`.
  [[noreturn]] void fault(const Warp &W, unsigned Lane, Place At, Result Code,
                          const std::string &Problem) const;

  void exit(Warp &W, LaneMask Lanes);
  /// Sets up a lane's frame for `Callee`, on a stack that ends at `Top` so far.
  /// Returns false if the stack is too small.
  bool pushFrame(Word *Column, const Function &Callee, Word Top,
                 unsigned Thread);
  /// Where the byte at a local address of `Thread` is kept.
  char *stackByte(unsigned Thread, Word At) const {
    return Stacks.data() + (Thread + 1) * StackPitch -
           (address::stackTop(Thread) - At);
  }
  /// "block B, thread T", for a thread's number in the grid. The host turns
  /// these words into a rank.
  std::string nameThread(unsigned Thread) const;

  const LaunchRequest Launch;
  Memory &Global;
  std::vector<Warp> Warps;
  Schedule Queue;
  Parking Waiters;
  Statistics Counted;
  /// Null unless races are checked.
  std::unique_ptr<RaceDetector> Races;

private:
  void startWarp(Warp &W, unsigned ThreadCount);
  void runTurn(const Turn &Given);
  void runTogether(Cursor &C, LaneMask Leaders, LaneMask Others);
  void count(const Cursor &C, uint64_t Instructions);
  std::string describeWait(unsigned Thread) const;
  std::string explainDeadlock() const;

  std::vector<Block> Blocks;
  size_t StackPitch;
  Pages Stacks;
  size_t LiveWarps;
};

} // namespace mpi2gpu::sim

#endif
