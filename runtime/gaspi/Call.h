// How a GASPI function begins, checks its arguments, fails and returns. As in
// mpi/Call.h, whatever can fail returns false or null after `reject`, and a
// function is a chain of checks that ends with its work.

#ifndef MPI2GPU_GASPI_CALL_H
#define MPI2GPU_GASPI_CALL_H

#include "GASPI_Ext.h"
#include "core/Deadline.h"

namespace mpi2gpu::gaspi {

/// A start or an end that has timed out leaves the rank in between.
enum class Phase : uint32_t { Unstarted, Starting, Running, Ending, Ended };
extern Phase CurrentPhase;
extern gaspi_return_t LastFailure;
extern gaspi_config_t Config;

inline bool reject(gaspi_return_t Code) {
  LastFailure = Code;
  return false;
}

inline bool require(bool Condition, gaspi_return_t Otherwise) {
  return Condition || reject(Otherwise);
}

[[nodiscard]] inline bool enter(const char *Name) {
  core::CurrentCall = Name;
  return require(CurrentPhase == Phase::Running, GASPI_ERR_NOINIT);
}

inline gaspi_return_t leave(bool Succeeded) {
  return Succeeded ? GASPI_SUCCESS : LastFailure;
}

template <typename... T> bool checkPointers(T *...Pointers) {
  return require((Pointers && ...), GASPI_ERR_NULLPTR);
}

template <typename T, typename U> bool give(T *Result, U Value) {
  if (!checkPointers(Result))
    return false;
  *Result = Value;
  return true;
}

inline bool checkRank(gaspi_rank_t Rank) {
  return require(Rank < gaspi_rank_t(platform::rankCount()),
                 GASPI_ERR_INV_RANK);
}

inline core::Deadline deadlineIn(gaspi_timeout_t Milliseconds) {
  constexpr uint64_t Scale = 1'000'000, Never = core::Deadline::Never;
  return core::Deadline(Milliseconds < Never / Scale ? Milliseconds * Scale
                                                     : Never);
}

} // namespace mpi2gpu::gaspi

#endif
