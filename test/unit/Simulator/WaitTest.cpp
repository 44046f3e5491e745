// Schedules, polling, deadlock, and the counters.

#include "Gpu.h"

#include <atomic>
#include <set>
#include <thread>

namespace mpi2gpu::sim::test {
namespace {

/// Each thread waits for its word to be set, and then sets that of the thread
/// before it to one more. `%arg` is the last thread.
std::string chain(const std::string &Pause) {
  return R"(
    cvt.u32.u64 %r0, %arg; setp.eq.u32 %p0, %id, %r0;
    @%p0 st.relaxed.gpu.b64 [%mine], 1;
  wait:
    ld.acquire.gpu.b64 %d0, [%mine];
    setp.ne.u64 %p0, %d0, 0; @%p0 bra pass;)" +
         Pause + R"(
    bra wait;
  pass:
    add.u64 %d0, %d0, 1; setp.ne.u32 %p0, %id, 0;
    @%p0 st.release.gpu.b64 [%mine+-8], %d0;)";
}

TEST(Progress, LanesAndWarpsWaitForEachOtherWithOrWithoutSleep) {
  for (const char *Pause : {"", "nanosleep.u32 0;", "nanosleep.u32 16;"}) {
    for (unsigned Seed : Seeds) {
      Gpu G(Seed);
      G.Argument = 79;
      ASSERT_TRUE(succeeds(G.run(chain(Pause), {2, 40})));
      EXPECT_EQ(G.output(1), Words{80});
    }
  }
}

TEST(Progress, ALaneThatSpinsOnAWeakLoadLetsOthersRun) {
  for (unsigned Seed : Seeds)
    EXPECT_TRUE(succeeds(Gpu(Seed).run(R"(
      setp.ne.u32 %p0, %t, 0; @%p0 bra set;
    wait: ld.b32 %r0, [%out]; setp.eq.u32 %p0, %r0, 0; @%p0 bra wait; ret;
    set: st.b32 [%out], 1;)",
                                       {1, 2})));
}

TEST(Parking, TheCostOfAChainIsLinearInItsLength) {
  for (unsigned Seed : Seeds) {
    Gpu G(Seed);
    G.Argument = 2047;
    ASSERT_TRUE(succeeds(G.run(chain("nanosleep.u32 16;"), {64, 32})));
    EXPECT_EQ(G.output(1), Words{2048});
    auto [Work, Polling] = lastStatistics();
    EXPECT_LT(Work.ThreadInstructions + Polling.ThreadInstructions, 2048 * 100);
    EXPECT_GT(Polling.ThreadInstructions, 0);
  }
}

TEST(Parking, ALockExcludesAndItsWaitersAreNotAllWokenEachTime) {
  for (unsigned Seed : Seeds) {
    Gpu G(Seed);
    ASSERT_TRUE(succeeds(G.run(R"(
    take:
      atom.acquire.gpu.exch.b32 %r0, [%out], 1;
      setp.eq.u32 %p0, %r0, 0; @%p0 bra held;
    wait:
      ld.relaxed.gpu.b32 %r0, [%out]; setp.eq.u32 %p0, %r0, 0; @%p0 bra take;
      nanosleep.u32 16; bra wait;
    held:
      ld.b64 %d0, [%out+8]; nanosleep.u32 0; add.u64 %d0, %d0, 1;
      st.b64 [%out+8], %d0; st.release.gpu.b32 [%out], 0;)",
                               {256, 2})));
    EXPECT_EQ(G.output(2), (Words{0, 512}));
    EXPECT_LT(lastStatistics().Work.Atomics, 512 * 10);
  }
}

TEST(Parking, AWeakStoreIsNoticedInTheEnd) {
  // Thread 1 keeps the grid busy, until thread 0 has seen its store.
  for (unsigned Seed : Seeds)
    EXPECT_TRUE(succeeds(Gpu(Seed).run(R"(
      setp.ne.u32 %p0, %b, 0; @%p0 bra set;
    wait:
      nanosleep.u32 16; ld.volatile.b32 %r0, [%out];
      setp.eq.u32 %p0, %r0, 0; @%p0 bra wait;
      st.volatile.b32 [%out+4], 1; ret;
    set: mov.b32 %r1, 0;
    spin:
      nanosleep.u32 0; add.u32 %r1, %r1, 1; setp.eq.u32 %p0, %r1, 5000;
      @%p0 st.b32 [%out], 1;
      ld.volatile.b32 %r0, [%out+4]; setp.eq.u32 %p0, %r0, 0; @%p0 bra spin;)",
                                       {2, 1})));
}

TEST(Parking, AWaitThatGivesUpIsNoDeadlock) {
  EXPECT_TRUE(succeeds(Gpu().run(R"(
    mov.b32 %r1, 0;
  wait:
    ld.acquire.gpu.b32 %r0, [%out]; nanosleep.u32 100;
    add.u32 %r1, %r1, 1; setp.lt.u32 %p0, %r1, 10000; @%p0 bra wait;)")));
}

TEST(Parking, AWaitForTheClockIsNoDeadlockAndIsNotSpunOn) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    mov.u64 %d0, %globaltimer; st.b64 [%out], %d0; add.u64 %d0, %d0, 50000000;
  wait:
    ld.acquire.gpu.b32 %r0, [%out+8]; nanosleep.u32 100;
    mov.u64 %d1, %globaltimer; setp.lt.u64 %p0, %d1, %d0; @%p0 bra wait;)")));
  auto Now = std::chrono::system_clock::now().time_since_epoch();
  EXPECT_GE(Now, std::chrono::nanoseconds(G.output(1)[0] + 50'000'000));
  EXPECT_LT(lastStatistics().Polling.ThreadInstructions, 50'000);
}

TEST(Parking, AThreadTalksToTheHostThroughPinnedMemory) {
  Gpu G;
  uint32_t *Mailbox = G.pinWords(2);
  ASSERT_TRUE(succeeds(G.load(R"(
    mov.b32 %r0, 0;
  ask:
    add.u32 %r0, %r0, 1; st.release.sys.b32 [%arg], %r0;
  wait:
    nanosleep.u32 16; ld.acquire.sys.b32 %r1, [%arg+4];
    setp.ne.u32 %p0, %r1, %r0; @%p0 bra wait;
    setp.lt.u32 %p0, %r0, 5; @%p0 bra ask;)")));
  ASSERT_TRUE(succeeds(G.launch()));
  for (uint32_t Turn = 1; Turn <= 5; ++Turn) {
    do {
      ASSERT_EQ(cuStreamQuery(G.Queue), Result::NotReady);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    } while (std::atomic_ref(Mailbox[0]) != Turn);
    std::atomic_ref<uint32_t>{Mailbox[1]} = Turn;
  }
  ASSERT_TRUE(succeeds(G.wait()));
  EXPECT_GT(lastStatistics().Polling.ThreadInstructions, 0);
}

TEST(Deadlock, IsExplainedEvenAfterAWaitForTheHost) {
  for (unsigned Seed : Seeds) {
    Gpu G(Seed);
    G.pinWords(1);
    EXPECT_TRUE(fails(G.run(R"(ld.acquire.sys.b32 %r0, [%arg];
      setp.eq.u32 %p0, %id, 70; @%p0 bra other;
      wait: ld.acquire.gpu.b32 %r0, [%out]; nanosleep.u32 16; bra wait;
      other: atom.cas.b32 %r0, [%mine], 1, 2; nanosleep.u32 16; bra other;)",
                            {2, 64}),
                      Result::LaunchTimeout,
                      {"deadlock", "block 1, thread 6 polls 0x", "line 4",
                       "(and 126 more at this place)", "line 3"}));
  }
}

TEST(Deadlock, TellsCallersOfOneWaitLoopApart) {
  EXPECT_TRUE(
      fails(Gpu().run(R"(setp.eq.u32 %p0, %t, 2;
      @%p0 call wait;
      call wait;)",
                      {1, 4},
                      ".global .u32 g; .func wait() { .reg .b32 %r;"
                      "again: ld.volatile.global.b32 %r, [g]; nanosleep.u32 1; "
                      "bra again; }"),
            Result::LaunchTimeout,
            {"thread 2 polls", "kernel (PTX line 2)\n  block 0, thread 0",
             "(and 2 more at this place)", "kernel (PTX line 3)"}));
}

TEST(Deadlock, IsFoundWhenALoopPollsManyWords) {
  EXPECT_TRUE(fails(Gpu().run(R"(
  wait: mov.b64 %d0, %out; add.u64 %d1, %out, 80;
  scan: ld.acquire.gpu.b32 %r0, [%d0]; add.u64 %d0, %d0, 4;
    setp.lt.u64 %p0, %d0, %d1; @%p0 bra scan;
    nanosleep.u32 16; bra wait;)",
                              {1, 32}),
                    Result::LaunchTimeout, {"deadlock"}));
}

/// The order in which the threads take a ticket, after some work.
Words ticketsFor(unsigned Seed) {
  Gpu G(Seed);
  EXPECT_TRUE(succeeds(G.run(R"(
    mov.b32 %r0, 0;
    work: add.u32 %r0, %r0, 1; setp.lt.u32 %p0, %r0, 500; @%p0 bra work;
    atom.add.u64 %d0, [%out+8192], 1; st.b64 [%mine], %d0;)",
                             {32, 32})));
  return G.output(1024);
}

size_t warpsInOnePiece(const Words &Tickets) {
  size_t Count = 0;
  for (size_t First = 0; First != Tickets.size(); First += 32) {
    std::set<uint64_t> Warp(&Tickets[First], &Tickets[First] + 32);
    Count += *Warp.rbegin() - *Warp.begin() == 31;
  }
  return Count;
}

TEST(Schedule, ASeedRepeatsAndSeedsDiffer) {
  std::set<Words> Orders;
  for (unsigned Seed : {1, 2, 3, 4, 7}) {
    EXPECT_EQ(ticketsFor(Seed), ticketsFor(Seed));
    Orders.insert(ticketsFor(Seed));
  }
  EXPECT_EQ(Orders.size(), 5);
}

TEST(Schedule, OnlyLockStepKeepsEveryWarpTogether) {
  EXPECT_EQ(warpsInOnePiece(ticketsFor(0)), 32);
  EXPECT_EQ(warpsInOnePiece(ticketsFor(3)), 32);
  EXPECT_LT(warpsInOnePiece(ticketsFor(1)), 32);
  EXPECT_LT(warpsInOnePiece(ticketsFor(2)), 32);
}

TEST(Schedule, TheRandomPolicyLosesAnUnguardedUpdate) {
  Gpu G(1);
  ASSERT_TRUE(succeeds(G.run(R"(
    ld.volatile.b64 %d0, [%out]; add.u64 %d0, %d0, 1;
    st.volatile.b64 [%out], %d0;)",
                             {200, 1})));
  EXPECT_LT(G.output(1)[0], 200);
}

TEST(Schedule, LanesReconvergeAfterBranchesLoopsAndCalls) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    and.b32 %r0, %t, 1; setp.eq.u32 %p0, %r0, 0; @%p0 bra even;
    call nothing; bra joined;
  even: activemask.b32 %r0; st.b32 [%out], %r0;
  joined: activemask.b32 %r0; st.b32 [%out+8], %r0; mul.lo.u32 %r1, %t, 100;
  loop: sub.s32 %r1, %r1, 1; setp.gt.s32 %p0, %r1, 0; @%p0 bra loop;
    activemask.b32 %r0; st.b32 [%out+16], %r0;)",
                             {1, 32}, ".func nothing() { ret; }")));
  EXPECT_EQ(G.output(3), (Words{0x5555'5555, 0xFFFF'FFFF, 0xFFFF'FFFF}));
}

TEST(Counters, RoundsOfWorkThatReadTheSameValuesAreNotPolling) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    mov.b32 %r1, 0;
  round:
    st.release.gpu.b32 [%out+8], %r1; ld.acquire.gpu.b32 %r0, [%out];
    nanosleep.u32 16;
    add.u32 %r1, %r1, 1; setp.lt.u32 %p0, %r1, 100; @%p0 bra round;)")));
  EXPECT_EQ(lastStatistics().Work.WarpInstructions, 7 + 1 + 100 * 6 + 1);
  EXPECT_EQ(lastStatistics().Polling.WarpInstructions, 0);
}

TEST(Counters, AreExact) {
  Gpu G;
  // Every kernel here starts with seven instructions, and ends with one.
  ASSERT_TRUE(succeeds(G.run(R"(
    .local .align 4 .b8 d[4];
    st.b64 [%mine], 1;                 // 8 sectors
    ld.v2.b32 {%r0, %r1}, [%out];      // 1
    st.local.b32 [d], 1;               // none
    and.b32 %r0, %t, 3; mad.wide.u32 %d0, %r0, 64, %out;
    ld.b32 %r0, [%d0];                 // 4
    setp.ge.u32 %p0, %t, 5; @%p0 bra done;
    red.add.u32 [%out], 1;             // 1
  done:)",
                             {1, 32})));
  auto Work = lastStatistics().Work;
  EXPECT_EQ(Work.WarpInstructions, 17);
  EXPECT_EQ(Work.ThreadInstructions, 16 * 32 + 5);
  EXPECT_EQ(Work.Requests, 4);
  EXPECT_EQ(Work.Sectors, 14);
  EXPECT_EQ(Work.Atomics, 5);
  EXPECT_EQ(lastStatistics().Polling.WarpInstructions, 0);
}

} // namespace
} // namespace mpi2gpu::sim::test
