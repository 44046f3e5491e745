#include "host/gpu/Placement.h"

#include "host/Arithmetic.h"
#include "host/Text.h"

#include <algorithm>

namespace mpi2gpu::host {

static constexpr uint64_t WarpSize = 32, LargestBlock = 1024;
/// Spreading further would leave each thread fewer than 64 registers.
static constexpr uint64_t SpreadWarps = 32;
/// So many warps of a multiprocessor can each have all the registers it wants.
static constexpr uint64_t UncappedWarps = 8;
/// Every GPU holds so many blocks in a multiprocessor.
static constexpr uint64_t SureBlocks = 16;
/// With 2 KiB in flight each, so many come near the memory's bandwidth.
static constexpr uint64_t CopiersPerMultiprocessor = 4;

Portion divideGpus(uint32_t Visible, uint32_t Processes, uint32_t Index) {
  if (Visible < Processes)
    return {Index % std::max(Visible, 1U), 1};
  return divideEqually(Visible, Processes, Index);
}

std::optional<uint32_t> Grid::rankOf(uint32_t Block, uint32_t Thread) const {
  uint32_t Lane = Thread % WarpSize;
  uint32_t InBlock = Thread / WarpSize * Place.RanksPerWarp + Lane;
  if (Block >= Place.RankBlocks || Lane >= Place.RanksPerWarp ||
      InBlock >= Place.RanksPerBlock)
    return std::nullopt;
  return Block * Place.RanksPerBlock + InBlock;
}

static uint64_t chooseBlocks(uint64_t Ranks, const JobOptions &Options,
                             uint64_t Multiprocessors) {
  if (Options.BlocksPerDevice)
    return *Options.BlocksPerDevice;
  if (Options.ThreadsPerBlock)
    return divideUp(Ranks, *Options.ThreadsPerBlock);
  uint64_t Waves = divideUp(Ranks, Multiprocessors * LargestBlock);
  return divideUp(Ranks, divideUp(Ranks, Waves * Multiprocessors));
}

/// Each of a multiprocessor's four schedulers has a quarter of the registers,
/// and grants them to warps in units of 8 a thread.
static uint32_t registerCap(uint64_t Warps, GpuShape Gpu) {
  uint64_t Each = Gpu.RegistersPerMultiprocessor / roundUp(Warps, 4) / WarpSize;
  return std::min<uint64_t>(Each / 8 * 8, 255);
}

/// The blocks of ranks alone.
static Grid layOut(uint32_t Ranks, const JobOptions &Options,
                   uint64_t Multiprocessors) {
  uint64_t Blocks = chooseBlocks(Ranks, Options, Multiprocessors);
  uint64_t Resident = divideUp(Blocks, Multiprocessors);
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
  Grid Laid{};
  Laid.ThreadsPerBlock = roundUp(Threads, WarpSize);
  Laid.Place.RanksPerBlock = RanksPerBlock;
  Laid.Place.RanksPerWarp = RanksPerWarp;
  Laid.Place.RankBlocks = Blocks;
  return Laid;
}

/// Adds blocks for the couriers and `FewestCopiers`, and for more copiers where
/// that costs no registers. Gives nothing if they cannot all be resident.
static std::optional<Grid> addServices(Grid Laid, GpuShape Gpu,
                                       uint64_t Couriers,
                                       uint64_t FewestCopiers) {
  abi::Placement &Place = Laid.Place;
  uint64_t Warps = Laid.ThreadsPerBlock / WarpSize;
  auto BlocksFor = [&](uint64_t Copiers) {
    return std::max(Couriers, divideUp(Couriers + Copiers, Warps));
  };
  uint64_t Resident = divideUp(Place.RankBlocks + BlocksFor(FewestCopiers),
                               Gpu.Multiprocessors);
  if (Resident * Laid.ThreadsPerBlock > Gpu.ThreadsPerMultiprocessor ||
      Resident > (FewestCopiers ? SureBlocks : Gpu.BlocksPerMultiprocessor))
    return std::nullopt;

  Resident = std::max(Resident, UncappedWarps / Warps);
  uint64_t Wanted =
      std::min<uint64_t>(CopiersPerMultiprocessor * Gpu.Multiprocessors,
                         abi::Placement::MostCopiers);
  Place.ServiceBlocks = std::min(
      BlocksFor(Wanted), Resident * Gpu.Multiprocessors - Place.RankBlocks);
  Place.Copiers = std::min(Wanted, Place.ServiceBlocks * Warps - Couriers);
  Laid.RegisterCap = registerCap(Resident * Warps, Gpu);
  return Laid;
}

Grid placeRanks(uint32_t Ranks, const JobOptions &Options, GpuShape Gpu,
                uint32_t Couriers) {
  uint64_t Most =
      Gpu.threads() - std::min(Gpu.threads(), Couriers * LargestBlock);
  if (Ranks > Most)
    throw LaunchError(Ranks, " ranks do not fit: this GPU holds at most ", Most,
                      " threads at once; run fewer ranks, use more GPUs, or "
                      "choose --device cpu");

  // Ranks that fill their multiprocessors lose fewer registers by leaving some
  // of those to the other blocks.
  Grid Everywhere = layOut(Ranks, Options, Gpu.Multiprocessors);
  for (uint32_t FewestCopiers : {Gpu.Multiprocessors, 0U}) {
    std::optional<Grid> Best =
        addServices(Everywhere, Gpu, Couriers, FewestCopiers);
    uint64_t Aside = std::max<uint64_t>(Couriers, divideUp(FewestCopiers, 16));
    for (uint64_t Left : {Aside, divideUp(Aside, 2)}) {
      if (Left >= Gpu.Multiprocessors)
        continue;
      std::optional<Grid> Apart =
          addServices(layOut(Ranks, Options, Gpu.Multiprocessors - Left), Gpu,
                      Couriers, FewestCopiers);
      if (Apart && (!Best || Apart->RegisterCap > Best->RegisterCap))
        Best = Apart;
    }
    if (Best)
      return *Best;
  }
  throw LaunchError(Everywhere.blocks() + Couriers, " blocks of ",
                    Everywhere.ThreadsPerBlock,
                    " threads do not fit on this GPU at once; run fewer ranks, "
                    "or leave out --threads-per-block and --blocks-per-device");
}

uint64_t shortestErrand(uint32_t Ranks, uint32_t Copiers) {
  if (!Copiers)
    return UINT64_MAX;
  // An errand takes some ten trips to memory, in which a thread copies under a
  // KiB. Ranks tend to copy all at once, and a crowd does better by itself.
  return std::clamp<uint64_t>(uint64_t{256} * Ranks / Copiers, 2 * KiB,
                              64 * KiB);
}

} // namespace mpi2gpu::host
