// The race detector: for each rule of the memory model, a kernel that keeps it
// and kernels that just fail to.

#include "Gpu.h"

#include <cstdlib>
#include <source_location>

namespace mpi2gpu::sim::test {
namespace {

constexpr Shape TwoBlocks{2, 1}, OneBlock{1, 2}, ThreeBlocks{3, 1};
constexpr const char *Silent = nullptr, *Unreleased = "has released nothing",
                     *Unacquired = "was not acquired";

/// Expects a race whose explanation has `Phrase`, or none, under every policy.
void check(const std::string &Body, Shape Size, const char *Phrase,
           std::source_location From = std::source_location::current()) {
  testing::ScopedTrace Trace(From.file_name(), From.line(), Body);
  for (unsigned Seed : Seeds) {
    Gpu G(Seed, /*ChecksRaces=*/true);
    G.pinWords(16);
    Outcome Got = G.run(Body, Size, ".shared .u32 s[64];");
    EXPECT_TRUE(Phrase ? fails(Got, Result::LaunchFailed, {"race", Phrase})
                       : succeeds(Got));
  }
}

/// Thread N runs part N, which is on line N + 2.
std::string parts(std::initializer_list<std::string> Parts) {
  std::string Text;
  unsigned Thread = 0;
  for (const std::string &Part : Parts)
    Text += "\n{ setp.ne.u32 %p0, %id, " + std::to_string(Thread++) +
            "; @%p0 bra skip; " + Part + " skip: }";
  return Text;
}

/// Repeats a load into %r0 until it gives `Value`.
std::string await(const std::string &Load, unsigned Value = 1) {
  return "{ again: " + Load + "; setp.ne.u32 %p1, %r0, " +
         std::to_string(Value) + "; @%p1 bra again; }";
}

const std::string Write = "st.u32 [%out+64], 7;",
                  Read = "ld.u32 %r1, [%out+64];";

/// One thread writes and publishes, and another consumes and reads.
std::string message(const std::string &Store, const std::string &Load,
                    const std::string &After = "") {
  return parts({Write + Store + ".u32 [%out], 1;",
                await(Load + ".u32 %r0, [%out]") + After + Read});
}

TEST(Races, NameBothAccesses) {
  std::string Body = message("st.relaxed.gpu", "ld.acquire.gpu");
  EXPECT_TRUE(fails(
      Gpu(0, true).run(Body, TwoBlocks), Result::LaunchFailed,
      {"block 1, thread 0: load of 4 bytes at 0x", "40: data race",
       "store of 4 bytes by block 0, thread 0\n    in kernel (PTX line 2)",
       "later one is\n    in kernel (PTX line 3)"}));
  EXPECT_TRUE(succeeds(Gpu().run(Body, TwoBlocks)));
}

TEST(Races, RefuseAnUnknownSetting) {
  setenv("MPI2GPU_SIM_RACES", "yes", /*replace=*/1);
  EXPECT_TRUE(fails(outcomeOf(cuInit(0)), Result::InvalidValue, {"0 or 1"}));
  unsetenv("MPI2GPU_SIM_RACES");
  resetDriver();
}

TEST(Races, NeedAReleaseAndAnAcquire) {
  check(message("st.release.gpu", "ld.acquire.gpu"), TwoBlocks, Silent);
  check(message("st.relaxed.gpu", "ld.acquire.gpu"), TwoBlocks, Unreleased);
  check(message("st.release.gpu", "ld.relaxed.gpu"), TwoBlocks, Unacquired);
  check(message("st.volatile", "ld.volatile"), OneBlock, Unreleased);
  check(parts({"st.release.gpu.u32 [%out], 1;" + Write,
               await("ld.acquire.gpu.u32 %r0, [%out]") + Read}),
        TwoBlocks, Unreleased);
}

TEST(Races, FencesReleaseAndAcquire) {
  const std::string Fence = "fence.acq_rel.gpu;";
  check(message(Fence + "st.relaxed.gpu", "ld.relaxed.gpu", Fence), TwoBlocks,
        Silent);
  check(message("membar.gl; st.volatile", "ld.acquire.gpu"), TwoBlocks, Silent);
  check(message("st.release.gpu", Fence + "ld.relaxed.gpu"), TwoBlocks,
        Unacquired);
  check(Fence + message("st.relaxed.gpu", "ld.acquire.gpu"), TwoBlocks,
        Unreleased);
}

TEST(Races, ScopesMustIncludeBothThreads) {
  const std::string Fence = "fence.acq_rel.cta;";
  for (const std::string &Body :
       {message("st.release.cta", "ld.acquire.gpu"),
        message("st.release.sys", "ld.acquire.cta")}) {
    check(Body, OneBlock, Silent);
    check(Body, TwoBlocks, "block scope does not include both");
  }
  for (const std::string &Body :
       {message(Fence + "st.relaxed.gpu", "ld.acquire.gpu"),
        message("st.release.gpu", "ld.relaxed.gpu", Fence)}) {
    check(Body, OneBlock, Silent);
    check(Body, TwoBlocks, Unacquired);
  }
}

TEST(Races, ReleasesPassThroughAtomics) {
  check(parts({Write + "st.release.gpu.u32 [%out], 1;",
               await("atom.cas.b32 %r0, [%out], 1, 2"),
               await("ld.acquire.gpu.u32 %r0, [%out]", 2) + Read}),
        ThreeBlocks, Silent);
}

TEST(Races, ReductionsNeverAcquire) {
  auto Body = [](const std::string &Add) {
    return parts({Write + "st.release.gpu.u32 [%out], 1;"
                          "st.relaxed.gpu.u32 [%out+8], 1;",
                  await("ld.relaxed.gpu.u32 %r0, [%out+8]") + Add +
                      "[%out], 1; fence.acq_rel.gpu;" + Read});
  };
  check(Body("atom.add.u32 %r0,"), TwoBlocks, Silent);
  check(Body("red.add.u32"), TwoBlocks, Unacquired);
}

TEST(Races, OrderIsTransitive) {
  auto Body = [](const std::string &Relay) {
    return parts({Write + "st.release.gpu.u32 [%out], 1;",
                  await("ld.acquire.gpu.u32 %r0, [%out]") + Relay +
                      ".gpu.u32 [%out+8], 1;",
                  await("ld.acquire.gpu.u32 %r0, [%out+8]") + Read});
  };
  check(Body("st.release"), ThreeBlocks, Silent);
  check(Body("st.relaxed"), ThreeBlocks, Unacquired);
}

TEST(Races, ReuseMustWaitForEveryReader) {
  auto Body = [](const std::string &Order) {
    return parts({Read + "red." + Order + ".gpu.add.u32 [%out], 1;",
                  Read + "red.release.gpu.add.u32 [%out], 1;",
                  await("ld.acquire.gpu.u32 %r0, [%out]", 2) + Write});
  };
  check(Body("release"), ThreeBlocks, Silent);
  check(Body("relaxed"), ThreeBlocks, "load of 4 bytes by block 0");
}

TEST(Races, AnObservedWriteIsOver) {
  check(parts({"st.relaxed.gpu.u32 [%out], 1;",
               await("ld.relaxed.gpu.u32 %r0, [%out]") + "st.u32 [%out], 0;"}),
        TwoBlocks, Silent);
}

TEST(Races, OnlyMorallyStrongAccessesMayBeConcurrent) {
  const std::string Add = "red.add.u32 [%out+64], 1;";
  check(Add, {4, 64}, Silent);
  check(Read, {4, 64}, Silent);
  check(parts({Add, Read}), TwoBlocks, Unreleased);
  check(parts({Add, "red.add.u64 [%out+64], 1;"}), TwoBlocks, "sizes differ");
}

TEST(Races, BytesAreApart) {
  const std::string Own =
      "cvt.u64.u32 %d0, %id; add.u64 %d0, %d0, %out; st.u8 [%d0], 1;";
  check(Own + "ld.u8 %r0, [%d0];", {2, 64}, Silent);
  check(Own + "ld.u8 %r0, [%out+5];", {2, 64}, Unreleased);
}

TEST(Races, BarriersOrderTheirMembers) {
  auto Body = [](const std::string &Meet) {
    return "mov.u32 %r2, s; mad.lo.u32 %r2, %t, 4, %r2;"
           "st.shared.u32 [%r2], 1;" +
           Meet + "ld.shared.u32 %r0, [s+4];";
  };
  check(Body("bar.sync 0;"), {2, 64}, Silent);
  check(Body("bar.warp.sync -1;"), {2, 32}, Silent);
  check(Body("bar.warp.sync -1;"), {2, 64}, "data race");
  check(Body("vote.sync.all.pred %p0, %p0, -1;"), {2, 32}, Unreleased);
  check(parts({Write}) + "bar.sync 0;" + Read, TwoBlocks, "data race");
}

TEST(Races, ALockOrdersThousandsOfThreads) {
  Gpu G(0, /*ChecksRaces=*/true);
  // A ticket lock, at which each thread waits on a word of its own.
  EXPECT_TRUE(succeeds(G.run(R"(setp.eq.u32 %p0, %id, 0; @%p0 bra go;
    wait: ld.acquire.gpu.u32 %r0, [%mine]; setp.ne.u32 %p0, %r0, 0;
    @%p0 bra go; nanosleep.u32 16; bra wait;
    go: ld.u64 %d0, [%out]; add.u64 %d0, %d0, 1; st.u64 [%out], %d0;
    st.release.gpu.u32 [%mine+8], 1;)",
                             {16, 256})));
  EXPECT_EQ(G.output(1)[0], 4096U);
}

TEST(Races, PublishingToTheHostNeedsASystemRelease) {
  auto Body = [](const std::string &Store) {
    return "st.u32 [%arg+8], 7;" + Store + ".u32 [%arg], 1;";
  };
  check(Body("st.release.sys"), {}, Silent);
  check(Body("fence.acq_rel.sys; st.relaxed.sys"), {}, Silent);
  check(Body("st.release.gpu"), {}, "needs system scope");
  check(Body("st.relaxed.sys"), {}, "needs a release at system scope");
  check(Body("membar.gl; st.volatile"), {}, "needs a release at system scope");
}

TEST(Races, ConsumingFromTheHostNeedsASystemAcquire) {
  auto Body = [](const std::string &Load, const std::string &After = "") {
    return Load + ".u32 %r0, [%arg];" + After + "ld.u32 %r1, [%arg+8];";
  };
  check(Body("ld.acquire.sys"), {}, Silent);
  check(Body("ld.relaxed.sys", "fence.acq_rel.sys;"), {}, Silent);
  check(Body("ld.acquire.gpu"), {}, "needs system scope");
  check(Body("ld.relaxed.sys"), {}, "needs an acquire at system scope");
  check(Body("ld.volatile", "membar.gl;"), {}, "needs an acquire");
}

} // namespace
} // namespace mpi2gpu::sim::test
