#include "host/gpu/Models.h"

#include "host/Arithmetic.h"
#include "host/Text.h"

#include <algorithm>

namespace mpi2gpu::host {
namespace {

struct Model {
  const char *Name;
  GpuShape Shape;
  /// What the driver reports in all, which is less than the figure in the name.
  uint64_t WholeGiB;
};

constexpr uint32_t Registers = 65536;

constexpr Model Models[] = {
    {"V100", {80, 2048, Registers, 32}, 15},
    {"V100-32GB", {80, 2048, Registers, 32}, 31},
    {"T4", {40, 1024, Registers, 16}, 14},
    {"A100", {108, 2048, Registers, 32}, 39},
    {"A100-80GB", {108, 2048, Registers, 32}, 79},
    {"A40", {84, 1536, Registers, 16}, 44},
    {"L40S", {142, 1536, Registers, 24}, 44},
    {"H100", {132, 2048, Registers, 32}, 79},
    {"H100-PCIe", {114, 2048, Registers, 32}, 79},
    {"H200", {132, 2048, Registers, 32}, 139},
    {"B200", {148, 2048, Registers, 32}, 178},
};

} // namespace

GpuFacts findGpuModel(std::string_view Name) {
  constexpr uint64_t ForContext = 512 * MiB;
  auto Lower = [](unsigned char Letter) { return tolower(Letter); };
  std::string Known;
  for (const Model &Each : Models) {
    if (std::ranges::equal(Name, std::string_view(Each.Name), {}, Lower, Lower))
      return {Each.Name, Each.Shape, Each.WholeGiB * GiB - ForContext};
    Known += concat(Known.empty() ? "" : ", ", Each.Name);
  }
  throw LaunchError("choose one of ", Known);
}

} // namespace mpi2gpu::host
