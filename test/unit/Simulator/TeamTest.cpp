// Barriers, and exchanges within a warp.

#include "Gpu.h"

namespace mpi2gpu::sim::test {
namespace {

/// Runs a block under each policy, and checks the `%r0` of each thread.
template <typename Formula>
void expectEach(const std::string &Body, unsigned Threads, Formula Expected,
                const std::string &Declarations = "") {
  SCOPED_TRACE(Body);
  for (unsigned Seed : Seeds) {
    Gpu G(Seed);
    ASSERT_TRUE(succeeds(G.run(Body + "st.b32 [%mine], %r0;",
                               {1, Threads, Threads * 4}, Declarations)));
    Words Wanted;
    for (unsigned Thread = 0; Thread != Threads; ++Thread)
      Wanted.push_back(static_cast<uint32_t>(Expected(Thread)));
    EXPECT_EQ(G.output(Threads), Wanted);
  }
}

auto always(uint32_t Value) {
  return [Value](unsigned) { return Value; };
}

TEST(Barrier, OrdersSharedMemory) {
  expectEach(
      R"(
    mov.u32 %r1, s; mad.lo.u32 %r2, %t, 4, %r1; st.shared.b32 [%r2], %t;
    bar.sync 0;
    sub.u32 %r2, 99, %t; mad.lo.u32 %r2, %r2, 4, %r1; ld.shared.b32 %r0, [%r2];)",
      100, [](unsigned T) { return 99 - T; },
      ".extern .shared .align 4 .b8 s[];");
}

TEST(Barrier, DoesNotWaitForThreadsThatExit) {
  expectEach(R"(
    setp.lt.u32 %p0, %t, 40; @%p0 bra meet; nanosleep.u32 0; exit;
    meet: bar.red.popc.u32 %r0, 1, %p0;)",
             96, [](unsigned T) { return T < 40 ? 40 : 0; });
}

TEST(Barrier, Votes) {
  expectEach(R"(
    setp.eq.u32 %p0, %t, 50;
    barrier.red.or.pred %p1, 0, %p0; barrier.red.and.pred %p2, 0, 64, !%p0;
    selp.b32 %r0, 1, 0, %p1; selp.b32 %r0, 2, %r0, %p2;)",
             64, always(1));
}

TEST(Barrier, AProducerArrivesAndAConsumerWaits) {
  expectEach(R"(
    mov.b32 %r0, 7; setp.ge.u32 %p0, %t, 64; @%p0 bra done;
    setp.lt.u32 %p0, %t, 32; @%p0 bra consume;
    st.b32 [%out+1024], 7; bar.arrive 3, 64; bra done;
    consume: bar.sync 3, 64; ld.b32 %r0, [%out+1024];
    done:)",
             96, always(7));
}

std::string meetApart(unsigned Boundary, const std::string &First,
                      const std::string &Second) {
  return "setp.lt.u32 %p0, %t, " + std::to_string(Boundary) +
         "; @%p0 bra low;" + First + "; ret; low: " + Second + ";";
}

TEST(Barrier, MayBeDivergentOnlyIfUnaligned) {
  for (unsigned Boundary : {5, 32}) {
    EXPECT_TRUE(succeeds(Gpu().run(
        meetApart(Boundary, "barrier.sync 0", "barrier.sync 0"), {1, 64})));
    EXPECT_TRUE(fails(
        Gpu().run(meetApart(Boundary, "bar.sync 0", "bar.sync 0"), {1, 64}),
        Result::IllegalInstruction, {"divergent aligned barrier"}));
    EXPECT_TRUE(
        fails(Gpu().run(meetApart(Boundary, "barrier.sync 0", "barrier.sync 1"),
                        {1, 64}),
              Result::LaunchTimeout, {"deadlock", "waits at a barrier"}));
  }
}

TEST(Barrier, ItsOperandsAreChecked) {
  for (const char *Body : {"bar.sync 16;", "bar.sync 0, 33;"})
    EXPECT_TRUE(fails(Gpu().run(Body, {1, 64}), Result::IllegalInstruction,
                      {"16 barriers and counts whole warps"}));
}

TEST(Exchange, Shuffles) {
  expectEach("shfl.sync.idx.b32 %r0, %t, 3, 0x181f, -1;", 64,
             [](unsigned T) { return T / 8 * 8 + 3; });
  expectEach("shfl.sync.bfly.b32 %r0, %t, 5, 31, -1;", 32,
             [](unsigned T) { return T ^ 5; });
  expectEach("shfl.sync.up.b32 %r0, %t, 2, 0x1000, -1;", 32,
             [](unsigned T) { return T % 16 < 2 ? T : T - 2; });
  expectEach("mov.b32 %r0, %t; shfl.sync.down.b32 %r0|%p0, %r0, 4, 31, -1;"
             "selp.b32 %r0, %r0, 99, %p0;",
             32, [](unsigned T) { return T < 28 ? T + 4 : 99; });
}

TEST(Exchange, AShuffleFromOutsideTheMaskGivesPoison) {
  expectEach("shfl.sync.down.b32 %r0, %t, 1, 31, 7;", 3,
             [](unsigned T) { return T < 2 ? T + 1 : 0xA5A5'A5A5; });
}

TEST(Exchange, VotesAndMatches) {
  std::string Odd = "and.b32 %r1, %t, 1; setp.eq.u32 %p0, %r1, 1;";
  std::string Result = "selp.b32 %r0, 1, 0, %p1;";
  expectEach(Odd + "vote.sync.ballot.b32 %r0, !%p0, -1;", 8, always(0x55));
  expectEach(Odd + "vote.sync.any.pred %p1, %p0, -1;" + Result, 8, always(1));
  expectEach(Odd + "vote.sync.all.pred %p1, %p0, -1;" + Result, 8, always(0));
  expectEach(Odd + "selp.b32 %r2, 0xAA, 0x55, %p0;" +
                 "vote.sync.uni.pred %p1, %p0, %r2;" + Result,
             8, always(1));
  expectEach(Odd + "match.any.sync.b32 %r0, %r1, -1;", 8,
             [](unsigned T) { return 0x55 << T % 2; });
  expectEach(Odd + "match.all.sync.b32 %r0, %r1, -1;", 8, always(0));
  expectEach("match.all.sync.b64 %r0|%p1, %out, -1; @!%p1 trap;", 8,
             always(0xFF));
}

TEST(Exchange, LanesKnowWhereTheyAre) {
  expectEach("mov.u32 %r0, %lanemask_le; mov.u32 %r1, %lanemask_gt;"
             "add.u32 %r0, %r0, %r1; mov.u32 %r1, %warpid;"
             "mov.u32 %r2, %laneid; mad.lo.u32 %r1, %r1, WARP_SZ, %r2;"
             "add.u32 %r0, %r0, %r1;",
             70, [](unsigned T) { return T - 1; });
}

TEST(Exchange, TheCallerMustBeInTheMask) {
  EXPECT_TRUE(fails(Gpu().run("bar.warp.sync 3;", {1, 3}),
                    Result::IllegalInstruction,
                    {"lane 2 is not in its own member mask, 0x3"}));
}

TEST(Exchange, LanesAtDifferentKindsWaitForEver) {
  EXPECT_TRUE(fails(Gpu().run(meetApart(1, "bar.warp.sync 3",
                                        "vote.sync.any.pred %p0, %p0, 3"),
                              {1, 2}),
                    Result::LaunchTimeout, {"other lanes of its warp"}));
}

} // namespace
} // namespace mpi2gpu::sim::test
