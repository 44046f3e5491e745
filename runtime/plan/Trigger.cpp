// A program that a GPU's copiers run, while its rank computes.
//
// Each errand is a run of instructions that move data and need no barrier
// between them. The thread that ends it goes on through the signals, up to the
// next errand or gate. At a gate it counts as one more signal and leaves, and
// whoever completes the count sends the next errand off.
//
// All of this may run on a copier: see platform/Errand.h for what that forbids.

#include "plan/Program.h"

namespace mpi2gpu::plan {

constexpr uint32_t WarpSize = 32;

void Program::shareErrand(platform::Errand &Work, uint32_t Thread,
                          uint32_t Threads) {
  const auto &Self = static_cast<Trigger &>(Work);
  const Program &Owner = *Self.Owner;
  const uint32_t Count = Owner.Next - Self.First;
  if (Count == 0)
    return;
  if (Self.First->Kind == Instruction::Reduce) {
    for (const Instruction *Now = Self.First; Now != Owner.Next; ++Now)
      core::combineShare(Owner.Task.Combine.Op, Owner.Task.Combine.Basic,
                         Now->From + Owner.Current.shiftOf(*Now), Now->To,
                         Now->Size, Thread, Threads);
    return;
  }
  // Copies are dealt out to crews of whole warps.
  const uint32_t Warps = Threads / WarpSize, Crews = core::min(Count, Warps);
  const uint32_t CrewSize = Warps / Crews * WarpSize, Crew = Thread / CrewSize;
  for (uint32_t Index = Crew; Crew < Crews && Index < Count; Index += Crews) {
    const Instruction &Now = Self.First[Index];
    platform::copyShare(Now.To, Now.From + Owner.Current.shiftOf(Now), Now.Size,
                        Thread % CrewSize, CrewSize);
  }
}

void Program::endErrand(platform::Errand &Work) {
  static_cast<Trigger &>(Work).Owner->proceed();
}

/// It is empty if the instruction moves no data.
void Program::prepareErrand(const Instruction *First) {
  Errand.First = Next = First;
  Errand.Bytes = 0;
  if (First->Kind != Instruction::Copy && First->Kind != Instruction::Reduce)
    return;
  do
    Errand.Bytes += Next->Size;
  while ((++Next)->Joins);
  if (First->Kind == Instruction::Reduce)
    Errand.Bytes = First->Size * Task.Unit;
}

[[gnu::noinline]] void Program::proceed() {
  const Run This = Current;
  const Instruction *At = Next;
  for (; At->Kind == Instruction::Signal; ++At)
    if (auto *Door = static_cast<Gate *>(At->To); This.arrive(*Door))
      Door->Owner.resume();
  if (At->Kind == Instruction::End)
    return Errand.RunsDone.store(This.number(), core::Release);

  const bool IsCommon = At->Kind == Instruction::SignalAll;
  const bool Stops = IsCommon || At->Kind == Instruction::Await;
  prepareErrand(At + IsCommon + Stops);
  if (Stops && !This.arrive(*static_cast<Gate *>(At->To)))
    return;
  if (IsCommon)
    resumeOthers();
  platform::delegate(Errand);
}

} // namespace mpi2gpu::plan
