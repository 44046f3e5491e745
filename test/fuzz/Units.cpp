// The units of an object are refused, or are those that would be written so.

#include "Fuzzer.h"

#include "Link/Units.h"

#include <cassert>

using namespace mpi2gpu::link;

void mpi2gpu::fuzz(std::string_view Input) {
  llvm::Expected<std::vector<Unit>> Units = parseUnits(Input, "fuzzed.o");
  if (!Units) {
    std::string Refusal = toString(Units.takeError());
    assert(Refusal.starts_with("fuzzed.o "));
    return;
  }
  std::string Written;
  llvm::raw_string_ostream Out(Written);
  for (const Unit &Each : *Units) {
    writeUnit(Each, Out);
    for (const Symbol &Named : Each.Symbols)
      assert(std::string_view("TDWCUw").find(Named.Is) != std::string::npos);
  }
  assert(Written == Input);
}
