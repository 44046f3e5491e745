// Measures how fast the simulator interprets and loads PTX, in CPU time, so
// that other work on the machine matters little. Each figure is the best of
// five.

#include "Simulator/Driver.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <thread>

using namespace mpi2gpu;
using namespace mpi2gpu::cuda;

namespace {

constexpr unsigned Blocks = 8, WarpsPerBlock = 4, Repetitions = 5;
/// Little enough that the host's cache is not what is measured.
constexpr size_t BytesPerThread = 320;

constexpr const char *Header =
    ".version 7.3\n.target sm_70\n.address_size 64\n";

/// A step of a random walk over an array of doubles, as Clang would emit it:
/// integer and floating-point arithmetic, loads, a store and a branch.
constexpr const char *Step = R"(
	mad.lo.s32 	%r2, %r2, 1664525, 1013904223;
	shr.u32 	%r3, %r2, 27;
	mul.wide.u32 	%rd2, %r3, 8;
	add.s64 	%rd3, %rd1, %rd2;
	ld.global.b64 	%rd4, [%rd3];
	ld.b64 	%rd5, [%rd1+8];
	mul.rn.f64 	%rd6, %rd4, 0d3FE0000000000000;
	add.rn.f64 	%rd7, %rd6, %rd5;
	cvt.rn.f64.u32 	%rd8, %r3;
	setp.lt.f64 	%p1, %rd7, %rd8;
	selp.f64 	%rd9, %rd7, %rd8, %p1;
	st.global.b64 	[%rd3], %rd9;
	xor.b32 	%r2, %r2, %r1;
	add.s32 	%r1, %r1, -1;
	setp.ne.b32 	%p2, %r1, 0;
	@%p2 bra 	$L__BB)";

constexpr const char *Registers =
    "\t.reg .pred \t%p<3>;\n\t.reg .b32 \t%r<6>;\n\t.reg .b64 \t%rd<10>;\n";

std::string kernel() {
  return std::string(Header) +
         ".entry walk(.param .b64 data, .param .b32 lanes, .param .b32 steps)" +
         "{" + Registers + R"(
	ld.param.b32 %r4, [lanes]; mov.u32 %r5, %laneid;
	setp.ge.u32 %p1, %r5, %r4; @%p1 exit;
	mov.u32 %r2, %ctaid.x; mov.u32 %r4, %ntid.x; mov.u32 %r5, %tid.x;
	mad.lo.u32 %r2, %r2, %r4, %r5;
	ld.param.b64 %rd1, [data]; mad.wide.u32 %rd1, %r2, 320, %rd1;
	ld.param.b32 %r1, [steps];
$L__BB:)" +
         Step + ";\nret; }";
}

std::string largeModule() {
  std::string Text = Header;
  for (int Function = 0; Function != 1000; ++Function) {
    Text += ".func f" + std::to_string(Function) + "()\n{\n" + Registers;
    for (int Loop = 0; Loop != 20; ++Loop) {
      std::string Number = std::to_string(Loop);
      Text.append("$L__BB").append(Number).append(":").append(Step);
      Text.append(Number).append(";\n");
    }
    Text += "\tret;\n}\n";
  }
  return Text;
}

void check(Result Code) {
  if (Code == Result::Success)
    return;
  const char *Explanation = nullptr;
  cuGetErrorString(Code, &Explanation);
  std::fprintf(stderr, "simulator-bench: %s\n", Explanation);
  std::exit(1);
}

template <typename Callable> double bestCpuSeconds(Callable Work) {
  double Best = 1e9;
  for (unsigned Trial = 0; Trial != Repetitions; ++Trial) {
    std::clock_t Start = std::clock();
    Work();
    Best = std::min(Best, double(std::clock() - Start) / CLOCKS_PER_SEC);
  }
  return Best;
}

Module load(const std::string &Ptx) {
  Module Loaded = nullptr;
  check(cuModuleLoadDataEx(&Loaded, Ptx.c_str(), 0, nullptr, nullptr));
  return Loaded;
}

void measureInterpreter(unsigned Lanes, unsigned Steps) {
  Function Walk = nullptr;
  DevicePointer Data = 0;
  size_t Bytes = Blocks * WarpsPerBlock * 32 * BytesPerThread;
  check(cuModuleGetFunction(&Walk, load(kernel()), "walk"));
  check(cuMemAlloc_v2(&Data, Bytes));
  check(cuMemsetD8_v2(Data, 0, Bytes));
  void *Arguments[] = {&Data, &Lanes, &Steps};
  double Seconds = bestCpuSeconds([&] {
    check(cuLaunchCooperativeKernel(Walk, Blocks, 1, 1, WarpsPerBlock * 32, 1,
                                    1, 0, nullptr, Arguments));
    Result Code;
    while ((Code = cuStreamQuery(nullptr)) == Result::NotReady)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    check(Code);
  });
  std::printf("%2u of 32 lanes: %6.0f million thread instructions a second\n",
              Lanes,
              sim::lastStatistics().Work.ThreadInstructions / Seconds / 1e6);
}

void measureLoad() {
  std::string Ptx = largeModule();
  double Seconds = bestCpuSeconds([&] { check(cuModuleUnload(load(Ptx))); });
  std::printf("loading:        %6.1f million lines of PTX a second\n",
              std::ranges::count(Ptx, '\n') / Seconds / 1e6);
}

} // namespace

int main() {
  Context Primary = nullptr;
  check(cuInit(0));
  check(cuDevicePrimaryCtxRetain(&Primary, 0));
  check(cuCtxSetCurrent(Primary));
  measureInterpreter(32, 10'000);
  measureInterpreter(4, 50'000);
  measureInterpreter(1, 200'000);
  measureLoad();
}
