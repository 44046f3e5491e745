#include "host/cpu/Debugger.h"

#include "abi/CpuDevice.h"
#include "host/cpu/Worker.h"

namespace mpi2gpu::host {

/// tools/gdb_ranks.py reads these words in this order.
struct DebuggerTable {
  uint64_t Version = 1;
  uint64_t FirstRank = 0;
  const char *Globals = nullptr;
  uint64_t GlobalsStride = 0;

  struct Run {
    const Fiber *First;
    uint64_t Count;
  };
  const Run *Runs = nullptr;
  uint64_t RunCount = 0;

  uint64_t FiberSize = sizeof(Fiber);
  uint64_t StateOffset = offsetof(Fiber, State);
  uint64_t SavedOffset = offsetof(Fiber, Saved);
  uint64_t Parked = uint64_t(Fiber::Phase::Parked);
  uint64_t Ended = uint64_t(Fiber::Phase::Ended);
};

extern "C" {
DebuggerTable __mpi2gpu_debugger_table;
[[gnu::noinline]] void __mpi2gpu_job_failed() { asm volatile(""); }
}

void showToDebugger(std::span<const Fiber> Fibers) {
  static std::vector<DebuggerTable::Run> Runs;
  Runs.push_back({Fibers.data(), Fibers.size()});
  const abi::Launch &Launch = __mpi2gpu_cpu_launch;
  __mpi2gpu_debugger_table = {.FirstRank = Launch.FirstRank,
                              .Globals = Launch.Globals,
                              .GlobalsStride = Launch.GlobalsStride,
                              .Runs = Runs.data(),
                              .RunCount = Runs.size()};
}

} // namespace mpi2gpu::host
