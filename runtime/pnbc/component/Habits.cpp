// Most programs know nothing of persistent calls, but make the same blocking
// allreduce at every step. All members give it the same count, type and
// operator, so all notice a habit in the same call, and plan it without a word.

#include "pnbc/Collective.h"
#include "pnbc/Engine.h"
#include "pnbc/component/Bridge.h"

#include <algorithm>
#include <list>

using namespace mpi2gpu::pnbc;

namespace {

struct Shape {
  int Count;
  MPI_Datatype Type;
  MPI_Op Op;
  bool InPlace;

  bool operator==(const Shape &) const = default;
};

struct Habit {
  Shape Call;
  unsigned Sightings = 0;
  std::unique_ptr<Collective> Plan;

  ~Habit() {
    // Communicators outlive the engine, and then there is nothing to give back.
    if (Plan && Engine::Instance)
      pnbc_free(reinterpret_cast<pnbc_plan *>(Plan.get()));
    std::ignore = Plan.release();
  }
};

} // namespace

struct pnbc_habits {
  static constexpr size_t Most = 16;
  static constexpr unsigned SightingsToPlan = 8;

  /// Null for a call that cannot be planned.
  Habit *find(const Shape &Call);

  /// The latest first.
  std::list<Habit> Known;
};

Habit *pnbc_habits::find(const Shape &Call) {
  if (const auto Found = std::ranges::find(Known, Call, &Habit::Call);
      Found != Known.end()) {
    Known.splice(Known.begin(), Known, Found);
    return &Known.front();
  }
  // Other handles are reused, and not alike on all members.
  if (!Reduction::find(Call.Op, Call.Type).Combine)
    return nullptr;
  if (Known.size() == Most)
    Known.pop_back();
  Known.emplace_front().Call = Call;
  return &Known.front();
}

bool pnbc_repeat_allreduce(pnbc_habits **Habits, const void *Send,
                           void *Receive, int Count, MPI_Datatype Type,
                           MPI_Op Op, MPI_Comm Comm, int *Error) {
  if (!Engine::Instance)
    return false;
  if (!*Habits)
    *Habits = new pnbc_habits;
  Habit *Found = (*Habits)->find({Count, Type, Op, Send == MPI_IN_PLACE});
  if (!Found)
    return false;
  if (!Found->Plan && ++Found->Sightings == pnbc_habits::SightingsToPlan)
    Found->Plan = Collective::create(
        describeAllreduce(Send, Receive, Count, Type, Op, Comm), Comm,
        MPI_INFO_NULL, *Error);
  if (!Found->Plan)
    return false;

  Collective &Plan = *Found->Plan;
  Plan.setBuffers(Send, Receive);
  {
    const std::lock_guard Guard(engine().Lock);
    engine().start(Plan);
  }
  engine().waitUntil([&] { return Plan.state() == Request::Complete; });
  *Error = Plan.retire();
  return true;
}

void pnbc_forget(pnbc_habits *Habits) { delete Habits; }
