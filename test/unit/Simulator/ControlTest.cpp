// Branches, calls and the hardware stack.

#include "Gpu.h"

namespace mpi2gpu::sim::test {
namespace {

/// Keeps its argument in a local variable across the calls.
constexpr const char *Fibonacci = R"(
.func (.param .b32 result) fibonacci(.param .b32 n) {
  .local .align 4 .b8 depot[16];
  .reg .pred %p; .reg .b32 %r<5>; .reg .b64 %SP;
  ld.param.b32 %r0, [n];
  setp.lt.u32 %p, %r0, 2;
  @%p bra done;
  st.local.b32 [depot+4], %r0;
  add.s32 %r1, %r0, -1;
  { .param .b32 a; .param .b32 r; st.param.b32 [a], %r1;
    call.uni (r), fibonacci, (a); ld.param.b32 %r2, [r]; }
  mov.b64 %SP, depot; cvta.local.u64 %SP, %SP;
  ld.b32 %r1, [%SP+4];
  sub.s32 %r1, %r1, 2;
  { .param .b32 a; .param .b32 r; st.param.b32 [a], %r1;
    call.uni (r), fibonacci, (a); ld.param.b32 %r3, [r]; }
  add.s32 %r0, %r2, %r3;
done:
  st.param.b32 [result], %r0;
  ret;
})";

std::string callFibonacci(const std::string &Of) {
  return "{ .param .b32 a; .param .b32 r; st.param.b32 [a], " + Of +
         "; call.uni (r), fibonacci, (a); ld.param.b32 %r1, [r]; }"
         "st.b32 [%mine], %r1;";
}

TEST(Control, LanesRecurseToDifferentDepths) {
  for (unsigned Seed : Seeds) {
    Gpu G(Seed);
    ASSERT_TRUE(succeeds(G.run("rem.u32 %r0, %id, 13;" + callFibonacci("%r0"),
                               {2, 40}, Fibonacci)));
    Words Series = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144};
    Words Actual = G.output(80);
    for (size_t Id = 0; Id != Actual.size(); ++Id)
      EXPECT_EQ(Actual[Id], Series[Id % 13]) << Id;
  }
}

TEST(Control, LanesThatMeetInAFunctionReturnToTheirOwnCallers) {
  for (unsigned Seed : Seeds) {
    Gpu G(Seed);
    ASSERT_TRUE(
        succeeds(G.run(R"(
      setp.eq.u32 %p0, %t, 0;
      @%p0 bra other;
      call meet; st.b64 [%mine], 1; ret;
    other:
      call meet; st.b64 [%mine], 2;)",
                       {1, 3}, ".func meet() { bar.warp.sync 7; ret; }")));
    EXPECT_EQ(G.output(3), (Words{2, 1, 1}));
  }
}

TEST(Control, AggregatesArePassedAndReturnedByValue) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    { .param .align 8 .b8 a[24]; .param .b32 i; .param .align 4 .b8 r[12];
      st.param.v2.b32 [a], {10, 11}; st.param.b8 [a+9], 1; st.param.b8 [a+8], 2;
      st.param.b16 [a+10], 0; st.param.b32 [a+12], 13; st.param.b64 [a+16], -5;
      st.param.b32 [i], %t;
      call (r), pick, (a, i);
      ld.param.b32 %r0, [r+4]; ld.param.s8 %r1, [r+9]; }
    st.v2.b32 [%mine], {%r0, %r1};)",
                             {1, 4}, R"(
    .func (.param .align 4 .b8 out[12]) pick(.param .align 8 .b8 s[24],
                                             .param .b32 index) {
      .reg .b32 %r<2>; .reg .b64 %d;
      mov.b64 %d, s; ld.param.b32 %r0, [index];
      mad.wide.u32 %d, %r0, 4, %d; ld.local.b32 %r0, [%d];
      ld.param.b32 %r1, [s+16];
      st.param.b32 [out+4], %r0; st.param.b8 [out+9], %r1;
    })")));
  uint64_t High = uint64_t{0xFFFF'FFFB} << 32;
  EXPECT_EQ(G.output(4), (Words{High | 10, High | 11, High | 258, High | 13}));
}

TEST(Control, ALoadMayReachIntoTheParametersPadding) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    { .param .align 16 .b8 a[12]; st.param.b32 [a+8], 3;
      ld.param.v4.b32 {%r0, %r1, %r2, %r3}, [a]; }
    st.v2.b32 [%out], {%r2, %r3};)")));
  EXPECT_EQ(G.output(1), Words{0xA5A5'A5A5'0000'0003});
}

constexpr const char *Callbacks = R"(
.func (.param .b32 r) seven(.param .b32 a) { st.param.b32 [r], 7; ret; }
.func (.param .b32 r) same(.param .b32 a);
.func (.param .b32 r) echo(.param .b32 a) {
  .reg .b32 %r; ld.param.b32 %r, [a]; st.param.b32 [r], %r; ret; }
.alias same, echo;
.func (.param .b32 r) wide(.param .b64 a) { ret; }
.global .align 8 .u64 table[4] = {seven, same, wide, 0};)";

std::string callThroughTable(const std::string &Index) {
  return "mov.u64 %d0, table; mad.wide.u32 %d0, " + Index + R"(, 8, %d0;
    ld.global.b64 %d0, [%d0];
    { .param .b32 a; .param .b32 r; st.param.b32 [a], %t;
      type: .callprototype (.param .b32 _) _ (.param .b32 _);
      call (r), %d0, (a), type; ld.param.b32 %r1, [r]; }
    st.b32 [%mine], %r1;)";
}

TEST(Control, LanesCallDifferentFunctionsThroughPointers) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run("and.b32 %r0, %t, 1;" + callThroughTable("%r0"),
                             {1, 4}, Callbacks)));
  EXPECT_EQ(G.output(4), (Words{7, 1, 7, 3}));
}

TEST(Control, IndirectCallOfAnotherTypeFaults) {
  EXPECT_TRUE(fails(Gpu().run(callThroughTable("2"), {}, Callbacks),
                    Result::IllegalInstruction,
                    {"'wide'", "(b32) -> (b32)", "(b64) -> (b32)"}));
}

TEST(Control, CallOfANullPointerFaults) {
  EXPECT_TRUE(fails(Gpu().run(callThroughTable("3"), {}, Callbacks),
                    Result::InvalidPc, {"call of 0x0"}));
}

constexpr const char *Switch = R"(
  list: .branchtargets a, b, a;
  brx.idx %t, list;
a: st.b64 [%mine], 5; ret;
b: st.b64 [%mine], 6;)";

TEST(Control, BranchByTable) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(Switch, {1, 3})));
  EXPECT_EQ(G.output(3), (Words{5, 6, 5}));
  EXPECT_TRUE(fails(G.run(Switch, {1, 4}), Result::InvalidPc,
                    {"thread 3", "target 3 of 3"}));
}

TEST(Control, LabelsAndRegistersBelongToTheirBlocks) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    mov.b64 %d0, 0;
    { .reg .b32 n; mov.b32 n, 3;
      again: add.s64 %d0, %d0, 1; sub.s32 n, n, 1; setp.ne.s32 %p0, n, 0;
      @%p0 bra again; }
    { .reg.b64 %d0; mov.b64 %d0, 99; bra again; trap; again: bra outer; trap; }
    outer: @!%p0 st.b64 [%mine], %d0; @%p0 trap;)")));
  EXPECT_EQ(G.output(1), Words{3});
}

TEST(Control, AValueSurvivesALoopThatMentionsItOnlyAtItsStart) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    mov.b64 %d0, 0; mov.b64 %d1, 5; mov.b32 %r0, 0;
  again:
    add.s64 %d0, %d0, %d1;
    mov.b64 %d2, 1000; mov.b64 %d3, 1000; mov.b64 %d4, 1000;
    add.s64 %d5, %d2, %d3; add.s64 %d5, %d5, %d4; st.b64 [%out+8], %d5;
    add.s32 %r0, %r0, 1; setp.lt.s32 %p0, %r0, 4; @%p0 bra again;
    st.b64 [%out], %d0;)")));
  EXPECT_EQ(G.output(2), (Words{20, 3000}));
}

TEST(Control, DivergentUniformBranchFaults) {
  EXPECT_TRUE(fails(
      Gpu().run("setp.eq.u32 %p0, %t, 1; @%p0 bra.uni out; out:", {1, 2}),
      Result::IllegalInstruction, {"lanes 0x2 of the warp take a bra.uni"}));
}

TEST(Control, TrapIsExplainedWithSourceLinesAndABacktrace) {
  EXPECT_TRUE(fails(Gpu().run(R"(setp.ne.u32 %p0, %id, 101; @%p0 exit;
    .loc 1 30 2
    call _Z5checkv;)",
                              {3, 64}, R"(.func _Z5checkv() .noreturn {
    .loc 2 7 1, function_name $L__name, inlined_at 1 2 3
    trap; exit; }
    .file 1 "main.c"
    .file 2 "/src" "check.c", 123, 456
    .section .debug_str { $L__name: .b8 65, 0 })"),
                    Result::LaunchFailed,
                    {"block 1, thread 37: trap\n"
                     "    in check() (/src/check.c:7, PTX line 3)\n"
                     "    called from kernel (main.c:30, PTX line 8)"}));
}

TEST(Stack, OverflowsExactlyAtTheLimit) {
  // The kernel takes 32 bytes, and each of the ten calls 48.
  for (size_t Limit : {512, 496}) {
    Gpu G;
    ASSERT_EQ(cuCtxSetLimit(Limit::StackSize, Limit), Result::Success);
    Outcome Ended = G.run(callFibonacci("10"), {}, Fibonacci);
    EXPECT_TRUE(Limit == 512 ? succeeds(Ended)
                             : fails(Ended, Result::HardwareStackError,
                                     {"496 bytes", "called from fibonacci"}));
  }
}

TEST(Stack, TheLaunchRaisesTheLimitToTheStaticNeed) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    mov.u64 %d0, big; type: .callprototype ()_ (); call %d0, (), type;)",
                             {}, R"(
    .func big() { .local .align 8 .b8 d[5000]; st.local.b64 [d], 1; ret; }
    .func unused() { .local .align 8 .b8 d[9000]; ret; })")));
  int Needed = 0;
  size_t Raised = 0;
  cuFuncGetAttribute(&Needed, FunctionAttribute::LocalBytes, G.Kernel);
  cuCtxGetLimit(&Raised, Limit::StackSize);
  EXPECT_EQ(Needed, 32 + 32 + 5008);
  EXPECT_EQ(Raised, 32 + 32 + 5008);
}

TEST(Stack, AFrameBeyondTheCeilingIsRefused) {
  EXPECT_TRUE(fails(Gpu().run(".local .align 8 .b8 d[600000];"),
                    Result::InvalidValue, {"524288"}));
}

TEST(Stack, GrowsDownwardsAndIsPoisoned) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.run(R"(
    .local .align 8 .b8 d[8];
    cvta.local.u64 %d0, d; st.b64 [%out], %d0;
    stacksave.u64 %d1; alloca.u64 %d2, 24, 64; st.b64 [%out+8], %d2;
    st.local.b64 [%d2], 1; stackrestore.u64 %d1; alloca.u64 %d2, 24, 64;
    ld.local.b64 %d3, [%d2]; ld.local.b64 %d4, [d];
    st.v2.b64 [%out+16], {%d3, %d4};)")));
  Words Actual = G.output(4);
  EXPECT_LE(Actual[1] + 24, Actual[0]);
  EXPECT_EQ(Actual[1] % 64, 0);
  EXPECT_EQ(Actual[2], 0xA5A5'A5A5'A5A5'A5A5);
  EXPECT_EQ(Actual[3], 0xA5A5'A5A5'A5A5'A5A5);
}

TEST(Stack, AllocaIsChecked) {
  EXPECT_TRUE(fails(Gpu().run("alloca.u64 %d0, 1000;"),
                    Result::HardwareStackError, {"overflow"}));
  EXPECT_TRUE(fails(Gpu().run("stackrestore.u64 %out;"),
                    Result::HardwareStackError, {"stackrestore"}));
}

} // namespace
} // namespace mpi2gpu::sim::test
