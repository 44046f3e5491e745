// Runs small kernels on a fresh simulator, through the driver API.

#ifndef MPI2GPU_TEST_UNIT_SIMULATOR_GPU_H
#define MPI2GPU_TEST_UNIT_SIMULATOR_GPU_H

#include "Simulator/Driver.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace mpi2gpu::sim::test {

using namespace cuda;

using Words = std::vector<uint64_t>;

/// One seed for each policy of the schedule.
constexpr unsigned Seeds[] = {1, 2, 3};

struct Shape {
  unsigned Blocks = 1, Threads = 1, SharedBytes = 0;
};

struct Outcome {
  Result Code;
  std::string Explanation;
};

Outcome outcomeOf(Result Code);
testing::AssertionResult succeeds(const Outcome &Actual);
/// Whether the code is `Code`, and the explanation has all of `Phrases`.
testing::AssertionResult fails(const Outcome &Actual, Result Code,
                               std::initializer_list<const char *> Phrases);

class Gpu {
public:
  static constexpr size_t OutputBytes = 1 << 17;

  explicit Gpu(unsigned Seed = 0, bool ChecksRaces = false, int Ordinal = 0);
  ~Gpu() { resetDriver(); }

  /// Loads `Declarations` and then a kernel with the given body, which finds:
  ///
  ///   %out   `OutputBytes` of global memory, zero at first
  ///   %mine  the thread's own eight bytes of those
  ///   %arg   the value of `Argument`
  ///   %t, %b, %id   its number in the block, the block's, its own in the grid
  ///   %p0-%p9, %h0-%h9, %r0-%r9, %d0-%d9   predicates; 16, 32 and 64 bits
  Outcome load(const std::string &Body, const std::string &Declarations = "");
  Outcome launch(Shape Size = {});
  Outcome wait();
  Outcome run(const std::string &Body, Shape Size = {},
              const std::string &Declarations = "");

  /// The first words at `%out`.
  Words output(size_t Count) const;
  /// Pinned memory, zero at first, which becomes `Argument`.
  uint32_t *pinWords(size_t Count);

  unsigned MaxRegisters = 32;
  uint64_t Argument = 0;
  DevicePointer Output = 0;
  Context Primary = nullptr;
  Module Loaded = nullptr;
  Function Kernel = nullptr;
  Stream Queue = nullptr;
};

} // namespace mpi2gpu::sim::test

#endif
