// On a GPU, globals whose address is never taken are cut into cells, and the
// same cell of 32 consecutive slots makes a row. A warp whose ranks all use one
// such global then touches 8 sectors, where it would touch 32 in their blocks.
//
//   ... | tile of slots 32-63 | tile of slots 0-31 | block of slot 0 | ...
//                               row 0, row 1, ...  ^ Launch::Globals

#ifndef MPI2GPU_ABI_CELLS_H
#define MPI2GPU_ABI_CELLS_H

#include <stdint.h>

namespace mpi2gpu::abi::cells {

constexpr uint64_t CellBytes = 8;
constexpr uint64_t CellsPerSlot = 128;
constexpr uint64_t SlotsPerTile = 32;

constexpr uint64_t SlotBytes = CellsPerSlot * CellBytes;
constexpr uint64_t RowBytes = SlotsPerTile * CellBytes;
constexpr uint64_t TileBytes = CellsPerSlot * RowBytes;

/// The tiles of so many slots. They start as zero.
constexpr uint64_t bytesFor(uint32_t Slots) {
  return (Slots + SlotsPerTile - 1) / SlotsPerTile * TileBytes;
}

/// From `Launch::Globals` to a slot's first cell.
constexpr int64_t offsetOf(uint32_t Slot) {
  // In this form it takes a GPU a shift and two multiply-adds.
  return Slot * CellBytes - Slot / SlotsPerTile * (TileBytes + RowBytes) -
         TileBytes;
}

} // namespace mpi2gpu::abi::cells

#endif
