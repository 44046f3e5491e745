#include "host/gpu/Placement.h"

#include "host/Arithmetic.h"
#include "host/Text.h"

#include <algorithm>

namespace mpi2gpu::host {

static constexpr uint64_t WarpSize = 32, LargestBlock = 1024;
/// Spreading further would leave each thread fewer than 64 registers.
static constexpr uint64_t SpreadWarps = 32;

std::optional<uint32_t> Grid::rankOf(uint32_t Block, uint32_t Thread) const {
  uint32_t Lane = Thread % WarpSize;
  uint32_t InBlock = Thread / WarpSize * Place.RanksPerWarp + Lane;
  if (Lane >= Place.RanksPerWarp || InBlock >= Place.RanksPerBlock)
    return std::nullopt;
  return Block * Place.RanksPerBlock + InBlock;
}

static uint64_t chooseBlocks(uint64_t Ranks, const JobOptions &Options,
                             GpuShape Gpu) {
  if (Options.BlocksPerDevice)
    return *Options.BlocksPerDevice;
  if (Options.ThreadsPerBlock)
    return divideUp(Ranks, *Options.ThreadsPerBlock);
  uint64_t Waves = divideUp(Ranks, Gpu.Multiprocessors * LargestBlock);
  return divideUp(Ranks, divideUp(Ranks, Waves * Gpu.Multiprocessors));
}

/// Each of a multiprocessor's four schedulers has a quarter of the registers,
/// and grants them to warps in units of 8 a thread.
static uint32_t registerCap(uint64_t Warps, GpuShape Gpu) {
  uint64_t Each = Gpu.RegistersPerMultiprocessor / roundUp(Warps, 4) / WarpSize;
  return std::min<uint64_t>(Each / 8 * 8, 255);
}

Grid placeRanks(uint32_t Ranks, const JobOptions &Options, GpuShape Gpu) {
  if (Ranks > Gpu.threads())
    throw LaunchError(Ranks, " ranks do not fit: this GPU holds at most ",
                      Gpu.threads(),
                      " threads at once; run fewer ranks, or "
                      "choose --device cpu");

  uint64_t Blocks = chooseBlocks(Ranks, Options, Gpu);
  uint64_t Resident = divideUp(Blocks, Gpu.Multiprocessors);
  uint64_t RanksPerBlock = divideUp(Ranks, Blocks), RanksPerWarp = WarpSize;
  uint64_t Threads = Options.ThreadsPerBlock.value_or(LargestBlock);
  if (RanksPerBlock > Threads)
    throw LaunchError(Ranks, " ranks do not fit in ", Blocks, " blocks of ",
                      Threads,
                      " threads; raise --blocks-per-device, or leave "
                      "it out");
  if (!Options.ThreadsPerBlock) {
    uint64_t Warps =
        std::max(SpreadWarps / Resident, divideUp(RanksPerBlock, WarpSize));
    RanksPerWarp = divideUp(RanksPerBlock, Warps);
    Threads = divideUp(RanksPerBlock, RanksPerWarp) * WarpSize;
  } else if (!Options.BlocksPerDevice) {
    RanksPerBlock = Threads;
  }

  uint64_t Warps = Resident * divideUp(Threads, WarpSize);
  if (Warps * WarpSize > Gpu.ThreadsPerMultiprocessor)
    throw LaunchError(Blocks, " blocks of ", Threads,
                      " threads do not fit on this GPU at once; leave out "
                      "--threads-per-block and --blocks-per-device");
  return {static_cast<uint32_t>(Blocks),
          static_cast<uint32_t>(Threads),
          {static_cast<uint32_t>(RanksPerBlock),
           static_cast<uint32_t>(RanksPerWarp)},
          registerCap(Warps, Gpu)};
}

} // namespace mpi2gpu::host
