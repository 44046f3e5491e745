#include "host/StartupData.h"

#include "host/Arithmetic.h"
#include "plan/planner/Planner.h"

#include <algorithm>

namespace mpi2gpu::host {

StartupData::StartupData(char **Arguments, char **Environment) {
  for (; *Arguments; ++Arguments, ++ArgumentCount)
    Strings.append(*Arguments).push_back('\0');
  ArgumentBytes = Strings.size();
  for (; *Environment; ++Environment) {
    VariableOffsets.push_back(Strings.size());
    Strings.append(*Environment).push_back('\0');
  }
}

size_t StartupData::size() const {
  return (VariableOffsets.size() + 1) * sizeof(char *) + Strings.size();
}

static uint64_t argumentsOffset(abi::GlobalsLayout Globals) {
  return roundUp(Globals.Size, sizeof(char *));
}

uint64_t StartupData::globalsStride(abi::GlobalsLayout Globals) const {
  // No two ranks share a cache line.
  return roundUp(argumentsOffset(Globals) +
                     (ArgumentCount + 1) * sizeof(char *) + ArgumentBytes,
                 std::max<uint64_t>(Globals.Alignment, 64));
}

std::string StartupData::pack(char *Address, abi::GlobalsLayout Globals,
                              abi::Launch &Launch) const {
  char *Text = Address + size() - Strings.size();
  std::vector<char *> Variables(VariableOffsets.size() + 1);
  std::ranges::transform(VariableOffsets, Variables.begin(),
                         [&](size_t Offset) { return Text + Offset; });

  Launch.ArgumentCount = ArgumentCount;
  Launch.Arguments = Text;
  Launch.ArgumentsOffset = argumentsOffset(Globals);
  Launch.Environment = reinterpret_cast<char **>(Address);
  Launch.PlanOverride = nullptr;
  const std::string Setting = std::string(plan::OverrideVariable) + '=';
  for (size_t Offset : VariableOffsets)
    if (std::string_view Variable = Strings.c_str() + Offset;
        Variable.starts_with(Setting) && Variable != Setting)
      Launch.PlanOverride = Text + Offset + Setting.size();
  Launch.GlobalsStride = globalsStride(Globals);
  return std::string(reinterpret_cast<char *>(Variables.data()),
                     Variables.size() * sizeof(char *)) +
         Strings;
}

} // namespace mpi2gpu::host
