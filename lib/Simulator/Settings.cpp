#include "Simulator/Settings.h"

#include "Simulator/Error.h"
#include "Simulator/Model.h"

#include <charconv>
#include <cstdlib>
#include <cstring>

namespace mpi2gpu::sim {

/// Leaves `Setting` alone if the variable is unset or empty.
template <typename T>
static void read(const char *Variable, T &Setting, uint64_t Least,
                 uint64_t Most, const std::string &Allowed) {
  const char *Text = std::getenv(Variable);
  if (!Text || !*Text)
    return;
  uint64_t Value = 0;
  auto [End, Problem] = std::from_chars(Text, Text + std::strlen(Text), Value);
  if (*End || Problem != std::errc() || Value < Least || Value > Most)
    throw Error{Result::InvalidValue, format("%s is '%s'; it must be %s",
                                             Variable, Text, Allowed.c_str())};
  Setting = Value;
}

static void readSwitch(const char *Variable, bool &Setting) {
  read(Variable, Setting, 0, 1, "0 or 1");
}

Settings Settings::fromEnvironment() {
  Settings Chosen;
  read("MPI2GPU_SIM_SEED", Chosen.Seed, 0, UINT64_MAX,
       "a whole number that is not negative");
  readSwitch("MPI2GPU_SIM_RACES", Chosen.ChecksRaces);
  for (const char *Variable : {"MPI2GPU_DEVICES", "MPI2GPU_SIM_GPUS"})
    read(Variable, Chosen.Gpus, 1, model::MostDevices,
         format("from 1 to %u on the simulator", model::MostDevices));
  readSwitch("MPI2GPU_SIM_PEER_ACCESS", Chosen.HasPeerAccess);
  readSwitch("MPI2GPU_SIM_PEER_ATOMICS", Chosen.HasPeerAtomics);
  if (const char *Path = std::getenv("MPI2GPU_SIM_COUNTERS"))
    Chosen.CounterFile = Path;
  return Chosen;
}

} // namespace mpi2gpu::sim
