#include "host/gpu/Placement.h"
#include "host/Arithmetic.h"
#include "host/Text.h"

#include <gtest/gtest.h>
#include <random>

using namespace mpi2gpu::host;

static constexpr GpuShape H100{132, 2048, 65536}, A10{72, 1536, 65536},
    T4{40, 1024, 65536};

TEST(Placement, SpreadsOverMultiprocessorsThenWarpsThenLanes) {
  auto Shape = [](uint32_t Ranks) {
    Grid G = placeRanks(Ranks, {}, H100);
    return std::tuple(G.Blocks, G.ThreadsPerBlock, G.Place.RanksPerWarp,
                      G.RegisterCap);
  };
  EXPECT_EQ(Shape(100), std::tuple(100U, 32U, 1U, 255U));
  EXPECT_EQ(Shape(132 * 16), std::tuple(132U, 512U, 1U, 128U));
  EXPECT_EQ(Shape(132 * 64), std::tuple(132U, 1024U, 2U, 64U));
  EXPECT_EQ(Shape(132 * 1024), std::tuple(132U, 1024U, 32U, 64U));
  EXPECT_EQ(Shape(132 * 2048), std::tuple(264U, 1024U, 32U, 32U));
}

TEST(Placement, KeepsTheShapeThatWasAskedFor) {
  Grid Packed = placeRanks(100, {.ThreadsPerBlock = 64}, H100);
  EXPECT_EQ(Packed.Blocks, 2U);
  EXPECT_EQ(Packed.rankOf(1, 3), 67U);
  Grid Both =
      placeRanks(100, {.ThreadsPerBlock = 64, .BlocksPerDevice = 10}, H100);
  EXPECT_EQ(Both.rankOf(1, 3), 13U);
  EXPECT_EQ(Both.rankOf(1, 10), std::nullopt);
}

TEST(Placement, RefusesWhatCannotBeResident) {
  EXPECT_THROW(placeRanks(132 * 2048 + 1, {}, H100), LaunchError);
  EXPECT_THROW(placeRanks(1025, {.BlocksPerDevice = 1}, H100), LaunchError);
  EXPECT_THROW(placeRanks(10000, {.ThreadsPerBlock = 1}, H100), LaunchError);
}

TEST(Placement, GivesEveryRankOneResidentThread) {
  std::mt19937 Random(1);
  for (GpuShape Gpu : {H100, A10, T4}) {
    for (int Trial = 0; Trial < 100; ++Trial) {
      uint32_t Ranks = Trial == 0
                           ? Gpu.threads()
                           : 1 + (Random() % Gpu.threads() >> Trial % 12);
      SCOPED_TRACE(Ranks);
      Grid G = placeRanks(Ranks, {}, Gpu);
      uint64_t Threads =
          divideUp(G.Blocks, Gpu.Multiprocessors) * G.ThreadsPerBlock;
      ASSERT_LE(Threads, Gpu.ThreadsPerMultiprocessor);
      ASSERT_LE(Threads * G.RegisterCap, Gpu.RegistersPerMultiprocessor);
      uint32_t Next = 0;
      for (uint32_t Block = 0; Block < G.Blocks; ++Block)
        for (uint32_t Thread = 0; Thread < G.ThreadsPerBlock; ++Thread)
          if (auto Rank = G.rankOf(Block, Thread); Rank && *Rank < Ranks)
            ASSERT_EQ(*Rank, Next++);
      ASSERT_EQ(Next, Ranks);
    }
  }
}
