// Results that the PTX manual defines and C cannot reach. What C can reach is
// compared with the CPU by test/Simulator/arithmetic.c.

#include "Gpu.h"

namespace mpi2gpu::sim::test {
namespace {

struct Case {
  /// Leaves its result in `%r0`, or in `%d0` if it mentions that.
  std::string Code;
  uint64_t Expected;
};

/// Runs each case on one lane, on part of a warp and on a whole one.
void expectResults(std::initializer_list<Case> Cases) {
  Gpu G;
  for (const auto &[Code, Expected] : Cases) {
    bool IsWide = Code.find("%d0") != std::string::npos;
    std::string Body = Code + (IsWide ? ";" : "; cvt.u64.u32 %d0, %r0;") +
                       "st.b64 [%mine], %d0;";
    for (unsigned Threads : {1, 3, 32}) {
      ASSERT_TRUE(succeeds(G.run(Body, {1, Threads}))) << Code;
      EXPECT_EQ(G.output(Threads), std::vector(Threads, Expected)) << Code;
      cuModuleUnload(G.Loaded);
    }
  }
}

Case holds(const std::string &Code, bool Expected) {
  return {Code + "; selp.b32 %r0, 1, 0, %p0", Expected};
}

Case half(const std::string &Code, uint16_t Expected) {
  return {Code + "; cvt.u32.u16 %r0, %h0", Expected};
}

TEST(Instruction, IntegerEdges) {
  expectResults({
      {"div.s32 %r0, 5, 0", 0xFFFF'FFFF},
      {"div.s32 %r0, 0x80000000, -1", 0x8000'0000},
      {"rem.s64 %d0, 0x8000000000000000, -1", 0},
      {"abs.s32 %r0, 0x80000000", 0x8000'0000},
      {"sad.s32 %r0, -3, 4, 10", 17},
      {"sad.u32 %r0, -3, 4, 0", 0xFFFF'FFF9},
      {"mul24.lo.s32 %r0, 0x1FFFFFF, 3", 0xFFFF'FFFD},
      {"mad24.hi.u32 %r0, 0x1FFFFFF, 0x100, 1", 0x1'0000},
      {"mul.wide.s16 %r0, -2, 0x7FFF", 0xFFFF'0002},
      {"mad.hi.s32 %r0, -1, 1, 3", 2},
      {"shl.b32 %r0, 1, 32", 0},
      {"shl.b64 %d0, 1, 64", 0},
      {"shr.u64 %d0, -1, 64", 0},
      {"shr.s32 %r0, -8, 1000", 0xFFFF'FFFF},
      {"add.u32 %r1, -1, 1; shr.u32 %r0, %r1, 1", 0},
      {"mov.b32 %r0, 010", 8},
  });
}

TEST(Instruction, CarryChains) {
  expectResults({
      {"add.cc.u32 %r1, -1, 1; addc.cc.u32 %r1, -1, 0; addc.u32 %r0, 5, 0", 6},
      {"add.cc.u32 %r1, -1, 1; addc.cc.u32 %r1, 1, 0; addc.u32 %r0, 5, 0", 5},
      {"sub.cc.u64 %d1, 0, 1; subc.cc.u64 %d1, 0, 0; subc.u64 %d0, 5, 0", 4},
      {"mad.lo.cc.u32 %r1, -1, -1, -1; madc.hi.u32 %r0, -1, -1, 0",
       0xFFFF'FFFF},
  });
}

TEST(Instruction, BitFields) {
  expectResults({
      {"bfe.u32 %r0, 0xF0000000, 28, 8", 0xF},
      {"bfe.s32 %r0, 0x80000000, 28, 8", 0xFFFF'FFF8},
      {"bfe.s32 %r0, 0x180, 4, 4", 0xFFFF'FFF8},
      {"bfe.s64 %d0, -1, 3, 0", 0},
      {"bfi.b32 %r0, 0xABC, 0x11111111, 8, 8", 0x1111'BC11},
      {"bfi.b32 %r0, -1, 0, 28, 8", 0xF000'0000},
      {"bfind.u32 %r0, 0", 0xFFFF'FFFF},
      {"bfind.s32 %r0, -5", 2},
      {"bfind.shiftamt.u64 %r0, 0x100", 55},
      {"prmt.b32 %r0, 0x44332211, 0x88776655, 0xF740", 0xFF88'5511},
      {"shf.l.clamp.b32 %r0, 1, 2, 40", 1},
      {"shf.r.wrap.b32 %r0, 0x100, 2, 40", 0x0200'0001},
      {"mov.b64 %d0, {1, 2, 3, -4}", 0xFFFC'0003'0002'0001},
      {"mov.b64 {_, %r0}, 0x1234567800000000", 0x1234'5678},
  });
}

TEST(Instruction, RoundingModes) {
  expectResults({
      {"add.rn.f32 %r0, 1.0, 1e-10", 0x3F80'0000},
      {"add.rp.f32 %r0, 1.0, 1e-10", 0x3F80'0001},
      {"sub.rz.f32 %r0, 1.0, 1e-10", 0x3F7F'FFFF},
      {"sub.rm.f64 %d0, 1.0, 1.0", 0x8000'0000'0000'0000},
      {"mul.rz.f32 %r0, 3e38, 2.0", 0x7F7F'FFFF},
      {"div.rm.f32 %r0, 1.0, 3.0", 0x3EAA'AAAA},
      {"rcp.rp.f64 %d0, 3.0", 0x3FD5'5555'5555'5556},
      {"sqrt.rz.f64 %d0, 2.0", 0x3FF6'A09E'667F'3BCC},
      {"fma.rm.f64 %d0, 1e-30, -1e-30, 1.0", 0x3FEF'FFFF'FFFF'FFFF},
      {"div.rp.f32 %r1, 1.0, 3.0; add.f32 %r0, 1.0, 1e-10", 0x3F80'0000},
      {"cvt.rz.f32.f64 %r0, 0.1", 0x3DCC'CCCC},
      {"cvt.rz.f32.u64 %r0, -1", 0x5F7F'FFFF},
      {"cvt.rm.f64.u64 %d0, 0", 0},
      {"cvt.rm.f32.s32 %r0, -16777217", 0xCB80'0001},
      {"cvt.rni.s32.f64 %r0, 2.5", 2},
      {"cvt.rmi.s32.f32 %r0, -0.5", 0xFFFF'FFFF},
      {"cvt.rpi.f32.f32 %r0, -0.5", 0x8000'0000},
  });
}

TEST(Instruction, FloatEdges) {
  expectResults({
      {"div.rn.f32 %r0, 0.0, 0.0", 0x7FFF'FFFF},
      {"add.f32 %r0, 0f00000001, 0f00000001", 2},
      {"add.ftz.f32 %r0, 0f00000001, 0f00800000", 0x0080'0000},
      {"mul.ftz.f32 %r0, 0f80800000, 0.5", 0x8000'0000},
      {"abs.ftz.f32 %r0, 0f80000001", 0},
      {"add.sat.f32 %r0, 1.0, 1.0", 0x3F80'0000},
      {"cvt.sat.f32.f32 %r0, 0f7FC00000", 0},
      {"min.f32 %r0, 0.0, -0.0", 0x8000'0000},
      {"max.f32 %r0, 0f7FC00000, 1.0", 0x3F80'0000},
      {"copysign.f32 %r0, -2.0, 1.0", 0xBF80'0000},
      {"rcp.approx.ftz.f64 %d0, 3.0", 0x3FD5'5555'0000'0000},
      {"rsqrt.approx.f32 %r0, 4.0", 0x3F00'0000},
      {"ex2.approx.ftz.f32 %r0, -130.0", 0},
      {"lg2.approx.f32 %r0, 4.0", 0x4000'0000},
  });
}

TEST(Instruction, ConversionsSaturate) {
  expectResults({
      {"cvt.rzi.s32.f32 %r0, 3e9", 0x7FFF'FFFF},
      {"cvt.rzi.u32.f64 %r0, -1.0", 0},
      {"cvt.rzi.u64.f64 %d0, 1e30", ~uint64_t{0}},
      {"cvt.rzi.s8.f32 %r0, -200.0", 0xFFFF'FF80},
      {"cvt.rzi.s32.f32 %r0, 0f7FC00000", 0},
      {"cvt.rzi.s32.f64 %r0, 0d7FF8000000000000", 0x8000'0000},
      {"cvt.sat.u8.s32 %r0, -3", 0},
      {"cvt.sat.s16.u32 %r0, -3", 0x7FFF},
      {"cvt.s8.s32 %r0, 0x180", 0xFFFF'FF80},
      {"cvt.u16.s8 %r0, 0x80", 0xFF80},
      {"cvt.rn.f32.s8 %r0, 0xFF", 0xBF80'0000},
  });
}

TEST(Instruction, HalfPrecision) {
  expectResults({
      half("cvt.rn.f16.f32 %h0, 65520.0", 0x7C00),
      half("cvt.rz.f16.f32 %h0, -1e9", 0xFBFF),
      half("cvt.rn.f16.f64 %h0, 8.94069671630859375e-8", 2),
      half("cvt.rn.f16.f32 %h0, -0.0", 0x8000),
      half("cvt.rp.f16.s32 %h0, 2049", 0x6801),
      half("fma.rn.f16 %h0, 0x4000, 0x4200, 0x3C00", 0x4700),
      half("mul.ftz.f16 %h0, 0x0400, 0x3800", 0),
      {"neg.ftz.f16x2 %r0, 0x00013C00", 0x8000'BC00},
      {"cvt.f32.f16 %r0, 0x8001", 0xB380'0000},
      {"add.rn.f16x2 %r0, 0x40003C00, 0x42003C00", 0x4500'4000},
      holds("setp.lt.f16x2 %p1|%p0, 0x3C004000, 0x40003C00", true),
  });
}

TEST(Instruction, Predicates) {
  expectResults({
      holds("setp.num.f64 %p0, 1.0, 2.0", true),
      holds("setp.eq.ftz.f32 %p0, 0f00000001, -0.0", true),
      holds("setp.hi.u16 %p0, -1, 1", true),
      holds("setp.gt.s16 %p0, 0xFFFF, 1", false),
      holds("mov.pred %p1, -1; setp.eq.and.s32 %p0, 1, 1, !%p1", false),
      holds("mov.pred %p1, 0; setp.eq.or.s32 %p1|%p0, 1, 2, %p1", true),
      holds("mov.pred %p1, 1; not.pred %p0, %p1", false),
      holds("testp.subnormal.f32 %p0, 0f00000001", true),
      holds("testp.finite.f64 %p0, 0d7FF0000000000000", false),
  });
}

TEST(Instruction, EachFloatComparisonHoldsForItsOutcomes) {
  // Less, equal, greater and unordered.
  const char *Others[] = {"2.0", "1.0", "0.0", "0f7FC00000"};
  for (auto [Name, Outcomes] : {std::pair("eq", "0100"),
                                {"ne", "1010"},
                                {"lt", "1000"},
                                {"le", "1100"},
                                {"gt", "0010"},
                                {"ge", "0110"},
                                {"num", "1110"},
                                {"equ", "0101"},
                                {"neu", "1011"},
                                {"ltu", "1001"},
                                {"leu", "1101"},
                                {"gtu", "0011"},
                                {"geu", "0111"},
                                {"nan", "0001"}})
    for (int Index = 0; Index != 4; ++Index)
      expectResults({holds(std::string("setp.") + Name + ".f32 %p0, 1.0, " +
                               Others[Index],
                           Outcomes[Index] == '1')});
}

Case updates(const std::string &Old, const std::string &Operation,
             const std::string &Operands, uint64_t Expected) {
  return {"st.b64 [%mine], " + Old + "; atom." + Operation + " _, [%mine], " +
              Operands + "; ld.b64 %d0, [%mine]",
          Expected};
}

TEST(Instruction, Atomics) {
  expectResults({
      updates("0xFFFFFFFF", "add.u32", "2", 1),
      updates("5", "min.s32", "-1", 0xFFFF'FFFF),
      updates("5", "min.u32", "-1", 5),
      updates("-5", "max.s64", "1", 1),
      updates("6", "and.b32", "3", 2),
      updates("6", "or.b64", "3", 7),
      updates("6", "xor.b32", "3", 5),
      updates("6", "inc.u32", "6", 0),
      updates("0", "dec.u32", "6", 6),
      updates("0x1FFFF", "cas.b16", "-1, 2", 0x1'0002),
      updates("5", "acq_rel.sys.global.cas.b32", "4, 2", 5),
      updates("1", "add.f32", "0f00000001", 0),
      updates("1", "add.f64", "0d0000000000000001", 2),
      updates("0x3C00", "add.noftz.f16", "0x3C00", 0x4000),
      {"st.b32 [%mine], 9; fence.sc.sys; membar.gl;"
       "atom.exch.b32 %r0, [%mine], 1",
       9},
  });
}

} // namespace
} // namespace mpi2gpu::sim::test
