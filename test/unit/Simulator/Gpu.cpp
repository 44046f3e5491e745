#include "Gpu.h"

#include <cstdlib>
#include <cstring>
#include <thread>

namespace mpi2gpu::sim::test {

Outcome outcomeOf(Result Code) {
  const char *Text = nullptr;
  EXPECT_EQ(cuGetErrorString(Code, &Text), Result::Success);
  return {Code, Text};
}

testing::AssertionResult fails(const Outcome &Actual, Result Code,
                               std::initializer_list<const char *> Phrases) {
  bool Matches = Actual.Code == Code;
  for (const char *Phrase : Phrases)
    Matches &= Actual.Explanation.find(Phrase) != std::string::npos;
  return testing::AssertionResult(Matches)
         << "status " << static_cast<unsigned>(Actual.Code) << ": "
         << Actual.Explanation;
}

testing::AssertionResult succeeds(const Outcome &Actual) {
  return fails(Actual, Result::Success, {});
}

Gpu::Gpu(unsigned Seed, bool ChecksRaces, int Ordinal) {
  setenv("MPI2GPU_SIM_RACES", ChecksRaces ? "1" : "0", /*replace=*/1);
  setenv("MPI2GPU_SIM_SEED", std::to_string(Seed).c_str(), /*replace=*/1);
  for (Result Code :
       {cuInit(0), cuDevicePrimaryCtxRetain(&Primary, Ordinal),
        cuCtxSetCurrent(Primary), cuStreamCreate(&Queue, StreamNonBlocking),
        cuMemAlloc_v2(&Output, OutputBytes),
        cuMemsetD8_v2(Output, 0, OutputBytes)})
    EXPECT_TRUE(succeeds(outcomeOf(Code)));
}

Outcome Gpu::load(const std::string &Body, const std::string &Declarations) {
  // Everything but the test's own text is on line 1.
  std::string Ptx =
      ".version 7.3 .target sm_70 .address_size 64 " + Declarations +
      " .visible .entry kernel(.param .b64 out, .param .b64 arg) {"
      ".reg .pred %p<10>; .reg .b16 %h<10>; .reg .b32 %r<10>, %t, %b, %id;"
      ".reg .b64 %d<10>, %out, %arg, %mine;"
      "ld.param.b64 %out, [out]; ld.param.b64 %arg, [arg];"
      "mov.u32 %t, %tid.x; mov.u32 %b, %ctaid.x; mov.u32 %id, %ntid.x;"
      "mad.lo.u32 %id, %b, %id, %t; mad.wide.u32 %mine, %id, 8, %out;" +
      Body + "\nret; }";
  JitOption Option = JitOption::MaxRegisters;
  void *Value = reinterpret_cast<void *>(uintptr_t{MaxRegisters});
  Result Code = cuModuleLoadDataEx(&Loaded, Ptx.c_str(), 1, &Option, &Value);
  if (Code == Result::Success)
    Code = cuModuleGetFunction(&Kernel, Loaded, "kernel");
  return outcomeOf(Code);
}

Outcome Gpu::launch(Shape Size) {
  void *Arguments[] = {&Output, &Argument};
  return outcomeOf(
      cuLaunchCooperativeKernel(Kernel, Size.Blocks, 1, 1, Size.Threads, 1, 1,
                                Size.SharedBytes, Queue, Arguments));
}

Outcome Gpu::wait() {
  Result Code;
  while ((Code = cuStreamQuery(Queue)) == Result::NotReady)
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  return outcomeOf(Code);
}

Outcome Gpu::run(const std::string &Body, Shape Size,
                 const std::string &Declarations) {
  Outcome Step = load(Body, Declarations);
  if (Step.Code == Result::Success)
    Step = launch(Size);
  return Step.Code == Result::Success ? wait() : Step;
}

Words Gpu::output(size_t Count) const {
  Words First(Count);
  EXPECT_EQ(cuMemcpyDtoH_v2(First.data(), Output, Count * sizeof(uint64_t)),
            Result::Success);
  return First;
}

uint32_t *Gpu::pinWords(size_t Count) {
  void *Start = nullptr;
  EXPECT_EQ(cuMemHostAlloc(&Start, Count * sizeof(uint32_t),
                           HostAllocPortable | HostAllocDeviceMap),
            Result::Success);
  Argument = reinterpret_cast<uintptr_t>(Start);
  return static_cast<uint32_t *>(
      std::memset(Start, 0, Count * sizeof(uint32_t)));
}

} // namespace mpi2gpu::sim::test
