// `rand` and `random`. Programs depend on glibc's sequences, number for number.

#include "support/System.h"

#include <stdlib.h>

using namespace mpi2gpu::libc;

namespace {

/// `random` adds two earlier numbers, `Degree` and `Separation` places back.
struct Recurrence {
  uint8_t Degree, Separation;
};

/// The first is a linear congruential generator instead.
constexpr Recurrence Recurrences[] = {
    {1, 0}, {7, 3}, {15, 1}, {31, 3}, {63, 1}};
constexpr uint8_t DefaultKind = 3;

/// The layout of the bytes that `initstate` is given. They need not be aligned.
struct [[gnu::packed, gnu::may_alias]] ForeignWord {
  uint32_t Value;
  operator uint32_t() const { return Value; }
  void operator=(uint32_t New) { Value = New; }
};

/// In a state, the first word holds the kind of recurrence and, above its low
/// byte, the place in the history, which the other words hold.
constexpr int PlaceShift = 8;

uint32_t DefaultState[1 + Recurrences[DefaultKind].Degree];
/// Null while the default state is in use.
ForeignWord *ChosenState;

uint32_t step(auto *State, uint8_t Kind) {
  auto *History = State + 1;
  if (Kind == 0) {
    History[0] = (History[0] * 1103515245U + 12345) & RAND_MAX;
    return History[0];
  }
  auto [Degree, Separation] = Recurrences[Kind];
  uint32_t Rear = State[0] >> PlaceShift;
  uint32_t Front = Rear + Separation;
  Front -= Front >= Degree ? Degree : 0;
  uint32_t Sum = History[Front] + History[Rear];
  History[Front] = Sum;
  State[0] = (Rear + 1 == Degree ? 0 : Rear + 1) << PlaceShift | Kind;
  return Sum >> 1;
}

[[gnu::noinline, clang::minsize]] void seed(auto *State, uint8_t Kind,
                                            uint32_t Seed) {
  State[0] = Kind;
  int32_t Word = Seed ? Seed : 1;
  int Degree = Recurrences[Kind].Degree;
  for (int Index = 1; Index <= Degree; ++Index) {
    State[Index] = Word;
    // 16807 * Word modulo 2^31 - 1, in the form that decides the result for a
    // seed that is negative as an int.
    Word = 16807L * (Word % 127773) - 2836L * (Word / 127773);
    Word += Word < 0 ? RAND_MAX : 0;
  }
  for (int Discarded = 0; Kind != 0 && Discarded < 10 * Degree; ++Discarded)
    step(State, Kind);
}

uint32_t *defaultState() {
  if (!DefaultState[0])
    seed(DefaultState, DefaultKind, 1);
  return DefaultState;
}

[[gnu::noinline]] int nextRandom() {
  return ChosenState ? step(ChosenState, *ChosenState)
                     : step(defaultState(), DefaultKind);
}

void seedRandom(unsigned Seed) {
  if (ChosenState)
    seed(ChosenState, *ChosenState, Seed);
  else
    seed(DefaultState, DefaultKind, Seed);
}

char *choose(char *State) {
  void *Before = ChosenState;
  ChosenState = reinterpret_cast<ForeignWord *>(State);
  return static_cast<char *>(Before ? Before : defaultState());
}

} // namespace

int rand() { return nextRandom(); }
long random() { return nextRandom(); }
void srand(unsigned Seed) { seedRandom(Seed); }
void srandom(unsigned Seed) { seedRandom(Seed); }

char *initstate(unsigned Seed, char *State, size_t Size) {
  if (Size < 8)
    return failNull(EINVAL);
  uint8_t Kind = (Size >= 32) + (Size >= 64) + (Size >= 128) + (Size >= 256);
  seed(reinterpret_cast<ForeignWord *>(State), Kind, Seed);
  return choose(State);
}

char *setstate(char *State) {
  bool IsValid = uint8_t(*State) < sizeof Recurrences / sizeof *Recurrences;
  return IsValid ? choose(State) : failNull(EINVAL);
}

int rand_r(unsigned *State) {
  auto Bits = [&](int Count) {
    *State = *State * 1103515245 + 12345;
    return *State >> 16 & ((1U << Count) - 1);
  };
  unsigned Result = Bits(11);
  Result = Result << 10 | Bits(10);
  return Result << 10 | Bits(10);
}
