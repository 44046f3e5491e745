#include "plan/Program.h"

namespace mpi2gpu::plan {

Program::~Program() {
  for (Frontage *Shared : Held)
    Shared->release();
}

[[gnu::noinline]] void Program::copyShaped(const Instruction &Now,
                                           uint32_t Shift) const {
  Buffer To = Shaped[Now.Size];
  Buffer From = Shaped[Now.Size + 1];
  (Now.Kind == Instruction::StageShaped ? To : From).Address += Shift;
  core::copy(To, From);
}

[[gnu::noinline]] void Program::startTransfer(const Instruction &Now) const {
  auto &Message = *static_cast<core::Transfer *>(Now.To);
  const bool Sends = Now.Kind == Instruction::Send;
  Message.Label = Line.from(Sends ? platform::rank() : int(Now.Size));
  if (Sends)
    core::startSend(Message, int(Now.Size));
  else
    core::startReceive(Message);
}

[[gnu::noinline]] void Program::resumeOthers() const {
  for (const Runner &Other : Others)
    Other.resume();
}

bool Program::advance() {
  if (isTriggered())
    return hasReached(Errand.RunsDone, Current.number());
  const Run This = Current;
  for (const Instruction *At = Next;; ++At) {
    const Instruction &Now = *At;
    auto *Door = static_cast<Gate *>(Now.To);
    switch (Now.Kind) {
    case Instruction::Copy:
      core::copyShort(Now.To, Now.From + This.shiftOf(Now), Now.Size);
      break;
    case Instruction::Stage:
      core::copyShort(Buffer::advance(Now.To, This.shiftOf(Now)), Now.From,
                      Now.Size);
      break;
    case Instruction::CopyShaped:
    case Instruction::StageShaped:
      copyShaped(Now, This.shiftOf(Now));
      break;
    case Instruction::Reduce:
      Task.Combine(Now.From + This.shiftOf(Now), Now.To, Now.Size);
      break;
    case Instruction::Signal:
      if (This.arrive(*Door))
        Door->Owner.resume();
      break;
    case Instruction::SignalAll:
      if (This.arrive(*Door))
        resumeOthers();
      break;
    case Instruction::Await:
      if (hasReached(Door->Counts[This.Turn], This.fullCount(*Door)))
        break;
      Next = At;
      return false;
    case Instruction::Send:
    case Instruction::Receive:
      startTransfer(Now);
      break;
    case Instruction::Finish:
      if (hasEnded(*static_cast<core::Transfer *>(Now.To)))
        break;
      Next = At;
      return false;
    case Instruction::End:
      return true;
    }
  }
}

} // namespace mpi2gpu::plan
