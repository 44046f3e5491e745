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
// Between devices, steps are messages. Where there are copiers, they run a long
// program that needs no messages (Trigger.cpp).

#ifndef MPI2GPU_PLAN_PROGRAM_H
#define MPI2GPU_PLAN_PROGRAM_H

#include "plan/Execution.h"
#include "platform/Errand.h"

namespace mpi2gpu::plan {

using core::Atomic;

/// Who runs a program.
struct Runner {
  int Rank;
  /// Null unless the copiers do.
  platform::Errand *Errand;

  void resume() const {
    if (platform::hasCopyBlocks() && Errand)
      platform::delegate(*Errand);
    else
      platform::wake(Rank);
  }
};

struct alignas(64) Gate {
  /// They only grow, by `Expected` in each of their runs.
  Atomic<uint32_t> Counts[2];
  uint32_t Expected;
  Runner Owner;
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
  /// Whether it may be in one errand with the instruction before it.
  bool Joins;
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
  void link(const Operation &Kind, const char *Override, Channel Line);

  void restart() {
    Current = Current.next();
    Next = Code.begin();
    if (isTriggered())
      proceed();
    continueLaterUnless(advance());
  }

private:
  friend class Linker;

  struct Trigger : platform::Errand {
    /// Null if the rank runs the program.
    Program *Owner;
    /// The errand has the instructions from here up to `Next`.
    const Instruction *First;
    Atomic<uint32_t> RunsDone;
  };

  struct Run {
    /// Which copies and counts it uses, and how many runs have used those.
    uint32_t Turn;
    uint32_t Uses;

    uint32_t number() const { return 2 * Uses - Turn; }
    Run next() const { return {Turn ^ 1, Uses + (Turn ^ 1)}; }
    uint32_t shiftOf(const Instruction &Now) const { return Now.Shift * Turn; }
    uint32_t fullCount(const Gate &Door) const { return Uses * Door.Expected; }
    /// Returns whether that completed the count. If not, a program that copiers
    /// run may go on elsewhere at once, and be freed.
    bool arrive(Gate &Door) const {
      const uint32_t Full = fullCount(Door);
      if (Door.Expected != 1)
        return Door.Counts[Turn].fetchAdd(1, core::AcquireRelease) + 1 == Full;
      Door.Counts[Turn].store(Full, core::Release);
      return true;
    }
  };

  void resumeOthers() const;

  bool advance() override;
  void copyShaped(const Instruction &Now, uint32_t Shift) const;
  void startTransfer(const Instruction &Now) const;

  bool isTriggered() const { return platform::hasCopyBlocks() && Errand.Owner; }
  void proceed();
  void prepareErrand(const Instruction *First);
  static void shareErrand(platform::Errand &Work, uint32_t Thread,
                          uint32_t Threads);
  static void endErrand(platform::Errand &Work);

  const Instruction *Next = nullptr;
  Run Current{};
  Arguments &Task;
  Channel Line{};
  core::Vector<Instruction> Code;
  core::Vector<Buffer> Shaped;
  core::Vector<core::Transfer> Transfers;
  /// Its own, and a peer's for each transfer within the device.
  core::Vector<Frontage *> Held;
  /// In lockstep, those of all other members.
  core::Vector<Runner> Others;
  Trigger Errand{};
};

} // namespace mpi2gpu::plan

#endif
