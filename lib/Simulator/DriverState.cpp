#include "Simulator/DriverState.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

namespace mpi2gpu::sim {

constexpr unsigned DeviceCount = 1;

static thread_local const void *CurrentContext;

static uint64_t seedFromEnvironment() {
  const char *Text = std::getenv("MPI2GPU_SIM_SEED");
  if (!Text || !*Text)
    return 0;
  uint64_t Seed = 0;
  auto [End, Problem] = std::from_chars(Text, Text + std::strlen(Text), Seed);
  if (*End || Problem != std::errc())
    throw Error{Result::InvalidValue,
                format("MPI2GPU_SIM_SEED is '%s'; it must be a whole number "
                       "that is not negative",
                       Text)};
  return Seed;
}

static bool racesFromEnvironment() {
  const char *Text = std::getenv("MPI2GPU_SIM_RACES");
  std::string_view Value = Text && *Text ? Text : "0";
  if (Value != "0" && Value != "1")
    throw Error{Result::InvalidValue,
                format("MPI2GPU_SIM_RACES is '%s'; it must be 0 or 1", Text)};
  return Value == "1";
}

void DriverState::initialize() {
  while (Devices.size() != DeviceCount)
    Devices.emplace_back(Devices.size(), Pinned, seedFromEnvironment(),
                         racesFromEnvironment());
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
