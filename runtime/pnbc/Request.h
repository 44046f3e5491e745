// A persistent operation, as the engine sees it.

#ifndef MPI2GPU_PNBC_REQUEST_H
#define MPI2GPU_PNBC_REQUEST_H

#include "pnbc/Communicator.h"

#include <atomic>

namespace mpi2gpu::pnbc {

/// All but `state` is used under the engine's lock.
class Request {
public:
  enum State : uint8_t { Inactive, Running, Complete };

  explicit Request(std::shared_ptr<Communicator> Comm)
      : Comm(std::move(Comm)) {}
  Request(const Request &) = delete;
  virtual ~Request() = default;

  State state() const { return Now.load(std::memory_order_acquire); }
  /// Makes a complete request inactive, and returns its error.
  int retire() {
    const int Result = Error;
    Now.store(Inactive, std::memory_order_release);
    return Result;
  }
  /// Fills in what a complete request adds to an empty status.
  virtual void describe(MPI_Status &) const {}
  /// Whether `advance` might.
  virtual bool callsMpi() const { return true; }

  const std::shared_ptr<Communicator> Comm;
  /// Called in place of the state's becoming `Complete`: it becomes `Inactive`.
  void (*OnCompletion)(void *Owner, int Error) = nullptr;
  void *Owner = nullptr;

protected:
  virtual void begin() = 0;
  /// Does what can be done without waiting, and returns whether that was all.
  virtual bool advance() = 0;

  int Error = MPI_SUCCESS;

private:
  friend class Engine;
  std::atomic<State> Now = Inactive;
};

} // namespace mpi2gpu::pnbc

#endif
