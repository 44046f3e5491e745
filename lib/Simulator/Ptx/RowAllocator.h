// Packs a function's virtual registers into few rows, by linear scan. A large
// function has tens of thousands of registers, and a row costs each warp 320
// bytes, so this is what keeps frames in the host's cache.
//
// A register holds its row from its first mention to its last. If a loop could
// carry its value, that span grows to cover the loops that it touches.

#ifndef MPI2GPU_SIMULATOR_PTX_ROWALLOCATOR_H
#define MPI2GPU_SIMULATOR_PTX_ROWALLOCATOR_H

#include <cstdint>
#include <vector>

namespace mpi2gpu::sim {

class RowAllocator {
public:
  /// Registers below `FixedRows` keep their numbers.
  RowAllocator(uint32_t Registers, uint32_t FixedRows)
      : Lives(Registers), FixedRows(FixedRows) {}

  /// Describes the instructions, in order.
  void beginInstruction(bool IsBranchTarget) {
    ++Position;
    if (IsBranchTarget)
      LastTarget = Position;
  }
  void noteUse(uint32_t Register, bool IsWritten) {
    Life &Its = Lives[Register];
    if (Its.First == Never) {
      Its.First = Position;
      Its.StaysInBlock = IsWritten;
    }
    Its.Last = Position;
    Its.StaysInBlock &= LastTarget <= Its.First;
  }
  void noteBranchTo(uint32_t Target);

  /// Returns the number of rows.
  uint32_t allocate();
  uint32_t rowOf(uint32_t Register) const {
    return Register < FixedRows ? Register : Lives[Register].Row;
  }

private:
  static constexpr uint32_t Never = UINT32_MAX;

  struct Life {
    uint32_t First = Never, Last = 0;
    uint32_t Row = 0;
    /// It is written first, and no branch lands between that and a read.
    bool StaysInBlock = false;
  };
  struct Loop {
    uint32_t First, Last;
  };

  void coverLoops(Life &Its) const;

  std::vector<Life> Lives;
  /// In order. Loops that overlap are merged.
  std::vector<Loop> Loops;
  uint32_t FixedRows;
  uint32_t Position = Never, LastTarget = 0;
};

} // namespace mpi2gpu::sim

#endif
