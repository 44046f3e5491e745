// Runs a schedule once, a stage at a time, with the mailbox pairing its puts
// and gets. That needs no preparation, and works between any ranks.

#ifndef MPI2GPU_PLAN_EXECUTION_H
#define MPI2GPU_PLAN_EXECUTION_H

#include "core/Mailbox.h"
#include "plan/Activity.h"
#include "plan/Arguments.h"

namespace mpi2gpu::plan {

/// What keeps an operation's traffic apart from all other.
struct Channel {
  uint64_t Context;
  int Tag;

  core::Envelope from(int Rank) const { return {Context, Rank, Tag}; }
};

class Execution final : public Activity, Schedule {
public:
  /// `Task` must last until the execution is done.
  Execution(Writer &Write, Arguments &Task, Channel Line)
      : Write(Write), Task(Task), Line(Line) {}

private:
  void add(const Step &Next) override;
  bool advance() override;
  void beginStage();
  void beginBatch();
  bool perform(const Step &Next);

  Writer &Write;
  Arguments &Task;
  Channel Line;
  core::Vector<Step> Steps;
  size_t NextStep = 0;
  bool HasMoreStages = true;
  /// Those from `Finished` to `Started` are under way. A batch's receives are
  /// the last, from `NextReceive` on.
  core::Vector<core::Transfer> Transfers;
  size_t Started = 0;
  size_t Finished = 0;
  size_t NextReceive = 0;
};

} // namespace mpi2gpu::plan

#endif
