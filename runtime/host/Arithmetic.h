// Arithmetic on counts and sizes that users choose, which may be absurd.

#ifndef MPI2GPU_HOST_ARITHMETIC_H
#define MPI2GPU_HOST_ARITHMETIC_H

#include <algorithm>
#include <cstdint>

namespace mpi2gpu::host {

constexpr uint64_t KiB = 1024, MiB = KiB * KiB, GiB = MiB * KiB;

constexpr uint64_t divideUp(uint64_t Value, uint64_t By) {
  return (Value + By - 1) / By;
}

constexpr uint64_t roundUp(uint64_t Value, uint64_t Multiple) {
  return divideUp(Value, Multiple) * Multiple;
}

inline char *alignUp(char *Address, uint64_t Alignment) {
  return Address + -reinterpret_cast<uintptr_t>(Address) % Alignment;
}

/// Stops at more than any machine has, yet little enough to add to.
constexpr uint64_t totalFor(uint64_t Ranks, uint64_t Each) {
  constexpr uint64_t Most = uint64_t{1} << 60;
  return Each > Most / Ranks ? Most : Ranks * Each;
}

/// A run of consecutive numbers.
struct Portion {
  uint32_t First;
  uint32_t Count;

  bool operator==(const Portion &) const = default;
};

/// The first parts get one more, where `Total` does not divide.
constexpr Portion divideEqually(uint32_t Total, uint32_t Parts,
                                uint32_t Index) {
  uint32_t Each = Total / Parts, Rest = Total % Parts;
  return {Index * Each + std::min(Index, Rest), Each + (Index < Rest)};
}

} // namespace mpi2gpu::host

#endif
