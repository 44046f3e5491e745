#include "host/network/Cores.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::host;

/// Core C has the hardware threads C and C + Count, as Linux numbers them.
static std::vector<cpu_set_t> twoThreadCores(unsigned Count) {
  std::vector<cpu_set_t> Cores(Count);
  for (unsigned Core = 0; Core < Count; ++Core) {
    CPU_SET(Core, &Cores[Core]);
    CPU_SET(Core + Count, &Cores[Core]);
  }
  return Cores;
}

static std::vector<int> members(const cpu_set_t &Set) {
  std::vector<int> Cpus;
  for (int Cpu = 0; Cpu < CPU_SETSIZE; ++Cpu)
    if (CPU_ISSET(Cpu, &Set))
      Cpus.push_back(Cpu);
  return Cpus;
}

TEST(Cores, TheDriverGetsAWholeCoreOfItsProcess) {
  std::optional<Pinning> Second = planPinning(twoThreadCores(7), 1, 2, 2);
  ASSERT_TRUE(Second && Second->Driver);
  EXPECT_EQ(members(*Second->Driver), (std::vector{5, 12}));
  EXPECT_EQ(members(Second->Others), (std::vector{3, 4, 10, 11}));
}

TEST(Cores, WithoutASpareOneTheyAreOnlyDivided) {
  std::optional<Pinning> Second = planPinning(twoThreadCores(4), 1, 2, 4);
  ASSERT_TRUE(Second && !Second->Driver);
  EXPECT_EQ(members(Second->Others), (std::vector{2, 3, 6, 7}));
}

TEST(Cores, NothingIsPinnedOnACrowdedHost) {
  EXPECT_FALSE(planPinning(twoThreadCores(7), 1, 2, 7));
  EXPECT_FALSE(planPinning(twoThreadCores(2), 2, 3, 1));
  EXPECT_FALSE(planPinning({}, 0, 1, 1));
}
