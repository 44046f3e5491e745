// Runs a schedule in a rank, with the mailbox pairing its puts and gets. It
// advances whenever the rank waits or polls, for whatever reason.

#ifndef MPI2GPU_PLAN_EXECUTION_H
#define MPI2GPU_PLAN_EXECUTION_H

#include "core/Mailbox.h"
#include "plan/Schedule.h"

namespace mpi2gpu::plan {

/// What keeps an execution's traffic apart from all other.
struct Channel {
  uint64_t Context;
  int Tag;
};

class Execution : core::Immovable {
public:
  /// `Call` and `Members` must last until the execution is done. Blocks that
  /// did not fit are noted in `Call`.
  Execution(Algorithm &Write, Collective &Call, const Cast &Roles,
            const core::Group &Members, Channel Line)
      : Write(Write), Call(Call), Members(Members), Line(Line), Plan(Roles) {}

  void start();
  bool isDone() const { return IsDone; }
  void run();

private:
  static void advanceAll();
  void advance();
  void beginStage();
  bool perform(const Step &Next);
  bool finishTransfers();

  Algorithm &Write;
  Collective &Call;
  const core::Group &Members;
  Channel Line;
  Schedule Plan;
  size_t NextStep = 0;
  bool HasMoreStages = true;
  bool IsDone = false;
  /// Those from `Finished` to `Started` are under way.
  core::Vector<core::Transfer> Transfers;
  size_t Started = 0;
  size_t Finished = 0;
  Execution *NextActive = nullptr;
};

} // namespace mpi2gpu::plan

#endif
