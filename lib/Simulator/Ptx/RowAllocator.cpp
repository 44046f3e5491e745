#include "Simulator/Ptx/RowAllocator.h"

#include <algorithm>

namespace mpi2gpu::sim {

void RowAllocator::noteBranchTo(uint32_t Target) {
  if (Target > Position)
    return;
  for (; !Loops.empty() && Loops.back().Last >= Target; Loops.pop_back())
    Target = std::min(Target, Loops.back().First);
  Loops.push_back({Target, Position});
}

void RowAllocator::coverLoops(Life &Its) const {
  for (uint32_t End : {Its.First, Its.Last}) {
    auto Around = std::ranges::lower_bound(Loops, End, {}, &Loop::Last);
    if (Around != Loops.end() && Around->First <= End) {
      Its.First = std::min(Its.First, Around->First);
      Its.Last = std::max(Its.Last, Around->Last);
    }
  }
}

uint32_t RowAllocator::allocate() {
  // For each instruction, linked lists of the lives that begin and end there.
  struct Links {
    uint32_t Beginning = Never, Ending = Never;
  };
  std::vector<Links> Heads(Position + 1), Next(Lives.size());
  for (uint32_t Register = FixedRows; Register != Lives.size(); ++Register) {
    Life &Its = Lives[Register];
    if (Its.First == Never)
      continue;
    if (!Its.StaysInBlock)
      coverLoops(Its);
    Next[Register] = {Heads[Its.First].Beginning, Heads[Its.Last].Ending};
    Heads[Its.First].Beginning = Heads[Its.Last].Ending = Register;
  }

  uint32_t RowCount = FixedRows;
  std::vector<uint32_t> Free;
  for (const Links &Here : Heads) {
    for (uint32_t R = Here.Beginning; R != Never; R = Next[R].Beginning) {
      if (Free.empty())
        Free.push_back(RowCount++);
      Lives[R].Row = Free.back();
      Free.pop_back();
    }
    for (uint32_t R = Here.Ending; R != Never; R = Next[R].Ending)
      Free.push_back(Lives[R].Row);
  }
  return RowCount;
}

} // namespace mpi2gpu::sim
