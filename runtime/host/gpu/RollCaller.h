// The host's side of the protocol in abi/RollCall.h, for all the GPUs of a
// process together.

#ifndef MPI2GPU_HOST_GPU_ROLLCALLER_H
#define MPI2GPU_HOST_GPU_ROLLCALLER_H

#include "abi/Launch.h"
#include "abi/RollCall.h"
#include "host/watch/Standstill.h"
#include "host/watch/Witness.h"

#include <atomic>
#include <chrono>
#include <optional>
#include <span>
#include <vector>

namespace mpi2gpu::host {

/// The pinned memory that a GPU needs for it.
size_t rollCallBytes(const abi::Launch &Gpu);

/// One thread may look for a standstill while another makes a survey.
class RollCaller : public Witness {
public:
  /// The GPUs have consecutive runs of ranks.
  explicit RollCaller(std::span<const abi::Launch> Gpus);

  /// Takes the roll call a step further, without waiting. `Events` changes
  /// whenever the host has put something in a ring, or taken something out.
  std::optional<Standstill> findStandstill(uint64_t Events);

  void beginSurvey() override;
  void noteAnswer(uint32_t Rank) override;
  bool endSurvey(const Listener &Tell) override;

private:
  using Clock = std::chrono::steady_clock;

  struct Thread {
    uint64_t *Answer;
    /// What it last answered, without the round.
    uint64_t Stretch = 0;

    uint64_t read() const;
  };

  bool readAnswers();
  void callRound(uint64_t Events);
  void setSurvey(uint32_t Number);
  bool hasEnded(uint32_t Index) const;
  bool shouldWaitForAnswers();

  std::vector<abi::RollCall *> Rolls;
  /// The ranks come first, in order.
  std::vector<Thread> Threads;
  uint32_t FirstRank, RankCount = 0;

  uint32_t Round = 0;
  uint64_t EventsAtCall = 0;
  size_t Answered = 0;
  bool HasChanged = true;
  std::atomic<bool> IsStill = false;

  uint32_t Survey = 0;
  std::vector<bool> HasSaidWhere;
  /// Whether every rank is known to wait, and so to answer.
  bool WillAllAnswer = false;
  bool IsRelayed = false;
  Clock::time_point LastNews;
};

} // namespace mpi2gpu::host

#endif
