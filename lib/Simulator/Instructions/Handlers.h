// Makes the two handlers of an operation from one description.
//
//   static int32_t negate(int32_t A) { return -A; }
//   D.emit(Lanewise<negate>, To, A);
//
// Handlers pass control by tail calls, so a run of instructions is a chain of
// jumps that keeps the instruction, the frame and the cursor in host registers.

#ifndef MPI2GPU_SIMULATOR_INSTRUCTIONS_HANDLERS_H
#define MPI2GPU_SIMULATOR_INSTRUCTIONS_HANDLERS_H

#include "Simulator/Instructions/Instructions.h"
#include "Simulator/Machine/Cursor.h"

#include <tuple>
#include <type_traits>

/// An `Operation` from a handler that is a template over `bool Many`.
#define MPI2GPU_HANDLERS(Name, ...)                                            \
  Operation {                                                                  \
    Name<false __VA_OPT__(, ) __VA_ARGS__>,                                    \
        Name<true __VA_OPT__(, ) __VA_ARGS__>                                  \
  }

/// Ends a handler by running the instruction after `I`.
#define MPI2GPU_RUN_NEXT()                                                     \
  [[clang::musttail]] return handlerOf<Many>(I + 1)(I + 1, Frame, C)

/// Ends a handler at which lanes can stop, by going on at `Next` if they do
/// not.
#define MPI2GPU_GO_TO(Next)                                                    \
  C.Budget -= I->Count;                                                        \
  [[clang::musttail]] return resumeAt<Many>(Next, Frame, C)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name templates.
/// The operation `Kind<Name<T>>`, where `T` is the integer type `Chosen`.
#define MPI2GPU_FOR_INTEGER(Kind, Chosen, Name)                                \
  forInteger(Chosen, []<typename T>(T) { return Kind<Name<T>>; })
// NOLINTEND(bugprone-macro-parentheses)

namespace mpi2gpu::sim {

template <bool Many> Handler handlerOf(const Instruction *I) {
  return Many ? I->Run.Many : I->Run.One;
}

template <bool Many>
[[gnu::always_inline]] inline void resumeAt(const Instruction *Next,
                                            Word *Frame, Cursor &C) {
  if (C.Budget <= 0 || reinterpret_cast<uintptr_t>(Next) >= C.Limit)
      [[unlikely]]
    return C.suspend(C.Lanes, Next);
  [[clang::musttail]] return handlerOf<Many>(Next)(Next, Frame, C);
}

/// Calls `Body(Column, Lane)` for each running lane.
template <bool Many, typename Callable>
[[gnu::always_inline]] inline void forEachLane(Word *Frame, const Cursor &C,
                                               Callable Body) {
  if constexpr (Many)
    for (unsigned Lane : LanesOf{C.Lanes})
      Body(Frame + Lane, Lane);
  else
    Body(Frame, C.Leader);
}

/// As the last parameter of a lanewise function, the instruction's option.
enum class Option : uint32_t {};

template <typename T> T fromWord(Word Value) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(static_cast<uint32_t>(Value));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(Value);
  else if constexpr (std::is_same_v<T, bool>)
    return Value & 1;
  else
    return static_cast<T>(Value);
}

template <typename T> Word toWord(T Value) {
  // Where the host's NaN has a sign and a payload, a GPU's `float` has none.
  constexpr uint32_t CanonicalNaN = 0x7FFF'FFFF;
  if constexpr (std::is_same_v<T, float>)
    return __builtin_isnan(Value) ? CanonicalNaN
                                  : std::bit_cast<uint32_t>(Value);
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<Word>(Value);
  else
    return static_cast<Word>(Value);
}

template <typename T>
[[gnu::always_inline]] inline T argument(const Instruction &I,
                                         const Word *Column, unsigned Index) {
  if constexpr (std::is_same_v<T, Option>)
    return Option{I.Option};
  else
    return fromWord<T>(I.source(Index, Column));
}

template <typename R, typename... Parameters>
[[gnu::always_inline]] inline Word
evaluate(R (*Compute)(Parameters...), const Instruction &I, Word *Column) {
  unsigned Index = 0;
  // The elements of a braced list are evaluated in order.
  std::tuple Arguments{argument<Parameters>(I, Column, Index++)...};
  return toWord(std::apply(Compute, Arguments));
}

template <bool Many, auto Compute, bool IsCommon>
void runLanewise(const Instruction *I, Word *Frame, Cursor &C) {
  if constexpr (!Many) {
    Frame[I->Destination] = evaluate(Compute, *I, Frame);
  } else {
    // The compiler must see that the stores do not change the instruction.
    const Instruction Copy = *I;
    if (IsCommon && C.Lanes == AllLanes) {
#pragma clang loop vectorize(assume_safety)
      for (size_t Lane = 0; Lane != WarpSize; ++Lane)
        Frame[Copy.Destination + Lane] = evaluate(Compute, Copy, Frame + Lane);
    } else {
      for (size_t Lane : LanesOf{C.Lanes})
        Frame[Copy.Destination + Lane] = evaluate(Compute, Copy, Frame + Lane);
    }
  }
  MPI2GPU_RUN_NEXT();
}

/// Applies a function of the source operands in each lane.
template <auto Compute>
constexpr Operation Lanewise = MPI2GPU_HANDLERS(runLanewise, Compute, false);

/// The same, with vector code for a whole warp.
template <auto Compute>
constexpr Operation Vectorised = MPI2GPU_HANDLERS(runLanewise, Compute, true);

/// Calls `Choose` with a zero of the C++ type for an integer of 16 bits or
/// more.
template <typename Chooser> Operation forInteger(Type T, Chooser Choose) {
  if (T.Bytes == 8)
    return T.isSigned() ? Choose(int64_t{}) : Choose(uint64_t{});
  if (T.Bytes == 4)
    return T.isSigned() ? Choose(int32_t{}) : Choose(uint32_t{});
  return T.isSigned() ? Choose(int16_t{}) : Choose(uint16_t{});
}

template <typename T> constexpr unsigned BitsIn = sizeof(T) * 8;

} // namespace mpi2gpu::sim

#endif
