#include "Simulator/Races/RaceDetector.h"

#include "Simulator/Machine/Execution.h"

namespace mpi2gpu::sim {

RaceDetector::RaceDetector(const Execution &All)
    : Order(All.Warps), All(All), Handovers(All.Warps.size() * WarpSize) {
  if (Handovers.size() > Clock::Threads)
    throw Error{Result::LaunchOutOfResources,
                format("races can be checked among %u threads, and the GPUs "
                       "have %zu; use fewer GPUs or ranks",
                       Clock::Threads, Handovers.size())};
}

static uint8_t bytesAt(Word At, unsigned Count) {
  return ((1U << Count) - 1) << At % sizeof(Word);
}

/// Such accesses may be concurrent.
bool RaceDetector::areMorallyStrong(Record Old, Record New) const {
  Access A = Old.how(), B = New.how();
  // Being aligned and overlapping, they coincide if their sizes do.
  return A.isStrong() && B.isStrong() && A.Bytes == B.Bytes &&
         std::min(A.Order.Within, B.Order.Within) >=
             Order.scopeOf(Old.Thread, New.Thread);
}

bool RaceDetector::isOrdered(Record Old, Record New, Shadow::Cell &In) {
  if (Order.precedes(Old.Thread, Old.When, New.Thread))
    return true;
  if (!Old.how().writes() || !Old.how().isStrong())
    return false;
  // A strong write also precedes whatever follows a read that observed it.
  uint8_t Common = Old.Bytes & New.Bytes;
  return In.Forgotten & Common ||
         std::ranges::any_of(History.records(In), [&](Record Read) {
           return Read.Bytes & Common && !Read.how().writes() &&
                  Order.precedes(Read.Thread, Read.When, New.Thread);
         });
}

const Record *RaceDetector::findRival(Shadow::Cell &In, Record New) {
  for (const Record &Old : History.records(In))
    if (Old.Thread != New.Thread && Old.Bytes & New.Bytes &&
        (New.how().writes() || Old.how().writes()) &&
        !areMorallyStrong(Old, New) && !isOrdered(Old, New, In))
      return &Old;
  return nullptr;
}

void RaceDetector::remember(Shadow::Cell &In, Record New) {
  Access How = New.how();
  if (How.writes())
    In.Forgotten &= ~New.Bytes;
  for (Record &Old : History.records(In)) {
    // A read stands for an earlier one, if it has all of that one's rivals.
    if (How.writes() ||
        (!Old.how().writes() && (!How.isStrong() || Old.Site == New.Site) &&
         Order.precedes(Old.Thread, Old.When, New.Thread)))
      Old.Bytes &= ~New.Bytes;
    // A loop over bytes needs only one record.
    if (Old.Site == New.Site && Old.Thread == New.Thread &&
        Old.When == New.When) {
      New.Bytes |= Old.Bytes;
      Old.Bytes = 0;
    }
  }
  History.append(In, New);
}

/// Does what an access does to the order among threads.
void RaceDetector::synchronise(Shadow::Cell &In, Record New, Word At) {
  Access How = New.how();
  if (How.observes() && In.Flags & New.Bytes)
    Order.load(New.Thread, At, How.Order);
  if (!How.writes())
    return;
  if (How.isStrong()) {
    if (Order.store(New.Thread, At, How.Order))
      In.Flags |= bytesAt(At, 1);
    return;
  }
  for (unsigned Ended = In.Flags & New.Bytes; Ended; Ended &= Ended - 1)
    Order.forget(At - At % sizeof(Word) + std::countr_zero(Ended));
  In.Flags &= ~New.Bytes;
}

/// Checks and notes an access to pinned memory. `IsHosts` says that no thread
/// has written those bytes.
std::string RaceDetector::handOver(Record New, bool IsHosts) {
  Access How = New.how();
  Handover &Own = Handovers[New.Thread];
  const Program &Code = *All.gridOf(New.Thread).Launch.Code;
  if (!How.isStrong()) {
    if (How.writes())
      Own.Written = New;
    else if (Own.Unacquired)
      return "race with the host: the load needs an acquire at system scope "
             "after the relaxed load in " +
             Code.locate(Own.Unacquired);
    return {};
  }
  if (How.Order.Within != Scope::System)
    return "race with the host: a strong access to pinned memory needs system "
           "scope";
  if (!How.writes()) {
    if (IsHosts)
      Order.loadFromHost(New.Thread, How.Order);
    if (IsHosts || How.Order.Acquires)
      Own.Unacquired = How.Order.Acquires ? nullptr : New.instruction();
    return {};
  }
  Order.storeToHost(New.Thread, How.Order);
  if (Order.hostKnows(New.Thread, Own.Written.When))
    return {};
  return "race with the host: it needs a release at system scope to publish "
         "the store in " +
         Code.locate(Own.Written.instruction());
}

std::string RaceDetector::locate(Record Done) const {
  return All.gridOf(Done.Thread).Launch.Code->locate(Done.instruction());
}

std::string RaceDetector::explain(Record Old, Record New) const {
  Access A = Old.how(), B = New.how();
  std::string Other = All.nameThread(Old.Thread);
  std::string Missing =
      Old.When == Order.now(Old.Thread)
          ? Other + " has released nothing since"
          : "what " + Other +
                " has released since was not acquired, or not with scopes "
                "that include both threads";
  if (A.isStrong() && B.isStrong())
    Missing =
        A.Bytes != B.Bytes
            ? "both are strong, but their sizes differ"
            : format("both are strong, but %s scope does not include "
                     "both threads",
                     std::min(A.Order.Within, B.Order.Within) == Scope::Block
                         ? "block"
                         : "device");
  return "data race: " + Missing + "\n  the earlier access is the " +
         A.describe() + " by " + Other + "\n    in " + locate(Old) +
         "\n  the later one is";
}

std::string RaceDetector::access(unsigned Thread, const Instruction *I, Word At,
                                 bool IsPinned) {
  auto How = I->option<Access>();
  Shadow::Cell &In = History.cellAt(At);
  Record New{Record::siteOf(I), Thread, bytesAt(At, How.Bytes),
             Order.now(Thread)};
  // What an access acquires comes before what follows it, not before itself.
  if (const Record *Rival = findRival(In, New))
    return explain(*Rival, New);
  if (IsPinned) {
    bool IsHosts = std::ranges::none_of(History.records(In), [&](Record Old) {
      return Old.Bytes & New.Bytes && Old.how().writes();
    });
    if (std::string Problem = handOver(New, IsHosts); !Problem.empty())
      return Problem;
  }
  synchronise(In, New, At);
  remember(In, New);
  return {};
}

void RaceDetector::fence(unsigned Thread, Ordering How) {
  Order.fence(Thread, How);
  if (How.Within == Scope::System)
    Handovers[Thread].Unacquired = nullptr;
}

} // namespace mpi2gpu::sim
