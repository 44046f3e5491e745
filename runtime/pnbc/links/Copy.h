// The ways to move bytes between two processes of a node, and the choice among
// them. Which is fastest depends on the caches that the two cores share, and on
// whether the program has just written the data; they can differ threefold. A
// plan is started many times, so each link tries them all.

#ifndef MPI2GPU_PNBC_LINKS_COPY_H
#define MPI2GPU_PNBC_LINKS_COPY_H

#include "pnbc/Settings.h"

#include <array>
#include <chrono>

namespace mpi2gpu::pnbc {

inline uint64_t nanoseconds() {
  return std::chrono::nanoseconds(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

/// For memory that another core has in its cache.
void copyCached(char *To, const char *From, size_t Bytes);
/// Writes past the caches. `To` starts a cache line.
void copyStreaming(char *To, const char *From, size_t Bytes);
/// For memory that no cache has.
void copyStreamed(char *To, const char *From, size_t Bytes);
/// Asks the kernel to move a long buffer to huge pages, from which it copies to
/// another process about twice as fast. Nothing changes if it cannot.
void favourKernelCopies(const char *Buffer, size_t Bytes);

/// What a receiver asks of its sender.
struct alignas(2) CopyOrder {
  CopyMethod Method = CopyMethod::Cached;
  bool IsTimed = false;
};

/// Times each method for a few slots, keeps the best for a while, and starts
/// again. The while grows for as long as the same method wins.
class CopyTuner {
public:
  /// Anything shorter is always copied through the caches.
  static constexpr size_t ShortBytes = 2048;

  CopyTuner(std::optional<CopyMethod> Forced, size_t LongestTransfer,
            unsigned Slots, bool HasKernel);

  CopyOrder order() const { return Order; }
  /// Takes the time that both ends spent on a slot.
  void record(CopyMethod Method, size_t Bytes, uint64_t Nanoseconds);
  /// Takes note of a slot that was not timed.
  void count(size_t Bytes);

private:
  void startTrials();
  void endTrial();

  CopyOrder Order;
  CopyMethod LastMethod, Best;
  std::optional<CopyMethod> Champion;
  /// How many times as long as the trials the champion is kept.
  unsigned Reign = 0;
  unsigned Slots;
  /// Of the current trial.
  unsigned Seen = 0;
  std::array<double, 8> Samples;
  double BestCost;
  size_t BytesUntilTrials = SIZE_MAX;
};

} // namespace mpi2gpu::pnbc

#endif
