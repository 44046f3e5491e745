// Collects the instructions of one function, over virtual registers and labels,
// and then gives them their final form.

#ifndef MPI2GPU_SIMULATOR_PTX_ASSEMBLER_H
#define MPI2GPU_SIMULATOR_PTX_ASSEMBLER_H

#include "Simulator/Program.h"

namespace mpi2gpu::sim {

/// A virtual register. The first ones are the fixed rows of the frame.
struct Register {
  uint32_t Number = ZeroRow;
};

struct Operand {
  Operand() = default;
  Operand(Register Base, Word Addend = 0) : Base(Base), Addend(Addend) {}
  Operand operator+(Word More) const { return {Base, Addend + More}; }

  Register Base;
  Word Addend = 0;
};

inline Operand constant(Word Value) { return {Register{}, Value}; }
inline Operand negated(Operand Predicate) { return Predicate + 1; }

struct Label {
  uint32_t Number;
};

class Assembler {
public:
  void begin();

  /// The first of `Count` consecutive registers.
  Register newRegister(uint32_t Count = 1) {
    RegisterCount += Count;
    return {RegisterCount - Count};
  }
  /// Gives every register made so far the row of its own number.
  void fixRegisters() { FixedRows = RegisterCount; }

  Label newLabel();
  /// Puts a label before what was emitted when `size()` was `Position`.
  void bind(Label Named, size_t Position) {
    Positions[Named.Number] = Position;
  }

  /// Says that what follows is the work of one PTX instruction.
  void beginInstruction(Origin From) {
    Current = From;
    ++Uncounted;
  }

  void emit(Operation Run, Register To, Operand A = {}, Operand B = {},
            Operand C = {}, uint32_t Option = 0);
  /// Emits into a new register.
  Register compute(Operation Run, Operand A, Operand B = {}, Operand C = {},
                   uint32_t Option = 0) {
    Register To = newRegister();
    emit(Run, To, A, B, C, Option);
    Drafts.back().IsTemporary = true;
    return To;
  }
  /// Emits a move. `From` must have no other use if `compute` has just made it.
  void copy(Register To, Operand From);
  /// Emits an instruction at which lanes can stop.
  void emitStop(Operation Run, Register To = {}, Operand A = {}, Operand B = {},
                Operand C = {}, uint32_t Option = 0);
  void emitBranch(Operation Run, Label Target, Operand Condition = {});
  /// `Call` is the call's index in the program.
  void emitCall(Operation Run, Operand Callee, uint32_t Call);

  /// Moves what was emitted since `size()` was `Start` to the very beginning.
  void hoist(size_t Start);
  size_t size() const { return Drafts.size(); }

  void finish(Function &Output, std::vector<CallSite> &Calls);

private:
  struct Draft {
    enum Kind : uint8_t { Plain, Stop, Branch, Call };

    Operation Run;
    Operand Sources[3];
    Register To;
    /// For a branch, its label. For a call, its index.
    uint32_t Option;
    uint32_t Count;
    Origin From;
    Kind Is;
    bool IsTemporary = false;
  };

  /// Calls `Visit(Number, IsWritten)` for each register of a draft, reads
  /// first.
  template <typename Visitor>
  static void forEachRegister(Draft &Each, std::vector<CallSite> &Calls,
                              Visitor Visit);
  std::vector<bool> findTargets() const;
  uint32_t assignRows(const std::vector<bool> &IsTarget,
                      std::vector<CallSite> &Calls);
  void layOut(const std::vector<bool> &IsTarget, Function &Output) const;

  std::vector<Draft> Drafts;
  /// For each label, the draft that follows it.
  std::vector<uint32_t> Positions;
  uint32_t RegisterCount = 0, FixedRows = 0;
  Origin Current{};
  uint32_t Uncounted = 0;
};

} // namespace mpi2gpu::sim

#endif
