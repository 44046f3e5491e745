// A GPU's side of the protocol in abi/RollCall.h.

#ifndef MPI2GPU_PLATFORM_GPU_ROLLCALL_H
#define MPI2GPU_PLATFORM_GPU_ROLLCALL_H

#include "abi/RollCall.h"
#include "platform/Platform.h"

namespace mpi2gpu::platform::target {

/// The host's survey and round, as relayed. Every waiting thread polls them, so
/// there are several copies, each on a line of its own.
struct alignas(128) Summons {
  static constexpr uint32_t Copies = 32;

  static uint32_t surveyIn(uint64_t Word) { return Word >> 32; }
  static uint32_t roundIn(uint64_t Word) { return Word; }

  Atomic<uint64_t> Word;
};
extern Summons Summonses[Summons::Copies];

inline Atomic<uint64_t> &summons() {
  return Summonses[block() % Summons::Copies].Word;
}

/// Follows each vain test of a wait that is long, or during a survey.
void attendRollCall(uint32_t Attempt);

template <typename Predicate> void waitForOthers(Predicate Ready) {
  uint32_t Survey = 0;
  for (uint32_t Attempt = 0; !Ready(); Attempt += Attempt != UINT32_MAX) {
    if (Survey || Attempt >= abi::RollCall::LongWait) [[unlikely]]
      attendRollCall(Attempt);
    pause(Attempt);
    // It is not needed until after `Ready`, so the two loads overlap.
    Survey = Summons::surveyIn(summons().load(Relaxed));
  }
}

extern uint32_t Stretch;
inline void noteProgress() { ++Stretch; }

void notePoll();

/// The last thing that a rank or a courier does.
void leaveRollCall(const Atomic<uint32_t> &AreRanksOver);

/// A copier has no globals, and keeps one of these while it waits for work.
class IdleCopier {
public:
  /// Its stretch is told by the count of errands that it has `Taken`.
  IdleCopier(uint32_t Copier, uint32_t Taken) : Copier(Copier), Taken(Taken) {}

  /// Follows each vain look at its queue.
  void attend();
  void leave() const;

private:
  uint32_t Copier;
  uint32_t Taken;
  uint32_t Looks = 0;
  uint32_t SeenRound = 0;
  uint64_t LastAnswer = 0;
};

} // namespace mpi2gpu::platform::target

#endif
