#include "plan/Execution.h"

namespace mpi2gpu::plan {

static Execution *Active;

[[gnu::noinline]] void Schedule::add(const Step &Next) { Steps.append(Next); }

void Execution::start() {
  advance();
  if (IsDone)
    return;
  NextActive = Active;
  Active = this;
  core::BackgroundWork = advanceAll;
}

void Execution::run() {
  start();
  core::await([&] { return IsDone; });
}

void Execution::advanceAll() {
  // A user's operator may read the clock, which must not lead back here.
  core::BackgroundWork = nullptr;
  for (Execution **Link = &Active; *Link;) {
    Execution &Current = **Link;
    Current.advance();
    if (Current.IsDone)
      *Link = Current.NextActive;
    else
      Link = &Current.NextActive;
  }
  if (Active)
    core::BackgroundWork = advanceAll;
}

[[gnu::noinline]] void Execution::advance() {
  for (;;) {
    for (; NextStep < Plan.Steps.size(); ++NextStep)
      if (!perform(Plan.Steps[NextStep]))
        return;
    if (!HasMoreStages)
      break;
    beginStage();
  }
  IsDone = true;
}

void Execution::beginStage() {
  Plan.Steps.resize(0);
  HasMoreStages = Write(Call, Plan);
  Plan.wait();
  NextStep = 0;

  // Transfers must not move once they have started.
  size_t Most = 0, Pending = 0;
  for (const Step &Next : Plan.Steps) {
    Pending += Next.Kind == Step::Put || Next.Kind == Step::Get;
    Most = core::max(Most, Pending);
    if (Next.Kind == Step::Wait)
      Pending = 0;
  }
  Transfers.resize(Most);
}

bool Execution::finishTransfers() {
  for (; Finished < Started; ++Finished) {
    const core::Transfer &Oldest = Transfers[Finished];
    if (!Oldest.isDone())
      return false;
    Call.noteSizes(Oldest.MessageSize, Oldest.Data.Size);
  }
  Started = Finished = 0;
  return true;
}

/// Returns false if the step must be tried again later.
bool Execution::perform(const Step &Next) {
  switch (Next.Kind) {
  case Step::Put: {
    core::Transfer &Send = Transfers[Started++];
    Send.Label = {Line.Context, platform::rank(), Line.Tag};
    Send.Data = Next.From;
    Send.MessageSize = 0;
    core::startSend(Send, Members[Next.Peer]);
    return true;
  }
  case Step::Get: {
    core::Transfer &Receive = Transfers[Started++];
    Receive.Label = {Line.Context, Members[Next.Peer], Line.Tag};
    Receive.Data = Next.To;
    core::startReceive(Receive);
    return true;
  }
  case Step::Copy:
    // In place, an algorithm's copy may be from a buffer to itself.
    if (Next.To.Address != Next.From.Address ||
        Next.To.Shape != Next.From.Shape)
      Call.move(Next.To, Next.From);
    return true;
  case Step::Reduce:
    if (Next.To.Size)
      Call.Combine(Next.From.Address, Next.To.Address, Next.To.Size);
    return true;
  case Step::Wait:
    return finishTransfers();
  }
  __builtin_unreachable();
}

} // namespace mpi2gpu::plan
