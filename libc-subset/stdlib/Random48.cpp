// `drand48` and its family, whose recurrence POSIX gives.

#include <stdint.h>
#include <stdlib.h>

static constexpr uint64_t DefaultMultiplier = 0x5DEECE66D;
static constexpr uint16_t DefaultAddend = 0xB;

static unsigned short Current48[3];
/// Kept as differences from the defaults, so that they start as zero.
static uint64_t MultiplierChange;
static uint16_t AddendChange;

static uint64_t join(const unsigned short *Parts) {
  return Parts[0] | uint64_t{Parts[1]} << 16 | uint64_t{Parts[2]} << 32;
}

static void split(uint64_t Value, unsigned short *Parts) {
  Parts[0] = Value;
  Parts[1] = Value >> 16;
  Parts[2] = Value >> 32;
}

static uint64_t step48(unsigned short *State) {
  split(join(State) * (DefaultMultiplier ^ MultiplierChange) +
            (DefaultAddend ^ AddendChange),
        State);
  return join(State);
}

static void restart48(uint64_t Value, uint64_t Multiplier = DefaultMultiplier,
                      uint16_t Addend = DefaultAddend) {
  split(Value, Current48);
  MultiplierChange = Multiplier ^ DefaultMultiplier;
  AddendChange = Addend ^ DefaultAddend;
}

double erand48(unsigned short State[3]) { return step48(State) * 0x1p-48; }
long nrand48(unsigned short State[3]) { return step48(State) >> 17; }
long jrand48(unsigned short State[3]) { return int32_t(step48(State) >> 16); }
double drand48() { return step48(Current48) * 0x1p-48; }
long lrand48() { return step48(Current48) >> 17; }
long mrand48() { return int32_t(step48(Current48) >> 16); }

static uint64_t startFor(long Seed) { return uint64_t(Seed) << 16 | 0x330E; }

void srand48(long Seed) { restart48(startFor(Seed)); }

void lcong48(unsigned short Parameters[7]) {
  restart48(join(Parameters), join(Parameters + 3), Parameters[6]);
}

unsigned short *seed48(unsigned short Seed[3]) {
  static unsigned short Before[3];
  uint64_t Value = join(Seed);
  split(join(Current48), Before);
  restart48(Value);
  return Before;
}

static uint64_t step48(drand48_data &State) {
  split(join(State.__value) * DefaultMultiplier + DefaultAddend, State.__value);
  return join(State.__value);
}

int srand48_r(long Seed, drand48_data *State) {
  split(startFor(Seed), State->__value);
  return 0;
}

int drand48_r(drand48_data *State, double *Result) {
  *Result = step48(*State) * 0x1p-48;
  return 0;
}

int lrand48_r(drand48_data *State, long *Result) {
  *Result = step48(*State) >> 17;
  return 0;
}

int mrand48_r(drand48_data *State, long *Result) {
  *Result = int32_t(step48(*State) >> 16);
  return 0;
}
