#include "host/gpu/Placement.h"
#include "host/Arithmetic.h"
#include "host/Text.h"

#include <gtest/gtest.h>
#include <random>

using namespace mpi2gpu::host;

static constexpr GpuShape H100{132, 2048, 65536, 32}, A10{72, 1536, 65536, 16},
    T4{40, 1024, 65536, 16};

TEST(Placement, SpreadsOverMultiprocessorsThenWarpsThenLanes) {
  auto Shape = [](uint32_t Ranks) {
    Grid G = placeRanks(Ranks, {}, H100);
    return std::tuple(G.Place.RankBlocks, G.ThreadsPerBlock,
                      G.Place.RanksPerWarp, G.RegisterCap);
  };
  EXPECT_EQ(Shape(100), std::tuple(100U, 32U, 1U, 255U));
  // Nine multiprocessors are left to the copiers.
  EXPECT_EQ(Shape(123 * 16), std::tuple(123U, 512U, 1U, 128U));
  EXPECT_EQ(Shape(123 * 64), std::tuple(123U, 1024U, 2U, 64U));
  EXPECT_EQ(Shape(123 * 1024), std::tuple(123U, 1024U, 32U, 64U));
  EXPECT_EQ(Shape(132 * 2048), std::tuple(264U, 1024U, 32U, 32U));
}

TEST(Placement, CopiersTakeNoRoomThatRanksNeed) {
  EXPECT_EQ(placeRanks(2, {}, H100).Place.Copiers, 4 * 132U);
  EXPECT_GE(placeRanks(123 * 2048, {}, H100).Place.Copiers, 132U);
  EXPECT_EQ(placeRanks(132 * 2048, {}, H100).Place.Copiers, 0U);
  EXPECT_THROW(placeRanks(132 * 2048, {}, H100, /*Couriers=*/1), LaunchError);
}

TEST(Placement, DividesRanksAndGpusEqually) {
  EXPECT_EQ(divideEqually(11, 3, 0), (Portion{0, 4}));
  EXPECT_EQ(divideEqually(11, 3, 1), (Portion{4, 4}));
  EXPECT_EQ(divideEqually(11, 3, 2), (Portion{8, 3}));
  EXPECT_EQ(divideGpus(8, 2, 1), (Portion{4, 4}));
  EXPECT_EQ(divideGpus(2, 3, 2), divideGpus(2, 3, 0));
}

TEST(Placement, KeepsTheShapeThatWasAskedFor) {
  Grid Packed = placeRanks(100, {.ThreadsPerBlock = 64}, H100);
  EXPECT_EQ(Packed.Place.RankBlocks, 2U);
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
      uint32_t Couriers = Trial % 5;
      uint32_t Most = Gpu.threads() - Couriers * Gpu.ThreadsPerMultiprocessor;
      uint32_t Ranks = Trial < 5 ? Most : 1 + (Random() % Most >> Trial % 12);
      SCOPED_TRACE(Ranks);
      Grid G = placeRanks(Ranks, {}, Gpu, Couriers);
      ASSERT_GE(G.Place.ServiceBlocks, Couriers);
      ASSERT_GE(G.Place.ServiceBlocks * G.ThreadsPerBlock / 32,
                Couriers + G.Place.Copiers);
      uint64_t Threads =
          divideUp(G.blocks(), Gpu.Multiprocessors) * G.ThreadsPerBlock;
      ASSERT_LE(Threads, Gpu.ThreadsPerMultiprocessor);
      ASSERT_LE(Threads * G.RegisterCap, Gpu.RegistersPerMultiprocessor);
      uint32_t Next = 0;
      for (uint32_t Block = 0; Block < G.blocks(); ++Block)
        for (uint32_t Thread = 0; Thread < G.ThreadsPerBlock; ++Thread)
          if (auto Rank = G.rankOf(Block, Thread); Rank && *Rank < Ranks)
            ASSERT_EQ(*Rank, Next++);
      ASSERT_EQ(Next, Ranks);
    }
  }
}
