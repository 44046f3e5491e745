// RANDOM_NUMBER, by SplitMix64, and gfortran's RAND with its own sequence,
// which is Park and Miller's. Every rank starts from the same seeds.

#include "fortran/Descriptor.h"

#include <time.h>

namespace mpi2gpu::fortran {

static constexpr size_t SeedSize = 2;
static uint64_t State;
static uint64_t RandState = 1;

static uint64_t draw() {
  uint64_t Bits = State += 0x9e3779b97f4a7c15;
  Bits = (Bits ^ Bits >> 30) * 0xbf58476d1ce4e5b9;
  Bits = (Bits ^ Bits >> 27) * 0x94d049bb133111eb;
  return Bits ^ Bits >> 31;
}

static void seedRand(int Seed) { RandState = Seed ? Seed : 123459876; }

static void checkSize(const Descriptor &Seed, Place At) {
  if (Seed.count() < SeedSize)
    fail(At, "the array for RANDOM_SEED is smaller than its SIZE= says");
}

extern "C" {

void ENTRY(RandomNumber)(const Descriptor &Harvest, const char *, int) {
  for (size_t Index = 0, Count = Harvest.count(); Index < Count; ++Index) {
    if (Harvest.Is == Type::Real4)
      *reinterpret_cast<float *>(Harvest.at(Index)) = (draw() >> 40) * 0x1p-24F;
    else
      *reinterpret_cast<double *>(Harvest.at(Index)) = (draw() >> 11) * 0x1p-53;
  }
}

void ENTRY(RandomSeedDefaultPut)() { State = 0; }

/// A rank is a program of one image.
void ENTRY(RandomInit)(bool IsRepeatable, bool) {
  timespec Now;
  timespec_get(&Now, TIME_UTC);
  // The state's address tells ranks apart.
  State = IsRepeatable ? 0
                       : (draw() + Now.tv_sec * 1'000'000'000 + Now.tv_nsec) ^
                             reinterpret_cast<uintptr_t>(&State);
}

void ENTRY(RandomSeed)(const Descriptor *Size, const Descriptor *Put,
                       const Descriptor *Get, const char *File, int Line) {
  if (isPresent(Size)) {
    Size->setInteger(0, SeedSize);
  } else if (isPresent(Put)) {
    checkSize(*Put, {File, Line});
    State = uint32_t(Put->integerAt(0)) | uint64_t(Put->integerAt(1)) << 32;
  } else if (isPresent(Get)) {
    checkSize(*Get, {File, Line});
    Get->setInteger(0, int32_t(State));
    Get->setInteger(1, int32_t(State >> 32));
  } else {
    ENTRY(RandomSeedDefaultPut)();
  }
}

void ENTRY(RandomSeedSize)(const Descriptor *Size, const char *File, int Line) {
  ENTRY(RandomSeed)(Size, nullptr, nullptr, File, Line);
}

void ENTRY(RandomSeedPut)(const Descriptor *Put, const char *File, int Line) {
  ENTRY(RandomSeed)(nullptr, Put, nullptr, File, Line);
}

void ENTRY(RandomSeedGet)(const Descriptor *Get, const char *File, int Line) {
  ENTRY(RandomSeed)(nullptr, nullptr, Get, File, Line);
}

void srand_(const int &Seed) { seedRand(Seed); }

/// A flag of 1 starts the sequence again, and any other but 0 is a seed.
int ENTRY(Irand)(const int *Flag) {
  if (Flag && *Flag)
    seedRand(*Flag == 1 ? 0 : *Flag);
  return RandState = RandState * 16807 % INT32_MAX;
}

float ENTRY(Rand)(const int *Flag, const char *, int) {
  return ((ENTRY(Irand)(Flag) - 1) >> 9) * 0x1p-22F;
}
}

} // namespace mpi2gpu::fortran
