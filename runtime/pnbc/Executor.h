// What carries a program out. An executor gets the whole program once, and may
// load it wherever it likes: into a network card as triggered operations, or
// into a switch's reduction tree. From then on it is only started and asked.

#ifndef MPI2GPU_PNBC_EXECUTOR_H
#define MPI2GPU_PNBC_EXECUTOR_H

#include "pnbc/Mail.h"
#include "pnbc/Program.h"

namespace mpi2gpu::pnbc {

class Executor {
public:
  virtual ~Executor() = default;

  /// `Areas` stays as it is until `advance` has returned true.
  virtual void start(const Memory &Areas) = 0;
  /// Does not wait, and returns whether the program has ended. Sets `Error` if
  /// something went wrong.
  virtual bool advance(int &Error) = 0;
};

/// Runs it on this process's core, over links. `Plan` is what all members call
/// the plan. Does not wait for them.
std::unique_ptr<Executor> makeLinkExecutor(Program Steps, Name Plan);

} // namespace mpi2gpu::pnbc

#endif
