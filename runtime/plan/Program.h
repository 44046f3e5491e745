// A schedule that has been linked: every address is known, and all memory is
// there. It can run any number of times, and looks nothing up.
//
// Members of a device read each other's buffers, and count at gates. A put
// signals the gate of the batch that reads it, and after the batch each read
// signals the gate of the wait that follows its put. Only the signal that
// completes a count wakes anybody. A lockstep algorithm has one gate for all
// members instead.
//
// A short put is copied aside, and nobody waits for it to be read. So a short
// operation waits once. Runs take turns at two such copies and two counts,
// which is enough since the reader also puts to the writer: neither can get
// two runs ahead.
//
// Between devices, steps are messages.

#ifndef MPI2GPU_PLAN_PROGRAM_H
#define MPI2GPU_PLAN_PROGRAM_H

#include "plan/Execution.h"

namespace mpi2gpu::plan {

using core::Atomic;

struct alignas(64) Gate {
  /// They only grow, by `Expected` in each of their runs.
  Atomic<uint32_t> Counts[2];
  uint32_t Expected;
  int Owner;
};

/// What other members touch of a program, and which therefore may outlast it.
/// Gates follow, and then the copies of short puts.
struct alignas(Gate) Frontage {
  Atomic<uint32_t> References;

  Gate *gates() { return reinterpret_cast<Gate *>(this + 1); }
  void release() {
    if (References.fetchSub(1, core::AcquireRelease) == 1)
      platform::release(this);
  }
};

struct Instruction {
  enum Code : uint8_t {
    // In odd runs these three read `Shift` bytes further on.
    Copy,       ///< `Size` bytes.
    CopyShaped, ///< The target is buffer number `Size`; the source follows.
    Reduce,     ///< `Size` elements.
    // And these two write so.
    Stage,
    StageShaped,
    // `To` points to a gate.
    Signal,
    SignalAll, ///< The gate is everyone's.
    Await,
    // `To` points to a transfer.
    Send,    ///< To rank `Size`.
    Receive, ///< From rank `Size`.
    Finish,
    End,
  };

  Code Kind;
  uint32_t Shift;
  void *To;
  const char *From;
  size_t Size;
};

class Program final : public Activity {
public:
  /// `Task` must outlast it.
  explicit Program(Arguments &Task) : Task(Task) {}
  ~Program();

  /// Chooses an algorithm, and links with the other members, who all call this.
  /// It uses this channel, whose tag is even, and the next.
  void link(const Operation &Kind, const char *Override, Channel Line);

  void restart() {
    ++Runs;
    Next = Code.begin();
    start();
  }

private:
  friend class Linker;

  bool advance() override;
  void copyShaped(const Instruction &Now, uint32_t Shift) const;
  void startTransfer(const Instruction &Now) const;
  void wakeAll() const;

  const Instruction *Next = nullptr;
  uint64_t Runs = 0;
  Arguments &Task;
  Channel Line{};
  core::Vector<Instruction> Code;
  core::Vector<Buffer> Shaped;
  core::Vector<core::Transfer> Transfers;
  /// Its own, and a peer's for each transfer within the device.
  core::Vector<Frontage *> Held;
};

} // namespace mpi2gpu::plan

#endif
