// What may cross the link between two GPUs, and in what order.

#include "Gpu.h"

#include <thread>

namespace mpi2gpu::sim::test {
namespace {

enum class Link { None, Plain, WithAtomics, Pinned };

/// Runs a kernel on each of two GPUs, with races checked. `%arg` is the first
/// one's `%out`, or pinned memory. Gives the first failure.
Outcome runOnTwo(Link Between, const std::string &First,
                 const std::string &Second) {
  setenv("MPI2GPU_SIM_GPUS", "2", /*replace=*/1);
  setenv("MPI2GPU_SIM_PEER_ATOMICS", Between == Link::WithAtomics ? "1" : "0",
         /*replace=*/1);
  Gpu Both[] = {Gpu(/*Seed=*/0, /*ChecksRaces=*/true, /*Ordinal=*/0),
                Gpu(/*Seed=*/0, /*ChecksRaces=*/true, /*Ordinal=*/1)};
  unsetenv("MPI2GPU_SIM_GPUS");
  unsetenv("MPI2GPU_SIM_PEER_ATOMICS");

  Both[1].Argument = Both[0].Output;
  if (Between == Link::Pinned)
    Both[1].pinWords(4);
  else if (Between != Link::None)
    EXPECT_EQ(cuCtxEnablePeerAccess(Both[0].Primary, 0), Result::Success);
  Both[0].Argument = Both[1].Argument;
  for (Gpu &Each : Both) {
    cuCtxSetCurrent(Each.Primary);
    EXPECT_TRUE(succeeds(Each.load(&Each == Both ? First : Second)));
  }
  for (Gpu &Each : Both)
    EXPECT_TRUE(succeeds(Each.launch()));

  for (;; std::this_thread::sleep_for(std::chrono::microseconds(50))) {
    Result Codes[] = {cuStreamQuery(Both[0].Queue),
                      cuStreamQuery(Both[1].Queue)};
    for (Result Code : Codes)
      if (Code != Result::Success && Code != Result::NotReady)
        return outcomeOf(Code);
    if (Codes[0] == Result::Success && Codes[1] == Result::Success)
      return outcomeOf(Result::Success);
  }
}

std::string waitFor(const std::string &Load) {
  return "again: nanosleep.u32 1;" + Load +
         ".u32 %r0, [%arg]; setp.eq.u32 %p0, %r0, 0; @%p0 bra again;";
}

/// The second GPU publishes a word, and the first one reads it.
Outcome pass(Link Between, const std::string &Store, const std::string &Load,
             const std::string &AfterLoad = "") {
  return runOnTwo(Between, waitFor(Load) + AfterLoad + "ld.u32 %r1, [%arg+8];",
                  "st.u32 [%arg+8], 7;" + Store + ".u32 [%arg], 1;");
}

TEST(Peers, AnotherGpusMemoryNeedsPeerAccess) {
  EXPECT_TRUE(succeeds(runOnTwo(Link::Plain, "", "st.u32 [%arg], 1;")));
  EXPECT_TRUE(fails(runOnTwo(Link::None, "", "st.u32 [%arg], 1;"),
                    Result::IllegalAddress,
                    {"GPU 1, block 0, thread 0: ", "no peer access"}));
}

TEST(Peers, ReadModifyWriteNeedsNativeAtomics) {
  const char *Add = "atom.sys.add.u32 %r0, [%arg], 1;";
  EXPECT_TRUE(succeeds(runOnTwo(Link::WithAtomics, Add, Add)));
  EXPECT_TRUE(fails(runOnTwo(Link::Plain, Add, Add),
                    Result::InvalidAddressSpace, {"no read-modify-write"}));
  EXPECT_TRUE(fails(
      runOnTwo(Link::WithAtomics, "atom.gpu.add.u32 %r0, [%arg], 1;", Add),
      Result::LaunchFailed, {"device scope does not include both"}));
}

TEST(Peers, PublishingNeedsSystemScopeOnBothSides) {
  for (Link Between : {Link::Plain, Link::Pinned}) {
    auto Races = [](const Outcome &Actual) {
      return fails(Actual, Result::LaunchFailed, {"race"});
    };
    EXPECT_TRUE(succeeds(pass(Between, "st.release.sys", "ld.acquire.sys")));
    EXPECT_TRUE(succeeds(pass(Between, "membar.sys; st.relaxed.sys",
                              "ld.relaxed.sys", "membar.sys;")));
    EXPECT_TRUE(Races(pass(Between, "st.relaxed.sys", "ld.acquire.sys")));
    EXPECT_TRUE(Races(pass(Between, "st.release.gpu", "ld.acquire.sys")));
    EXPECT_TRUE(Races(pass(Between, "st.release.sys", "ld.acquire.gpu")));
    EXPECT_TRUE(
        Races(pass(Between, "membar.gl; st.relaxed.sys", "ld.acquire.sys")));
    EXPECT_TRUE(
        Races(pass(Between, "st.release.sys", "ld.relaxed.sys", "membar.gl;")));
  }
}

TEST(Peers, DeadlockSpansTheGpus) {
  for (Link Between : {Link::Plain, Link::Pinned})
    EXPECT_TRUE(fails(
        runOnTwo(Between, waitFor("ld.acquire.sys"), waitFor("ld.acquire.sys")),
        Result::LaunchTimeout, {"deadlock", "GPU 0, block", "GPU 1, block"}));
}

} // namespace
} // namespace mpi2gpu::sim::test
