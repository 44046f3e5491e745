#include "plan/Activity.h"

namespace mpi2gpu::plan {

static Activity *Active;

void Activity::continueLaterUnless(bool IsAll) {
  IsDone = IsAll;
  if (IsDone)
    return;
  NextActive = Active;
  Active = this;
  core::BackgroundWork = advanceAll;
}

[[gnu::noinline]] void Activity::run() {
  start();
  core::await([&] { return IsDone; });
}

void Activity::advanceAll() {
  // A user's operator may read the clock, which must not lead back here.
  core::BackgroundWork = nullptr;
  for (Activity **Link = &Active; *Link;) {
    Activity &Current = **Link;
    if (Current.canAdvance()) {
      Current.IsDone = Current.advance();
      platform::noteProgress();
    }
    if (Current.IsDone)
      *Link = Current.NextActive;
    else
      Link = &Current.NextActive;
  }
  if (Active)
    core::BackgroundWork = advanceAll;
}

} // namespace mpi2gpu::plan
