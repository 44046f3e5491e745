// An operation that needs its rank's help. It advances whenever the rank waits
// or polls, for whatever reason.

#ifndef MPI2GPU_PLAN_ACTIVITY_H
#define MPI2GPU_PLAN_ACTIVITY_H

#include "core/Mailbox.h"

namespace mpi2gpu::plan {

class Activity : core::Immovable {
public:
  /// It must then stay in place until it is done.
  void start() { continueLaterUnless(advance()); }
  bool isDone() const { return IsDone; }
  /// Starts, and waits until it is done.
  void run();

protected:
  ~Activity() = default;
  /// Does what it can without waiting, and returns whether that was all.
  virtual bool advance() = 0;
  void continueLaterUnless(bool IsAll);

  /// How `advance` finds that it must stop. It is not called again until the
  /// word has the value.
  bool hasReached(const core::Atomic<uint32_t> &Word, uint32_t Value) {
    if (Word.load(core::Acquire) == Value)
      return true;
    Awaited = &Word;
    AwaitedValue = Value;
    return false;
  }
  bool hasEnded(const core::Transfer &Message) {
    return hasReached(Message.Done, 1);
  }

private:
  bool canAdvance() const {
    return Awaited->load(core::Acquire) == AwaitedValue;
  }
  static void advanceAll();

  bool IsDone = false;
  uint32_t AwaitedValue = 0;
  const core::Atomic<uint32_t> *Awaited = nullptr;
  Activity *NextActive = nullptr;
};

} // namespace mpi2gpu::plan

#endif
