#include "host/gpu/Routes.h"

#include "host/network/Network.h"

namespace mpi2gpu::host {

/// For each GPU: those to the other GPUs in order, then the one to the host.
using RouteLists = std::vector<std::vector<abi::Route>>;

static abi::Route throughPinnedMemory(const GpuDevice &From) {
  auto *Rings =
      static_cast<abi::Ring *>(From.allocatePinned(2 * sizeof(abi::Ring)));
  return {&Rings[0], &Rings[1], abi::Reach::Packets};
}

/// A ring lies with its reader: a write across a link need not be waited for.
static abi::Route throughPeerAccess(const GpuDevice &From,
                                    const GpuDevice &To) {
  auto RingOf = [](const GpuDevice &Reader) {
    return reinterpret_cast<abi::Ring *>(
        Reader.allocateDevice(sizeof(abi::Ring), /*Zeroed=*/true));
  };
  return {RingOf(To), RingOf(From), abi::Reach::Peer};
}

static RouteLists routesBetween(std::span<const GpuDevice> Gpus,
                                const JobOptions &Options) {
  RouteLists Routes(Gpus.size());
  for (size_t First = 0; First != Gpus.size(); ++First) {
    for (size_t Second = First + 1; Second != Gpus.size(); ++Second) {
      const GpuDevice &From = Gpus[First], &To = Gpus[Second];
      bool ArePeers = !Options.AvoidsPeerAccess && From.enableAccessTo(To) &&
                      To.enableAccessTo(From);
      abi::Route There =
          ArePeers ? throughPeerAccess(From, To) : throughPinnedMemory(From);
      Routes[First].push_back(There);
      Routes[Second].push_back({There.In, There.Out, There.Bulk});
    }
  }
  return Routes;
}

static DeviceTable tableOfOneProcess(std::span<const GpuDevice> Gpus,
                                     uint32_t RankCount) {
  DeviceTable Table{};
  for (const GpuDevice &Gpu : Gpus) {
    const abi::Launch &Its = Gpu.parameters();
    Table.Devices.push_back({.FirstRank = Its.FirstRank,
                             .Globals = Its.Globals,
                             .ArenaSize = Its.ArenaSize});
  }
  Table.Devices.push_back({.FirstRank = RankCount});
  return Table;
}

/// Adds the routes to the host.
static DeviceTable connectToHost(Network &Others,
                                 std::span<const GpuDevice> Gpus,
                                 RouteLists &Routes, const CudaLibrary &Cuda) {
  std::vector<Endpoint> Own;
  for (const GpuDevice &Gpu : Gpus) {
    const abi::Launch &Its = Gpu.parameters();
    abi::Route ToHost = throughPinnedMemory(Gpu);
    Routes[Own.size()].push_back(ToHost);
    Own.push_back({.FirstRank = Its.FirstRank,
                   .Globals = Its.Globals,
                   .Route = ToHost,
                   .Identity = Cuda.mayShareGpus() ? Gpu.uuid() : "",
                   .ArenaSize = Its.ArenaSize});
  }
  return Others.connect(Own, Gpus.front().parameters().GlobalsStride);
}

void layRoutes(Job &Work, std::span<GpuDevice> Gpus, const CudaLibrary &Cuda) {
  if (Gpus.front().parameters().RouteCount == 0)
    return;
  RouteLists Routes = routesBetween(Gpus, Work.options());
  DeviceTable Table = Work.network()
                          ? connectToHost(*Work.network(), Gpus, Routes, Cuda)
                          : tableOfOneProcess(Gpus, Work.rankCount());
  for (uint32_t From = 0; From != Gpus.size(); ++From) {
    for (abi::Device &Each : Table.Devices)
      Each.Route = Routes[From].size() - 1;
    for (uint32_t To = 0; To != Gpus.size(); ++To)
      if (To != From)
        Table.Devices[Table.FirstOwn + To].Route = To - (To > From);
    Gpus[From].join(Table.Devices, Table.FirstOwn + From, Routes[From]);
  }
}

} // namespace mpi2gpu::host
