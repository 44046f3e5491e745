// An operation that needs its rank's help. It advances whenever the rank waits
// or polls, for whatever reason.

#ifndef MPI2GPU_PLAN_ACTIVITY_H
#define MPI2GPU_PLAN_ACTIVITY_H

#include "core/Memory.h"

namespace mpi2gpu::plan {

class Activity : core::Immovable {
public:
  /// It must then stay in place until it is done.
  void start();
  bool isDone() const { return IsDone; }
  /// Starts, and waits until it is done.
  void run();

protected:
  ~Activity() = default;
  /// Does what it can without waiting, and returns whether that was all.
  virtual bool advance() = 0;

private:
  static void advanceAll();

  bool IsDone = false;
  Activity *NextActive = nullptr;
};

} // namespace mpi2gpu::plan

#endif
