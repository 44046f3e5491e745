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

[[gnu::noinline]] void Program::wakeAll() const {
  for (int Member = 0; Member < Task.Members.size(); ++Member)
    platform::wake(Task.Members[Member]);
}

bool Program::advance() {
  const uint32_t Turn = Runs % 2, Mask = -Turn, Uses = (Runs + 1) / 2;
  for (const Instruction *At = Next;; ++At) {
    const Instruction &Now = *At;
    auto *Door = static_cast<Gate *>(Now.To);
    switch (Now.Kind) {
    case Instruction::Copy:
      core::copyShort(Now.To, Now.From + (Now.Shift & Mask), Now.Size);
      break;
    case Instruction::Stage:
      core::copyShort(Buffer::advance(Now.To, Now.Shift & Mask), Now.From,
                      Now.Size);
      break;
    case Instruction::CopyShaped:
    case Instruction::StageShaped:
      copyShaped(Now, Now.Shift & Mask);
      break;
    case Instruction::Reduce:
      Task.Combine(Now.From + (Now.Shift & Mask), Now.To, Now.Size);
      break;
    case Instruction::Signal:
    case Instruction::SignalAll:
      if (Door->Counts[Turn].fetchAdd(1, core::AcquireRelease) + 1 !=
          Uses * Door->Expected)
        break;
      if (Now.Kind == Instruction::Signal)
        platform::wake(Door->Owner);
      else
        wakeAll();
      break;
    case Instruction::Await:
      if (Door->Counts[Turn].load(core::Acquire) == Uses * Door->Expected)
        break;
      Next = At;
      return false;
    case Instruction::Send:
    case Instruction::Receive:
      startTransfer(Now);
      break;
    case Instruction::Finish:
      if (static_cast<core::Transfer *>(Now.To)->isDone())
        break;
      Next = At;
      return false;
    case Instruction::End:
      return true;
    }
  }
}

} // namespace mpi2gpu::plan
