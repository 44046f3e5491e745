// What a fold reads must land somewhere first. That is in scratch memory, after
// the algorithm's own.

#include "plan/Execution.h"

namespace mpi2gpu::plan {

void Execution::add(const Step &Next) { Steps.append(Next); }

bool Execution::advance() {
  for (;;) {
    for (; NextStep < Steps.size(); ++NextStep)
      if (!perform(Steps[NextStep]))
        return false;
    if (!HasMoreStages)
      return true;
    beginStage();
  }
}

void Execution::beginStage() {
  Steps.resize(0);
  HasMoreStages = writeStage(Write, Task);
  NextStep = 0;

  // Neither transfers nor scratch memory may move once they are in use.
  size_t MostTransfers = 0, Pending = 0, MostLanding = 0, Landing = 0;
  for (const Step &Next : Steps) {
    Pending = Next.Kind == Step::Wait
                  ? 0
                  : Pending + (Next.Kind == Step::Put || Next.reads());
    Landing = Next.endsBatch()
                  ? 0
                  : Landing + (Next.Kind == Step::Fold ? Next.To.Length : 0);
    MostTransfers = core::max(MostTransfers, Pending);
    MostLanding = core::max(MostLanding, Landing);
  }
  Transfers.resize(MostTransfers);
  Task.reserveScratch(scratchBytes() + MostLanding);
}

void Execution::beginBatch() {
  Region Landing{Region::Scratch, 0, scratchBytes(), 0};
  for (const Step *Next = &Steps[NextStep]; !Next->endsBatch(); ++Next) {
    if (!Next->reads())
      continue;
    if (Next->Kind == Step::Fold)
      Landing = Landing.slice(Landing.Length, Next->To.Length);
    core::Transfer &Receive = Transfers[Started++];
    Receive.Label = Line.from(Task.Members[Next->Peer]);
    Receive.Data = Task[Next->Kind == Step::Fold ? Landing : Next->To];
    core::startReceive(Receive);
  }
}

/// Returns false if the step must be tried again later.
bool Execution::perform(const Step &Next) {
  if (Next.Kind == Step::Put) {
    core::Transfer &Send = Transfers[Started++];
    NextReceive = Started;
    Send.Label = Line.from(platform::rank());
    Send.Data = Task[Next.From];
    core::startSend(Send, Task.Members[Next.Peer], Task.Purpose);
    return true;
  }
  if (Next.Kind == Step::Wait) {
    for (; Finished < Started; ++Finished)
      if (!hasEnded(Transfers[Finished]))
        return false;
    Started = Finished = NextReceive = 0;
    return true;
  }

  Buffer Operand;
  if (Next.reads()) {
    if (NextReceive == Started)
      beginBatch();
    const core::Transfer &Receive = Transfers[NextReceive];
    if (!hasEnded(Receive))
      return false;
    ++NextReceive;
    Task.checkPurpose(Receive);
    Task.Fit.note(Receive.MessageSize, Receive.Data.Size);
    if (Next.Kind == Step::Get)
      return true;
    Operand = Receive.Data;
  } else {
    Operand = Task[Next.From];
  }

  const Buffer To = Task[Next.To];
  if (Next.Kind == Step::Copy) {
    Task.Fit.note(Operand.Size, To.Size);
    core::copy(To, Operand);
  } else if (To.Size) {
    if (Next.Kind == Step::Fold && Next.To != Next.From)
      core::copy(To, Task[Next.From]);
    Task.Combine(Task.elements(Operand), Task.elements(To),
                 To.Size / Task.Unit);
  }
  return true;
}

} // namespace mpi2gpu::plan
