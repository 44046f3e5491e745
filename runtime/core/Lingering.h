// Waiting in company. Ranks that enter a call together should leave it
// together, or each part would run the code that follows by itself.
//
// So a rank whose own wait is over lingers for the rest. They may in fact be
// waiting for it, as in a pipeline, and therefore its patience is limited.

#ifndef MPI2GPU_CORE_LINGERING_H
#define MPI2GPU_CORE_LINGERING_H

#include "core/Progress.h"
#include "platform/Company.h"

namespace mpi2gpu::core {

using platform::Company;

/// Decides when the ranks of a company stop waiting.
class Lingerer {
public:
  explicit Lingerer(Company With) : With(With) {}

  /// All of the company call this in each round. `IsStuck` says that this rank
  /// cannot finish while the others linger.
  bool mayLeave(bool IsFinished, bool IsStuck) {
    if (With.isAlone())
      return IsFinished;
    const Company Finished = With.where(IsFinished);
    if (Finished == With) {
      Patience += Patience < MostRounds;
      return true;
    }
    if (Finished.isEmpty())
      return false;
    // Patience runs out, so this is no deadlock.
    platform::noteProgress();
    if (With.where(IsFinished ? ++Rounds > Patience : IsStuck).isEmpty())
      return false;
    // Patience is slow to return, so that a program in which lingering seldom
    // pays loses about one round a call.
    if (With.where(!IsFinished && IsStuck).isEmpty())
      Patience /= 4;
    With = With.without(Finished);
    return IsFinished;
  }

private:
  /// A round soon lasts a microsecond.
  static constexpr uint32_t MostRounds = 2048;
  static inline uint32_t Patience = MostRounds;

  Company With;
  uint32_t Rounds = 0;
};

/// Like `await`, and all of the company call it. `NeedsCompany` says that
/// `Ready` can only come to hold through a later call of one of them.
template <typename Predicate>
void awaitTogether(Company With, Predicate Ready, bool NeedsCompany = false) {
  Lingerer Self(With);
  bool IsFinished = false;
  await([&] {
    IsFinished = IsFinished || Ready();
    return Self.mayLeave(IsFinished, NeedsCompany);
  });
}

} // namespace mpi2gpu::core

#endif
