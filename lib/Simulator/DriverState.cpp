#include "Simulator/DriverState.h"

#include <algorithm>
#include <fstream>

namespace mpi2gpu::sim {

static thread_local const void *CurrentContext;

void DriverState::initialize() {
  if (!Devices.empty())
    return;
  Chosen = Settings::fromEnvironment();
  while (Devices.size() != Chosen.Gpus)
    Devices.emplace_back(Devices.size(), Pinned, Chosen.ChecksRaces);
}

std::deque<Device> &DriverState::devices() {
  if (Devices.empty())
    throw Error{Result::NotInitialized, "cuInit has not been called"};
  return Devices;
}

Device &DriverState::deviceNumbered(int Ordinal) {
  if (static_cast<size_t>(Ordinal) >= devices().size())
    throw Error{Result::InvalidDevice, "there is no such simulated GPU"};
  return Devices[Ordinal];
}

Device &DriverState::deviceOfContext(const void *Handle) {
  for (Device &Each : devices())
    if (&Each == Handle)
      return Each;
  throw Error{Result::InvalidContext,
              "the thread has no valid context; call cuCtxSetCurrent"};
}

Device &DriverState::deviceOfStream(cuda::Stream Handle) {
  if (!Handle)
    return current();
  for (Device *&Each : Streams) {
    if (reinterpret_cast<cuda::Stream>(&Each) == Handle) {
      Each->requireHealthy();
      return *Each;
    }
  }
  throw Error{Result::InvalidHandle, "there is no such stream"};
}

cuda::Stream DriverState::createStream() {
  return reinterpret_cast<cuda::Stream>(&Streams.emplace_back(&current()));
}

void DriverState::enablePeerAccess(cuda::Context To) {
  Device &From = idle("cuCtxEnablePeerAccess"), &Peer = deviceOfContext(To);
  if (!canAccessPeer(From, Peer))
    throw Error{Result::PeerAccessUnsupported,
                "there is no peer access between these two GPUs"};
  From.memory().link(Peer.memory(), Chosen.HasPeerAtomics);
}

Runner &DriverState::runner() {
  if (Live && Live->hasStarted())
    throw Error{Result::NotPermitted,
                "a kernel is live and running, and a second launch may wait "
                "for it; launch on every GPU before asking about any"};
  return Live ? *Live : Live.emplace(Chosen);
}

void DriverState::writeCounters() const {
  if (Chosen.CounterFile.empty())
    return;
  std::ofstream Out(Chosen.CounterFile);
  Out << "gpu,block,kind,warp_instructions,thread_instructions,sectors,bytes,"
         "atomics\n";
  for (size_t Gpu = 0; Gpu != Devices.size(); ++Gpu) {
    const std::vector<Statistics> &Blocks = Devices[Gpu].statistics();
    for (size_t Block = 0; Block != Blocks.size(); ++Block)
      for (const auto &[Kind, Its] : {std::pair("work", Blocks[Block].Work),
                                      {"polling", Blocks[Block].Polling}})
        Out << Gpu << ',' << Block << ',' << Kind << ',' << Its.WarpInstructions
            << ',' << Its.ThreadInstructions << ',' << Its.Sectors << ','
            << Its.Bytes << ',' << Its.Atomics << '\n';
  }
  if (!Out.flush())
    throw Error{Result::InvalidValue,
                format("cannot write '%s'; set MPI2GPU_SIM_COUNTERS to a file "
                       "that can be written",
                       Chosen.CounterFile.c_str())};
}

bool DriverState::poll(Device &Asked) {
  if (!Asked.isLive() || !Live)
    return false;
  Asked.poll();
  Live->start();
  bool IsOver = std::ranges::none_of(Devices, &Device::isLive);
  if (IsOver)
    Live.reset();
  Asked.requireHealthy();
  if (IsOver)
    writeCounters();
  return Asked.isLive();
}

void DriverState::setCurrent(cuda::Context Handle) {
  CurrentContext = Handle ? &deviceOfContext(Handle) : nullptr;
}

Device &DriverState::current() {
  Device &Its = deviceOfContext(CurrentContext);
  Its.requireHealthy();
  return Its;
}

Device &DriverState::idle(const char *Call) {
  if (std::ranges::any_of(devices(), &Device::isLive))
    throw Error{Result::NotPermitted,
                format("%s may wait for the kernel that is live, which may be "
                       "waiting for this thread",
                       Call)};
  return current();
}

Result DriverState::remember(const Error &Failure) {
  Latest[Failure.Code] =
      Explanations.insert(Failure.Explanation).first->c_str();
  return Failure.Code;
}

} // namespace mpi2gpu::sim
