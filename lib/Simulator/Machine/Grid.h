// One launch of a kernel: all its threads, and how they take a turn.

#ifndef MPI2GPU_SIMULATOR_MACHINE_GRID_H
#define MPI2GPU_SIMULATOR_MACHINE_GRID_H

#include "Simulator/Error.h"
#include "Simulator/Machine/Ledger.h"
#include "Simulator/Machine/Memory.h"
#include "Simulator/Machine/Parking.h"

#include <atomic>
#include <optional>

namespace mpi2gpu::sim {

class Execution;
class RaceDetector;

struct Extent {
  uint32_t X = 1, Y = 1, Z = 1;

  uint64_t count() const { return uint64_t{X} * Y * Z; }
};

/// What the host and a live kernel tell each other.
struct LaunchState {
  /// Nothing promises that a kernel starts before the host asks about it, so
  /// here it does not.
  std::atomic<bool> IsWanted = false;
  std::atomic<bool> HasEnded = false;
  /// The kernel's to write, until it has ended.
  std::optional<Error> Fault;
  /// For each block.
  std::vector<Statistics> Counted;

  void fail(const Error &Why) {
    Fault = Why;
    HasEnded = true;
  }
  void finish(std::vector<Statistics> Blocks) {
    Counted = std::move(Blocks);
    HasEnded = true;
  }
};

struct LaunchRequest {
  const Program *Code;
  const Function *Kernel;
  Extent Blocks, Threads;
  size_t DynamicSharedBytes;
  size_t StackBytes;
  /// The rows of the kernel's parameters.
  std::vector<Word> Arguments;
  Memory *Global;
  LaunchState *State;
  /// May be null.
  abi::Profiler *Profiler = nullptr;

  size_t warpsPerBlock() const {
    return alignUp(Threads.count(), WarpSize) / WarpSize;
  }
  size_t warps() const { return Blocks.count() * warpsPerBlock(); }
};

class Grid {
public:
  Grid(const LaunchRequest &Launch, Execution &All, std::span<Warp> Warps);

  void start();
  /// Throws an `Error` at a fault.
  void runTurn(const Turn &Given);
  bool hasEnded() const { return !LiveWarps; }
  /// For each block, once it has ended.
  std::vector<Statistics> statistics();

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
    return Stacks.data() + (Thread - FirstThread + 1) * StackPitch -
           (address::stackTop(Thread) - At);
  }

  const LaunchRequest Launch;
  Memory &Global;
  Execution &All;
  /// Those of `All`.
  Schedule &Queue;
  Parking &Waiters;
  const std::unique_ptr<RaceDetector> &Races;

private:
  void startWarp(Warp &W);
  void runTogether(Cursor &C, LaneMask Leaders, LaneMask Others);
  void count(const Cursor &C, uint64_t Instructions);

  std::span<Warp> Warps;
  unsigned FirstThread;
  Ledger Counts;
  std::vector<Block> Blocks;
  size_t StackPitch;
  Pages Stacks;
  size_t LiveWarps;
};

} // namespace mpi2gpu::sim

#endif
