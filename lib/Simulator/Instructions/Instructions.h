// The instruction set. Each file in this folder has one family: first what its
// instructions do, then how their text is decoded, then a table of their names.

#ifndef MPI2GPU_SIMULATOR_INSTRUCTIONS_INSTRUCTIONS_H
#define MPI2GPU_SIMULATOR_INSTRUCTIONS_INSTRUCTIONS_H

#include "Simulator/Ptx/Decoder.h"

#include <span>

namespace mpi2gpu::sim {

class Grid;
struct Warp;

/// Parses an instruction's operands and emits its code.
void decodeInstruction(Decoder &D, Mnemonic &Name);

struct Opcode {
  std::string_view Name;
  void (*Decode)(Decoder &, Mnemonic &);
};
using Family = std::span<const Opcode>;

/// `FloatOpcodes` is tried first for an instruction on a floating-point type.
extern const Family AtomicOpcodes, BitOpcodes, CompareOpcodes, ControlOpcodes,
    ConvertOpcodes, ExchangeOpcodes, BarrierOpcodes, FloatOpcodes,
    IntegerOpcodes, LoadStoreOpcodes, MoveOpcodes;

// What the families share with each other and with the rest.

extern const Operation Move, Add, And, Or, Xor;
/// `(A >> B) & C`.
extern const Operation ShiftAndMask;
/// `A` with the bits of the mask `C` replaced by the low bits of `B`.
extern const Operation InsertBits;
extern const Operation Jump, JumpIf;

/// Extends a value of an integer type to the whole word.
Operation extend(Type From);
constexpr Word lowBits(unsigned Count) {
  return Count < 64 ? (Word{1} << Count) - 1 : ~Word{0};
}

void decodeWarpBarrier(Decoder &D, Mnemonic &Name);
void emitReturn(Decoder &D);
void emitLocalStore(Decoder &D, Operand At, Operand Value);
std::optional<Operand> readSpecialRegister(Decoder &D, std::string_view Name);
/// What must be added to an address in a state space to make it generic.
Operand windowOf(Decoder &D, Space In);

/// Let lanes go on if all that they wait for have arrived or exited.
void settleBarriers(Grid &G, Warp &W);
void settleExchanges(Grid &G, Warp &W);

} // namespace mpi2gpu::sim

#endif
