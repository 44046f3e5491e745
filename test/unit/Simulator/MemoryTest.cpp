// State spaces, initialisers, and every check on an access.

#include "Gpu.h"

namespace mpi2gpu::sim::test {
namespace {

constexpr uint64_t Poison = 0xA5A5'A5A5'A5A5'A5A5;

/// A single lane and a whole warp take different paths through the simulator.
/// In the warp, only thread 5 is given the bad address.
void expectFault(const std::string &Setup, const std::string &Access,
                 Result Code, const char *Phrase,
                 const std::string &Declarations = "") {
  SCOPED_TRACE(Access);
  EXPECT_TRUE(fails(Gpu().run(Setup + Access, {}, Declarations), Code,
                    {"block 0, thread 0", Phrase}));
  EXPECT_TRUE(fails(
      Gpu().run(Setup +
                    "setp.ne.u32 %p0, %t, 5; selp.b64 %d0, %out, %d0, %p0;" +
                    Access,
                {1, 32}, Declarations),
      Code, {"block 0, thread 5", Phrase}));
}

constexpr const char *Accesses[] = {
    "ld.b32 %r0, [%d0];",          "st.b32 [%d0], 1;",
    "ld.volatile.b32 %r0, [%d0];", "st.release.gpu.b32 [%d0], 1;",
    "atom.add.u32 %r0, [%d0], 1;", "red.add.u32 [%d0], 1;",
};

constexpr const char *LocalPointer =
    ".local .align 16 .b8 d[32]; cvta.local.u64 %d0, d;";

TEST(Access, MustBeAligned) {
  for (const char *Each : Accesses)
    expectFault("add.u64 %d0, %out, 2;", Each, Result::MisalignedAddress,
                "not aligned to 4 bytes");
  for (const char *Base : {"mov.b64 %d0, %out;", LocalPointer})
    expectFault(Base + std::string("add.u64 %d0, %d0, 8;"),
                "ld.v4.b32 {%r0, %r1, %r2, %r3}, [%d0];",
                Result::MisalignedAddress, "not aligned to 16 bytes");
}

TEST(Access, MustBeInAnAllocation) {
  for (const char *Each : Accesses) {
    expectFault("mov.b64 %d0, 8;", Each, Result::IllegalAddress, "null");
    expectFault("add.u64 %d0, %out, 131076;", Each, Result::IllegalAddress,
                "4 bytes past the end of an allocation of 131072");
    expectFault("sub.u64 %d0, %out, 4;", Each, Result::IllegalAddress,
                "neither in device memory");
  }
}

TEST(Access, ToFreedOrUnpinnedMemoryFaults) {
  uint64_t OnHost = 0;
  for (bool IsFreed : {false, true}) {
    Gpu G;
    DevicePointer Freed = 0, Later = 0;
    ASSERT_EQ(cuMemAlloc_v2(&Freed, 64), Result::Success);
    ASSERT_EQ(cuMemFree_v2(Freed), Result::Success);
    ASSERT_EQ(cuMemAlloc_v2(&Later, 64), Result::Success);
    G.Argument = IsFreed ? Freed : reinterpret_cast<uintptr_t>(&OnHost);
    EXPECT_TRUE(fails(G.run("st.b64 [%arg], 1;"), Result::IllegalAddress,
                      {"store of 8 bytes", "nor in pinned host memory"}));
  }
  EXPECT_EQ(OnHost, 0);
}

TEST(Access, ThroughAnUnwrittenPointerIsRecognised) {
  EXPECT_TRUE(
      fails(Gpu().run(LocalPointer +
                      std::string("ld.b64 %d0, [%d0]; ld.b32 %r0, [%d0];")),
            Result::MisalignedAddress, {"nobody has written"}));
}

TEST(Access, ToAnotherThreadsStackFaults) {
  for (const char *Use : {"ld.b32 %r0, [%d1];",
                          "cvta.to.local.u64 %d1, %d1; st.local.b32 [%d1], 0;"})
    for (unsigned Seed : Seeds)
      EXPECT_TRUE(
          fails(Gpu(Seed).run(LocalPointer + std::string(R"(
        setp.eq.u32 %p0, %id, 3; @%p0 st.release.gpu.b64 [%out], %d0;
        setp.ne.u32 %p0, %id, 9; @%p0 exit;
      wait:
        ld.acquire.gpu.b64 %d1, [%out]; setp.eq.u64 %p0, %d1, 0;
        @%p0 bra wait;)") + Use,
                              {2, 8}),
                Result::IllegalAddress,
                {"block 1, thread 1", "local memory of block 0, thread 3"}));
}

TEST(Access, ToAFrameThatHasReturnedFaults) {
  expectFault("{ .param .b64 r; call (r), dangle; ld.param.b64 %d0, [r]; }",
              "ld.b32 %r0, [%d0];", Result::IllegalAddress,
              "below the stack pointer", R"(
    .func (.param .b64 r) dangle() {
      .local .align 4 .b8 d[4]; .reg .b64 %d;
      cvta.local.u64 %d, d; st.param.b64 [r], %d; ret; })");
}

TEST(Access, ToLocalMemoryCannotBeAtomic) {
  for (const char *Each :
       {"atom.add.u32 %r0, [%d0], 1;", "ld.relaxed.gpu.b32 %r0, [%d0];",
        "st.release.sys.b32 [%d0], 1;"})
    expectFault(LocalPointer, Each, Result::InvalidAddressSpace,
                "not defined for local memory");
  EXPECT_TRUE(succeeds(
      Gpu().run(LocalPointer + std::string("ld.volatile.b32 %r0, [%d0];"))));
}

TEST(Access, MustNameTheRightStateSpace) {
  expectFault(LocalPointer, "ld.global.b32 %r0, [%d0];",
              Result::InvalidAddressSpace, "in local memory");
  EXPECT_TRUE(fails(Gpu().run("st.local.b32 [%out], 1;"),
                    Result::InvalidAddressSpace, {"in global memory"}));
  EXPECT_TRUE(fails(Gpu().run("ld.const.b32 %r0, [%out];"),
                    Result::IllegalAddress, {"load of 4 bytes"}));
}

TEST(Access, CannotWriteConstantMemory) {
  expectFault("cvta.const.u64 %d0, c;", "st.b32 [%d0], 1;",
              Result::InvalidAddressSpace, "read-only", ".const .u32 c;");
}

TEST(Access, ToPinnedMemoryCannotBeReadModifyWrite) {
  Gpu G;
  uint32_t *Pinned = G.pinWords(2);
  ASSERT_TRUE(succeeds(G.run("st.b32 [%arg+4], 9;")));
  EXPECT_EQ(Pinned[1], 9);
  EXPECT_TRUE(fails(G.run("atom.sys.add.u32 %r0, [%arg], 1;"),
                    Result::InvalidAddressSpace, {"pinned host memory"}));
}

TEST(Access, CannotChangeWhatANonCoherentLoadHasRead) {
  Gpu G;
  std::string Load = "ld.global.nc.b16 %h0, [%out+2];";
  EXPECT_TRUE(succeeds(G.run(Load + "st.b16 [%out], 1; st.b32 [%out+4], 1;")));
  EXPECT_TRUE(succeeds(G.run("st.b64 [%out], 1;")));
  EXPECT_TRUE(fails(G.run(Load + "st.b64 [%out], 1;"), Result::IllegalAddress,
                    {"ld.global.nc"}));
}

TEST(Access, ToSharedMemoryStaysInTheBlocksOwn) {
  std::string Shared = ".shared .align 4 .b8 s[8];"
                       ".extern .shared .align 4 .b8 dynamic[];";
  EXPECT_TRUE(fails(Gpu().run("st.shared.b32 [s+8], 1;", {1, 1, 16}, Shared),
                    Result::IllegalAddress, {"beyond the block's shared"}));
  EXPECT_TRUE(
      fails(Gpu().run("st.shared.b32 [dynamic+16], 1;", {1, 1, 16}, Shared),
            Result::IllegalAddress, {"beyond the block's shared"}));
  EXPECT_TRUE(fails(Gpu().run(R"(
    cvta.shared.u64 %d0, s; atom.cas.b64 %d1, [%out], 0, %d0;
    setp.ne.u64 %p0, %d1, 0; @%p0 ld.b32 %r0, [%d1];)",
                              {2, 1}, Shared),
                    Result::IllegalAddress, {"another block's shared"}));
}

TEST(Access, ByTheHostToDeviceMemoryCrashes) {
  Gpu G;
  EXPECT_DEATH(*reinterpret_cast<volatile char *>(G.Output) = 1, "");
}

TEST(Memory, OnlyModuleGlobalsStartAsZero) {
  Gpu G;
  DevicePointer Arena = 0;
  ASSERT_EQ(cuMemAlloc_v2(&Arena, size_t{7} << 30), Result::Success);
  ASSERT_EQ(cuMemsetD8_v2(Arena + 1, 0x11, 2), Result::Success);
  G.Argument = Arena;
  ASSERT_TRUE(succeeds(G.run(R"(
    ld.b64 %d0, [%arg]; add.u64 %d1, %arg, 0x180000000; ld.b64 %d1, [%d1];
    ld.shared.b64 %d2, [s]; ld.global.b64 %d3, [g];
    st.v2.b64 [%out], {%d0, %d1}; st.v2.b64 [%out+16], {%d2, %d3};)",
                             {}, ".shared .u64 s; .global .u64 g;")));
  EXPECT_EQ(G.output(4), (Words{0xA5A5'A5A5'A511'11A5, Poison, Poison, 0}));
}

TEST(Memory, LoadsExtendAndVectorsMayOverwriteTheirAddress) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    st.v4.b8 [%out], {0x80, 0x81, 0x82, 0x83};
    ld.s8 %d1, [%out]; ld.u16 %d2, [%out+2]; ld.volatile.s32 %d3, [%out];
    st.v2.b64 [%out+16], {%d1, %d2}; st.b64 [%out+8], %d3;
    mov.b64 %d0, %out; ld.v2.b64 {%d0, %d1}, [%d0+16];
    st.v2.b64 [%out+32], {%d1, %d0};)")));
  uint64_t Byte = -128;
  EXPECT_EQ(G.output(6), (Words{0x8382'8180, 0xFFFF'FFFF'8382'8180, Byte,
                                0x8382, 0x8382, Byte}));
}

TEST(Memory, InitialisersHoldNumbersAndAddresses) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    ld.global.b64 %d0, [pointers]; ld.b32 %d0, [%d0];
    ld.global.b64 %d1, [pointers+8]; ld.b64 %d1, [%d1];
    ld.global.b64 %d2, [packed]; ld.b32 %d2, [%d2]; ld.const.b32 %d3, [half];
    st.v2.b64 [%out], {%d0, %d1}; st.v2.b64 [%out+16], {%d2, %d3};)",
                             {}, R"(
    .weak .global .align 4 .b8 table[16] = {1, 0, 0, 0, 2, 0, 0, 0, 3};
    .const .align 4 .f32 half = 5e-1;
    .visible .const .align 8 .f64 one = 0d3FF0000000000000;
    .global .align 8 .u64 pointers[2] = {generic(table)+4, generic(one)};
    .global .align 8 .u8 packed[8] = {0xFF(generic(table)+8),
      0xFF00(generic(table)+8), 0xFF0000(generic(table)+8),
      0xFF000000(generic(table)+8), 0xFF00000000(generic(table)+8),
      0xFF0000000000(generic(table)+8)};)")));
  EXPECT_EQ(G.output(4), (Words{2, 0x3FF0'0000'0000'0000, 3, 0x3F00'0000}));
}

TEST(Memory, APointerKnowsItsStateSpace) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(LocalPointer + std::string(R"(
    cvta.shared.u64 %d1, s; cvta.const.u64 %d2, c;
    setp.eq.u32 %p0, %t, 1; selp.b64 %d0, %d1, %d0, %p0;
    setp.eq.u32 %p0, %t, 2; selp.b64 %d0, %d2, %d0, %p0;
    setp.eq.u32 %p0, %t, 3; selp.b64 %d0, %out, %d0, %p0;
    isspacep.local %p0, %d0; @%p0 st.b8 [%mine], 1;
    isspacep.shared %p0, %d0; @%p0 st.b8 [%mine+1], 1;
    isspacep.const %p0, %d0; @%p0 st.b8 [%mine+2], 1;
    isspacep.global %p0, %d0; @%p0 st.b8 [%mine+3], 1;)"),
                             {1, 4}, ".shared .u32 s; .const .u32 c;")));
  EXPECT_EQ(G.output(4), (Words{1, 1 << 8, 1 << 16, 1 << 24}));
}

} // namespace
} // namespace mpi2gpu::sim::test
