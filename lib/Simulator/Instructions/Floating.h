// What the instructions on floating-point numbers share: rounding, flushing of
// subnormals, and half precision, which is computed in double precision.

#ifndef MPI2GPU_SIMULATOR_INSTRUCTIONS_FLOATING_H
#define MPI2GPU_SIMULATOR_INSTRUCTIONS_FLOATING_H

#include "Simulator/Instructions/Handlers.h"

#include <cfenv>
#include <cmath>

namespace mpi2gpu::sim {

/// The index of the host's mode in `HostRoundings`.
enum Rounding : uint32_t { ToNearest, ToZero, Down, Up };

inline std::optional<unsigned> takeRounding(Mnemonic &M) {
  return M.takeAny({"rn", "rz", "rm", "rp"});
}

/// Stops the compiler from moving a computation across a change of mode.
template <typename T> void pin(T &Value) {
  asm volatile("" : "+m"(Value) : : "memory");
}

template <auto Compute> struct Directed;
template <typename R, typename... Parameters, R (*Compute)(Parameters...)>
struct Directed<Compute> {
  static R compute(Parameters... Arguments, Option Mode) {
    constexpr int HostRoundings[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD,
                                     FE_UPWARD};
    std::fesetround(HostRoundings[static_cast<Rounding>(Mode)]);
    (pin(Arguments), ...);
    R Value = Compute(Arguments...);
    pin(Value);
    std::fesetround(FE_TONEAREST);
    return Value;
  }
};

/// Applies a function in the `Rounding` that is the instruction's option.
template <auto Compute>
constexpr Operation Rounded = Lanewise<Directed<Compute>::compute>;

template <typename T> T flushSubnormal(T A) {
  return std::fpclassify(A) == FP_SUBNORMAL ? std::copysign(T{0}, A) : A;
}

/// The operation that flushes a value of any floating-point type.
Operation flushFor(Type T);

double halfToDouble(uint16_t Bits);
/// Rounds in the current mode.
uint16_t doubleToHalf(double Value);

/// `Value` as an instruction of type `T` reads it: flushed if it has `.ftz`,
/// and as a double if it is a half.
Operand emitFloatInput(Decoder &D, Type T, bool Flushes, Operand Value);
/// The reverse, for a result, with `.sat` too.
void emitFloatOutput(Decoder &D, Type T, bool Flushes, bool Saturates,
                     Rounding Mode, Register To, Operand Value);

} // namespace mpi2gpu::sim

#endif
