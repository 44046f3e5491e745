#include "Simulator/Ptx/Assembler.h"

#include "Simulator/Instructions/Instructions.h"
#include "Simulator/Ptx/RowAllocator.h"

#include <algorithm>
#include <utility>

namespace mpi2gpu::sim {

void Assembler::begin() {
  Drafts.clear();
  Positions.clear();
  RegisterCount = HeaderRows;
}

Label Assembler::newLabel() {
  Positions.push_back(0);
  return {static_cast<uint32_t>(Positions.size() - 1)};
}

void Assembler::emit(Operation Run, Register To, Operand A, Operand B,
                     Operand C, uint32_t Option) {
  Drafts.push_back({Run,
                    {A, B, C},
                    To,
                    Option,
                    std::exchange(Uncounted, 0),
                    Current,
                    Draft::Plain});
}

void Assembler::copy(Register To, Operand From) {
  if (Drafts.empty() || !Drafts.back().IsTemporary ||
      Drafts.back().To.Number != From.Base.Number || From.Addend)
    return emit(Move, To, From);
  Drafts.back().To = To;
  Drafts.back().IsTemporary = false;
}

void Assembler::emitStop(Operation Run, Register To, Operand A, Operand B,
                         Operand C, uint32_t Option) {
  emit(Run, To, A, B, C, Option);
  Drafts.back().Is = Draft::Stop;
}

void Assembler::emitBranch(Operation Run, Label Target, Operand Condition) {
  emit(Run, {}, Condition, {}, {}, Target.Number);
  Drafts.back().Is = Draft::Branch;
}

void Assembler::emitCall(Operation Run, Operand Callee, uint32_t Call) {
  emit(Run, {}, Callee, {}, {}, Call);
  Drafts.back().Is = Draft::Call;
}

void Assembler::hoist(size_t Start) {
  for (uint32_t &Position : Positions)
    Position += Drafts.size() - Start;
  std::rotate(Drafts.begin(), Drafts.begin() + Start, Drafts.end());
}

template <typename Visitor>
void Assembler::forEachRegister(Draft &Each, std::vector<CallSite> &Calls,
                                Visitor Visit) {
  for (Operand &Source : Each.Sources)
    Visit(Source.Base.Number, false);
  Visit(Each.To.Number, true);
  if (Each.Is != Draft::Call)
    return;
  for (uint32_t &Number : Calls[Each.Option].Arguments)
    Visit(Number, false);
  for (uint32_t &Number : Calls[Each.Option].Results)
    Visit(Number, true);
}

std::vector<bool> Assembler::findTargets() const {
  std::vector<bool> IsTarget(Drafts.size());
  for (const Draft &Each : Drafts)
    if (Each.Is == Draft::Branch)
      IsTarget[Positions[Each.Option]] = true;
  return IsTarget;
}

/// Replaces each register by its row's offset, and returns the number of rows.
uint32_t Assembler::assignRows(const std::vector<bool> &IsTarget,
                               std::vector<CallSite> &Calls) {
  RowAllocator Rows(RegisterCount, FixedRows);
  for (uint32_t At = 0; At != Drafts.size(); ++At) {
    Rows.beginInstruction(IsTarget[At]);
    forEachRegister(Drafts[At], Calls, [&](uint32_t Number, bool IsWritten) {
      Rows.noteUse(Number, IsWritten);
    });
    if (Drafts[At].Is == Draft::Branch)
      Rows.noteBranchTo(Positions[Drafts[At].Option]);
  }
  uint32_t RowCount = Rows.allocate();
  for (Draft &Each : Drafts)
    forEachRegister(Each, Calls, [&](uint32_t &Number, bool) {
      Number = Rows.rowOf(Number) * RowPitch;
    });
  return RowCount;
}

void Assembler::layOut(const std::vector<bool> &IsTarget,
                       Function &Output) const {
  // Lanes must be able to stop wherever others may join them, so a jump to the
  // next instruction precedes each target that they could fall into.
  auto NeedsJump = [&](size_t At) {
    return IsTarget[At] && At && Drafts[At - 1].Is == Draft::Plain;
  };
  std::vector<uint32_t> Final(Drafts.size());
  for (uint32_t At = 0, Jumps = 0; At != Drafts.size(); ++At) {
    Jumps += NeedsJump(At);
    Final[At] = At + Jumps;
  }
  Output.Code.reserve(Final.back() + 1);
  Output.Origins.reserve(Final.back() + 1);

  uint32_t Count = 0;
  for (size_t At = 0; At != Drafts.size(); ++At) {
    const Draft &Each = Drafts[At];
    if (NeedsJump(At)) {
      Output.Code.push_back(
          {.Run = Jump, .Option = 1, .Count = std::exchange(Count, 0)});
      Output.Origins.push_back(Each.From);
    }
    Count += Each.Count;
    const auto &[A, B, C] = Each.Sources;
    Output.Code.push_back(
        {Each.Run,
         {A.Addend, B.Addend, C.Addend},
         {A.Base.Number, B.Base.Number, C.Base.Number},
         Each.To.Number,
         Each.Is == Draft::Branch ? Final[Positions[Each.Option]] - Final[At]
                                  : Each.Option,
         Each.Is == Draft::Plain ? 0 : std::exchange(Count, 0)});
    Output.Origins.push_back(Each.From);
  }
}

void Assembler::finish(Function &Output, std::vector<CallSite> &Calls) {
  std::vector<bool> IsTarget = findTargets();
  Output.FrameRows = assignRows(IsTarget, Calls);
  for (size_t Call = Output.FirstCall; Call != Output.EndCall; ++Call)
    Calls[Call].FrameWords = Output.FrameRows * RowPitch;
  layOut(IsTarget, Output);
}

} // namespace mpi2gpu::sim
