#include "host/network/Network.h"

#include "host/Launcher.h"
#include "host/Resources.h"
#include "host/Text.h"
#include "host/network/Cores.h"

#include <algorithm>
#include <dlfcn.h>
#include <map>
#include <utility>

namespace mpi2gpu::host {

static Wire &openWire() {
  std::string Path = findLibrary(TransportVariable, TransportLibrary);
  // MPI's own plug-ins may need its symbols. Those of the ranks' MPI are gone
  // since the link step.
  void *Library = dlopen(Path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void *Factory = Library ? dlsym(Library, Wire::Factory) : nullptr;
  if (!Factory)
    throw LaunchError("cannot load the transport between processes (",
                      dlerror(),
                      "); install Open MPI and hwloc and build mpi2gpu again, "
                      "or point ",
                      TransportVariable, " at ", TransportLibrary);
  return *reinterpret_cast<Wire *(*)()>(Factory)();
}

std::unique_ptr<Network> Network::join(const JobOptions &Options) {
  uint32_t Started = launchedProcesses();
  if (!Options.Ranks || Started < 2)
    return nullptr;
  Wire &Link = openWire();
  if (Link.processCount() < 2)
    throw LaunchError(Started,
                      " processes were started, but MPI cannot join them; use "
                      "'srun --mpi=pmix', or the mpirun of the MPI that "
                      "mpi2gpu was built with");
  return std::make_unique<Network>(Link, Options);
}

Network::Network(Wire &Link, const JobOptions &Options)
    : Link(Link), Processes(Link, Options),
      Life(Link, Processes, Inbox, Options) {}

namespace {
struct Offer {
  uint64_t GlobalsStride;
  abi::Reach Bulk;
  /// Zero if the process has failed.
  uint32_t DeviceCount;
};

struct OfferedDevice {
  abi::Device Device;
  char Identity[64];
};
} // namespace

static void checkAlike(std::span<const Offer> Offers, const Roster &Processes) {
  for (uint32_t Process = 1; Process < Offers.size(); ++Process) {
    const char *Difference =
        Offers[Process].Bulk != Offers[0].Bulk
            ? " run on different kinds of device; choose one with --device"
        : Offers[Process].GlobalsStride != Offers[0].GlobalsStride
            ? " differ; give all the same executable and arguments"
            : nullptr;
    if (Difference)
      throw LaunchError(Processes.describe(0), " and ",
                        Processes.describe(Process), Difference);
  }
}

DeviceTable Network::connect(std::span<const Endpoint> Own,
                             uint64_t GlobalsStride) {
  Connected = true;
  Offer Made{GlobalsStride, Own.front().Route.Bulk,
             static_cast<uint32_t>(Own.size())};
  std::vector<Offer> Offers = gatherFromAll<Offer>(Link, {&Made, 1});
  auto [Fewest, Most] = std::ranges::minmax(Offers, {}, &Offer::DeviceCount);
  // The process that failed says why.
  if (Fewest.DeviceCount == 0)
    throw LaunchError();
  checkAlike(Offers, Processes);

  std::vector<OfferedDevice> Devices(Most.DeviceCount);
  std::vector<abi::Route> Routes;
  for (const Endpoint &Each : Own) {
    OfferedDevice &Entry = Devices[Routes.size()];
    Entry.Device = {Each.FirstRank, 0, Each.Globals, Each.ArenaSize};
    Each.Identity.copy(Entry.Identity, sizeof Entry.Identity);
    Routes.push_back(Each.Route);
  }
  Devices = gatherFromAll<OfferedDevice>(Link, Devices);

  DeviceTable Table{};
  std::vector<uint32_t> Owners;
  std::map<std::string_view, uint32_t> Users;
  for (uint32_t Owner = 0; Owner < ProcessCount; ++Owner) {
    if (Owner == Process)
      Table.FirstOwn = Owners.size();
    for (const OfferedDevice &Each : std::span(
             &Devices[Owner * Most.DeviceCount], Offers[Owner].DeviceCount)) {
      std::string_view Identity(Each.Identity, sizeof Each.Identity);
      if (auto [User, New] = Users.emplace(Identity, Owner);
          !New && Identity.find_first_not_of('\0') != Identity.npos)
        throw LaunchError(Processes.describe(User->second), " and ",
                          Processes.describe(Owner),
                          " would share a GPU, on which only one can run; "
                          "start at most one process for each GPU");
      Table.Devices.push_back(Each.Device);
      Owners.push_back(Owner);
    }
  }
  Table.Devices.push_back({Processes.rankCount()});
  Packets.attach(std::move(Owners), Routes);
  return Table;
}

bool Network::runCourier() { return Courier.Step && Courier.Step(); }

std::optional<Standstill> Network::findStandstill() {
  // Once the courier and the rings are at rest, only ranks can stir them.
  std::optional<Standstill> Found;
  if (Courier.FindStandstill)
    Found = Courier.FindStandstill(Events);
  if (!Found || step() != Activity::None)
    return std::nullopt;
  Found->Events = Events;
  Found->SentLessReceived = Packets.sentLessReceived();
  return Found;
}

Activity Network::step() {
  bool Moved = runCourier();
  Moved |= Packets.send();
  if (Packets.receive()) {
    Moved = true;
    runCourier();
    Packets.send();
  }
  Events += Moved;
  bool UnderWay = Packets.isUnderWay();
  return Moved      ? Activity::Moved
         : UnderWay ? Activity::UnderWay
                    : Activity::None;
}

Activity Network::tryStep() {
  if (Closing.load(std::memory_order_relaxed) || !tryLock())
    return Activity::None;
  if (Detached.load(std::memory_order_relaxed)) {
    Courier = {};
    Packets.detach();
  }
  if (!Courier.Step && RanksEnded.load(std::memory_order_relaxed))
    Packets.stopDelivering();
  if (TickDue.load(std::memory_order_relaxed) && TickDue.exchange(false))
    Life.tend(findStandstill());
  Activity Found = step();
  Locked.store(false, std::memory_order_release);
  return Found;
}

void Network::runDriver() {
  Pacer Pace(Room);
  for (Clock::time_point NextTick;;) {
    if (Clock::time_point Now = Clock::now(); Now >= NextTick) {
      NextTick = Now + Lifeline::Tick;
      TickDue = true;
    }
    if (Room != Pacer::Room::OwnCore && Attended.exchange(false))
      std::this_thread::sleep_for(Pacer::LongestSleep);
    else
      std::this_thread::sleep_for(Pace.pause(tryStep()));
  }
}

void Network::driveInBackground(uint32_t BusyThreads, HostedCourier Hosted) {
  Courier = std::move(Hosted);
  Driven = true;
  cpu_set_t Allowed = allowedCpus();
  uint32_t Cpus = CPU_COUNT(&Allowed), Sharers = Processes.CoreSharers;
  std::vector<cpu_set_t> Cores(Cpus);
  Cores.resize(Link.listCores(Allowed, Cores.data(), Cpus));
  std::optional<Pinning> Pinned =
      planPinning(Cores, Processes.CoreSharer, Sharers, BusyThreads);
  if (Pinned && Pinned->Driver)
    Room = Pacer::Room::OwnCore;
  else if (Courier.Step && Cpus / Sharers >= BusyThreads)
    Room = Pacer::Room::Enough;

  if (Pinned)
    pinThisThread(Pinned->Others);
  std::thread([this, Pinned] {
    if (Room == Pacer::Room::OwnCore)
      pinThisThread(*Pinned->Driver);
    runDriver();
  }).detach();
}

void Network::abandonCourier() {
  Detached = true;
  Locked.store(false, std::memory_order_release);
}

void Network::endRanks(bool Failed) {
  if (Offer None{}; !std::exchange(Connected, true))
    gatherFromAll<Offer>(Link, {&None, 1});
  if (Failed)
    Detached = true;
  RanksEnded = true;
  if (!Driven)
    driveInBackground();
}

void Network::close(int Status) {
  Closing = true;
  while (!tryLock())
    std::this_thread::yield();
  if (Process == 0)
    Life.dismiss(Status);
  Life.cancelReceive();
  Packets.cancelReceives();
  Link.close();
}

} // namespace mpi2gpu::host
