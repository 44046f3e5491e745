#include "plan/planner/Schedule.h"

namespace mpi2gpu::plan {

bool Schedule::writeStage(Writer &Write, const Problem &Task) {
  const bool HasMore = Write(Task, *this);
  wait();
  return HasMore;
}

void Schedule::append(const Step &Next) {
  HasJustWaited = Next.Kind == Step::Wait;
  add(Next);
}

void Schedule::put(int Peer, const Region &Data) {
  append({Step::Put, Peer, {}, Data});
}

void Schedule::get(int Peer, const Region &Data) {
  append({Step::Get, Peer, Data, {}});
}

void Schedule::fold(int Peer, const Region &To, const Region &From) {
  append({Step::Fold, Peer, To, From});
}

void Schedule::copy(const Region &To, const Region &From) {
  if (To != From)
    append({Step::Copy, 0, To, From});
}

void Schedule::reduce(const Region &To, const Region &From) {
  append({Step::Reduce, 0, To, From});
}

void Schedule::wait() {
  if (!HasJustWaited)
    append({Step::Wait, 0, {}, {}});
}

Region Schedule::scratch(size_t From, size_t Length) {
  if (From + Length > ScratchBytes)
    ScratchBytes = From + Length;
  return {Region::Scratch, 0, From, Length};
}

} // namespace mpi2gpu::plan
