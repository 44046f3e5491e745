#include "host/cpu/Copy.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>
#include <thread>

using namespace mpi2gpu::host;

static void findNoHelp() {}

TEST(Copy, WritesJustTheRangeAtAnyAlignment) {
  std::jthread Helper([](const std::stop_token &Stop) {
    while (!Stop.stop_requested())
      if (!helpToCopy())
        std::this_thread::yield();
  });
  std::mt19937 Random(1); // NOLINT(*-random-generator-seed): it must repeat
  std::vector<char> From(1 << 19), To, Wanted;
  std::ranges::generate(From, [&] { return char(Random()); });
  for (int Round = 0; Round < 200; ++Round) {
    const size_t Source = Random() % 130, Target = Random() % 130;
    const size_t Size =
        Round % 2 ? Random() % 300 : (Random() % 15 << 15) + Random() % 100;
    To.assign(From.size(), 0);
    Wanted = To;
    std::copy_n(&From[Source], Size, &Wanted[Target]);
    copyWithHelp(&To[Target], &From[Source], Size, findNoHelp);
    ASSERT_TRUE(To == Wanted) << Size << " from " << Source << " to " << Target;
  }
}
