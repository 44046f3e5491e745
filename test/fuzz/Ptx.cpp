// The simulator reads a module or says why not, and what it has decoded stays
// within its frame.

#include "Fuzzer.h"

#include "Simulator/Error.h"
#include "Simulator/Ptx/Parser.h"

#include <cassert>

using namespace mpi2gpu::sim;

static void checkRows(const Function &F) {
  const uint64_t Words = uint64_t{F.FrameRows} * RowPitch;
  for (const Instruction &Each : F.Code) {
    assert(Each.Destination < Words);
    for (uint32_t Source : Each.Source)
      assert(Source < Words);
  }
}

void mpi2gpu::fuzz(std::string_view Input) {
  Program Read;
  Read.ChecksRaces = Input.size() % 2;
  try {
    parsePtx(std::string(Input).c_str(), Read);
  } catch (const Error &Refusal) {
    assert(!Refusal.Explanation.empty());
    return;
  }
  for (const Function &F : Read.Functions) {
    checkRows(F);
    if (F.IsKernel)
      assert(Read.staticStackBytes(F) >= F.LocalBytes);
  }
}
