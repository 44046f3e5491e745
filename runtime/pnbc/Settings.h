// What users set in the environment. docs/pnbc.md describes each variable.

#ifndef MPI2GPU_PNBC_SETTINGS_H
#define MPI2GPU_PNBC_SETTINGS_H

#include "plan/planner/Model.h"

#include <optional>

namespace mpi2gpu::pnbc {

/// Who advances operations while the program is not in one of our calls.
enum class Progress : uint8_t {
  /// The MPI's own progress loop if it takes guests, or else a thread that
  /// looks in now and then.
  Auto,
  Thread,
  None,
};

/// How bytes get from one process to another.
enum class Route : uint8_t { Shared, Window, Messages };

/// How a sender on the same node hands its bytes over.
enum class CopyMethod : uint8_t { Cached, Streaming, Kernel };

/// Plain bytes, since the first rank's are sent to all.
struct Settings {
  Progress Background = Progress::Auto;
  std::optional<Route> Network;
  std::optional<CopyMethod> Copy;
  std::optional<plan::Model> Costs;
  size_t WindowBytes = 32 << 20;
  int RanksPerNode = INT32_MAX;
  bool IsVerbose = false;
  char Override[256] = "";

  /// Ends the process with a message if a value makes no sense.
  static Settings fromEnvironment();
};

} // namespace mpi2gpu::pnbc

#endif
