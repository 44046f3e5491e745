// The driver's calls, and what it refuses to load.

#include "Gpu.h"

#include <cstdlib>
#include <thread>

namespace mpi2gpu::sim::test {
namespace {

void expectRejected(const std::string &Body, const char *Message,
                    const std::string &Declarations = "") {
  EXPECT_TRUE(
      fails(Gpu().load(Body, Declarations), Result::InvalidPtx, {Message}));
}

TEST(Load, NamesAnUnknownInstructionAndItsLine) {
  for (std::string Name : {"tex.1d.v4.f32.s32", "add.sat.s32", "add.s32.s32",
                           "add", "rem.f32", "sqrt.u32", "ld.v8.b32",
                           "ld.acquire.b32", "setp.ltu.s32", "cvt.f32.s32"})
    expectRejected("exit;\n/* two\nlines */ " + Name + " %r0, %r1, %r2;",
                   ("PTX line 3: unknown instruction '" + Name + "'").c_str());
}

TEST(Load, RejectsWhatPtxasWould) {
  expectRejected("atom.local.add.u32 %r0, [%d0], 1;", "only global and shared");
  expectRejected("ld.volatile.local.b32 %r0, [%d0];", "only global and shared");
  expectRejected("st.const.b32 [%d0], 1;", "read-only");
  expectRejected("mov.b32 %r10, 0;", "expected a register, found '%r10'");
  expectRejected("mov.b32 %r0, %pm7;", "undeclared name '%pm7'");
  expectRejected("\nbra nowhere;", "line 2: undefined label 'nowhere'");
  expectRejected("here: here:", "second definition of 'here'");
  expectRejected("call f;", "undefined function 'f'", ".extern .func f();");
  expectRejected("call f;", "but the function's is (b32) -> ()",
                 ".func f(.param .b32 a) { ret; }");
  expectRejected("ld.param.b32 %r0, [out+8];", "does not fit its parameter");
  expectRejected("st.param.v2.b64 [out], {1, 2};", "does not fit");
  expectRejected("ld.global.b32 %r0, [c];", "another state space",
                 ".const .u32 c;");
  expectRejected("", "undeclared name 'self'", ".global .u64 self = self;");
  expectRejected("", "undefined variable 'v'", ".extern .global .u32 v;");
  expectRejected("", "too many initial values", ".global .b8 v[1] = {1, 2};");
  expectRejected("", "65536 bytes", ".const .b8 big[65537];");
  expectRejected("", "unknown directive '.tex'", ".tex .u64 t;");
}

TEST(Load, RefusesWhatWouldExhaustTheHost) {
  auto Many = [](char Sign) { return std::string(1'000'000, Sign); };
  for (const std::string &Body :
       {Many('{'), "mov.b32 %r0, " + Many('-'), "@" + Many('!'),
        ".global .b8 v[] = " + Many('{'), ".global .b8 v = " + Many('(')})
    expectRejected(Body, "nested more than 256 deep");
  expectRejected(".reg .b32 %a<3000000>, %b<3000000>;", "too many registers");
}

Outcome loadImage(const char *Image) {
  Module Loaded = nullptr;
  return outcomeOf(cuModuleLoadDataEx(&Loaded, Image, 0, nullptr, nullptr));
}

TEST(Load, RefusesCubinsAndNewerPtx) {
  Gpu G;
  EXPECT_TRUE(fails(loadImage("\177ELF"), Result::NoBinaryForGpu, {"cubin"}));
  EXPECT_TRUE(fails(loadImage(".version 99.0"), Result::UnsupportedPtxVersion,
                    {"newer"}));
  EXPECT_TRUE(fails(loadImage(".version 7.8 .target sm_90"), Result::InvalidPtx,
                    {"sm_90"}));
}

TEST(Load, WritesTheErrorLog) {
  Gpu G;
  char Log[16];
  JitOption Options[] = {JitOption::ErrorLog, JitOption::ErrorLogSize};
  void *Values[] = {Log, reinterpret_cast<void *>(sizeof Log)};
  EXPECT_EQ(cuModuleLoadDataEx(&G.Loaded, "\n\nnot PTX", 2, Options, Values),
            Result::InvalidPtx);
  EXPECT_STREQ(Log, "PTX line 3: exp");
}

TEST(Load, SurvivesAModuleCutShortOrWithAByteMissing) {
  Gpu G;
  std::string Ptx = R"(.version 7.3 .target sm_70 .address_size 64
    .file 1 "a.c"
    .global .u32 g[2] = {1, 0xFF(2)}; /* comment */
    .func (.param .b32 r) f(.param .align 8 .b8 a[16]) {
      .reg .b32 %r<3>; .reg .pred %p; .reg .b64 %d; .local .b8 l[4];
      .loc 1 2 3
      t: .branchtargets x; brx.idx %r0, t;
      x: @!%p ld.param.v2.b32 {%r1, %r2}, [a+8]; mov.b64 %d, a;
      add.f32 %r0, %r1, -1.5e+3; mov.b64 {%r0, _}, %d;
      { .param .b8 q[16]; .param .b32 s; call (s), f, (q); } ret; })";
  ASSERT_TRUE(succeeds(loadImage(Ptx.c_str())));
  for (size_t At = 0; At != Ptx.size(); ++At) {
    for (const std::string &Damaged :
         {Ptx.substr(0, At), std::string(Ptx).erase(At, 1)}) {
      Result Code =
          cuModuleLoadDataEx(&G.Loaded, Damaged.c_str(), 0, nullptr, nullptr);
      if (Code == Result::Success)
        Code = cuModuleUnload(G.Loaded);
      EXPECT_TRUE(Code == Result::Success || Code == Result::InvalidPtx) << At;
    }
  }
}

TEST(Driver, FindsVariablesByName) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.load("ld.const.b64 %d0, [c+8]; st.b64 [%out], %d0;",
                              ".const .u32 pad; .const .u64 c[2];")));
  DevicePointer Address = 0;
  size_t Size = 0;
  uint64_t Values[] = {1, 2};
  ASSERT_EQ(cuModuleGetGlobal_v2(&Address, &Size, G.Loaded, "c"),
            Result::Success);
  ASSERT_EQ(Size, sizeof Values);
  EXPECT_EQ(cuMemcpyHtoD_v2(Address + 8, Values, Size), Result::InvalidValue);
  ASSERT_EQ(cuMemcpyHtoD_v2(Address, Values, Size), Result::Success);
  ASSERT_TRUE(succeeds(G.launch()));
  ASSERT_TRUE(succeeds(G.wait()));
  EXPECT_EQ(G.output(1)[0], 2);
  EXPECT_EQ(cuMemFree_v2(Address), Result::InvalidValue);
  EXPECT_EQ(cuModuleGetGlobal_v2(&Address, &Size, G.Loaded, "d"),
            Result::NotFound);
  EXPECT_EQ(cuModuleGetFunction(&G.Kernel, G.Loaded, "c"), Result::NotFound);
  ASSERT_EQ(cuModuleUnload(G.Loaded), Result::Success);
  EXPECT_EQ(G.launch().Code, Result::InvalidHandle);
}

TEST(Driver, AdmitsOnlyResidentGrids) {
  struct Case {
    unsigned Registers, Threads, BlocksPerMultiprocessor;
  };
  for (auto [Registers, Threads, Expected] :
       {Case{32, 1024, 2}, Case{32, 32, 32}, Case{33, 96, 16}, Case{64, 256, 4},
        Case{128, 33, 8}, Case{255, 256, 1}}) {
    Gpu G;
    G.MaxRegisters = Registers;
    ASSERT_TRUE(succeeds(G.load("")));
    int Blocks = 0;
    cuOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, G.Kernel, Threads, 0);
    EXPECT_EQ(Blocks, Expected) << Registers << " registers";
    EXPECT_TRUE(fails(G.launch({Expected * 8 + 1, Threads}),
                      Result::CooperativeLaunchTooLarge, {"resident"}));
    EXPECT_TRUE(succeeds(G.launch({Expected * 8, Threads})));
    EXPECT_TRUE(succeeds(G.wait()));
  }
}

TEST(Driver, RefusesABlockThatIsTooLarge) {
  Gpu G;
  G.MaxRegisters = 128;
  EXPECT_EQ(G.run("", {1, 513}).Code, Result::LaunchOutOfResources);
  EXPECT_EQ(G.launch({1, 1025}).Code, Result::InvalidValue);
  EXPECT_EQ(G.launch({1, 1, 49153}).Code, Result::InvalidValue);
  EXPECT_EQ(G.launch({0, 1}).Code, Result::InvalidValue);
}

TEST(Driver, AssumesTheMostRegistersThatAKernelMayUse) {
  Gpu G;
  ASSERT_EQ(cuModuleLoadDataEx(&G.Loaded, R"(
    .version 7.3 .target sm_70 .address_size 64
    .entry free() { ret; }
    .entry capped() .maxnreg 40 { ret; }
    .entry planned() .maxntid 256, 2, 1 { ret; })",
                               0, nullptr, nullptr),
            Result::Success);
  for (auto [Name, Expected] :
       {std::pair("free", 255), {"capped", 40}, {"planned", 128}}) {
    int Registers = 0;
    cuModuleGetFunction(&G.Kernel, G.Loaded, Name);
    cuFuncGetAttribute(&Registers, FunctionAttribute::Registers, G.Kernel);
    EXPECT_EQ(Registers, Expected) << Name;
  }
}

TEST(Driver, ChargesForTheStackOfEveryPossibleThread) {
  Gpu G;
  size_t Before = 0, After = 0, Total = 0;
  cuMemGetInfo_v2(&Before, &Total);
  EXPECT_EQ(Total, size_t{8} << 30);
  ASSERT_EQ(cuCtxSetLimit(Limit::StackSize, 65 << 10), Result::Success);
  cuMemGetInfo_v2(&After, &Total);
  EXPECT_EQ(Before - After, size_t{1} << 30);
  EXPECT_EQ(cuCtxSetLimit(Limit::StackSize, 512 << 10), Result::OutOfMemory);
  EXPECT_EQ(cuCtxSetLimit(Limit::StackSize, 513 << 10), Result::InvalidValue);
  DevicePointer All = 0;
  EXPECT_EQ(cuMemAlloc_v2(&All, After + 1), Result::OutOfMemory);
  EXPECT_EQ(cuMemAlloc_v2(&All, After), Result::Success);
}

TEST(Driver, RefusesCallsThatMayBlockWhileAKernelIsLive) {
  Gpu G;
  ASSERT_TRUE(succeeds(G.load("spin: bra spin;", ".global .u32 g;")));
  ASSERT_TRUE(succeeds(G.launch()));
  ASSERT_EQ(cuStreamQuery(G.Queue), Result::NotReady);
  auto ExpectRefused = [](Result Code, const char *Name) {
    EXPECT_TRUE(fails(outcomeOf(Code), Result::NotPermitted, {Name, "live"}));
  };
  DevicePointer Address = 0;
  void *Host = nullptr;
  ExpectRefused(cuMemAlloc_v2(&Address, 8), "cuMemAlloc");
  ExpectRefused(cuMemFree_v2(G.Output), "cuMemFree");
  ExpectRefused(cuMemHostAlloc(&Host, 8, 0), "cuMemHostAlloc");
  ExpectRefused(cuMemsetD8_v2(G.Output, 0, 8), "cuMemsetD8");
  ExpectRefused(cuMemcpyHtoD_v2(G.Output, &Address, 8), "cuMemcpyHtoD");
  ExpectRefused(cuMemcpyDtoH_v2(&Address, G.Output, 8), "cuMemcpyDtoH");
  ExpectRefused(cuCtxSetLimit(Limit::StackSize, 64), "cuCtxSetLimit");
  ExpectRefused(cuCtxSynchronize(), "cuCtxSynchronize");
  ExpectRefused(loadImage("").Code, "cuModuleLoadDataEx");
  ExpectRefused(cuModuleUnload(G.Loaded), "cuModuleUnload");
  ExpectRefused(cuModuleGetFunction(&G.Kernel, G.Loaded, "kernel"),
                "cuModuleGetFunction");
  ExpectRefused(cuModuleGetGlobal_v2(&Address, nullptr, G.Loaded, "g"),
                "cuModuleGetGlobal");
  ExpectRefused(G.launch().Code, "second");
}

TEST(Driver, AKernelStartsOnlyWhenTheHostAsksAboutIt) {
  Gpu G;
  uint32_t *Flag = G.pinWords(1);
  ASSERT_TRUE(succeeds(G.load("st.relaxed.sys.b32 [%arg], 1;")));
  ASSERT_TRUE(succeeds(G.launch()));
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_EQ(*Flag, 0);
  ASSERT_TRUE(succeeds(G.wait()));
  EXPECT_EQ(*Flag, 1);
}

[[noreturn]] void exitUnderALiveKernel() {
  Gpu G;
  G.load("spin: red.add.u32 [%out], 1; bra spin;");
  G.launch({8, 64});
  std::exit(cuStreamQuery(G.Queue) == Result::NotReady ? 7 : 1);
}

TEST(Driver, TheProcessMayExitWhileAKernelIsLive) {
  EXPECT_EXIT(exitUnderALiveKernel(), testing::ExitedWithCode(7), "^$");
}

TEST(Driver, AFaultRuinsTheContext) {
  Gpu G;
  ASSERT_EQ(G.run("trap;").Code, Result::LaunchFailed);
  DevicePointer Address = 0;
  EXPECT_EQ(cuMemAlloc_v2(&Address, 8), Result::LaunchFailed);
  EXPECT_TRUE(fails(G.wait(), Result::LaunchFailed, {"trap"}));
}

TEST(Driver, EachThreadNeedsACurrentContext) {
  Gpu G;
  std::thread([] {
    EXPECT_EQ(cuCtxSynchronize(), Result::InvalidContext);
  }).join();
}

TEST(Driver, MustBeInitialisedWithAGoodSeed) {
  resetDriver();
  int Count = 0;
  EXPECT_EQ(cuDeviceGetCount(&Count), Result::NotInitialized);
  setenv("MPI2GPU_SIM_SEED", "1x", /*replace=*/1);
  EXPECT_TRUE(fails(outcomeOf(cuInit(0)), Result::InvalidValue,
                    {"MPI2GPU_SIM_SEED is '1x'"}));
}

} // namespace
} // namespace mpi2gpu::sim::test
