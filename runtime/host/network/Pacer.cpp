#include "host/network/Pacer.h"

#include "host/Spinning.h"

#include <algorithm>
#include <sys/prctl.h>
#include <thread>
#include <utility>

using namespace std::chrono_literals;

namespace mpi2gpu::host {

Pacer::Pacer(Room Available) : Available(Available) {
  // Otherwise every sleep takes 50 us longer.
  prctl(PR_SET_TIMERSLACK, 1000UL);
}

static constexpr Pacer::Clock::duration ShortestSleep = 10us;

bool Pacer::yield(Clock::time_point Now) {
  if (Now < NoYieldUntil)
    return false;
  std::this_thread::yield();
  if (Clock::now() > Now + 500us)
    NoYieldUntil = Now + 50ms;
  return true;
}

void Pacer::giveWay() {
  if (!yield(Clock::now()))
    std::this_thread::sleep_for(ShortestSleep);
}

Pacer::Clock::duration Pacer::pause(Activity Found) {
  if (Found == Activity::Moved) {
    restart();
    return {};
  }
  Clock::time_point Now = Clock::now();
  if (!std::exchange(Quiet, true))
    QuietSince = Now;
  Clock::duration Waited = Now - QuietSince;
  // Long enough for an answer over TCP, or for the peer to copy some megabytes.
  Clock::duration Spin = Found == Activity::UnderWay ? 2ms : 100us;
  if (Waited < (Available == Room::Crowded ? 1us : Spin)) {
    relax();
    return {};
  }
  bool Eager = Available == Room::OwnCore || Found == Activity::UnderWay;
  if ((Available == Room::OwnCore || Waited < (Eager ? 100ms : 2ms)) &&
      yield(Now))
    return {};
  return std::clamp<Clock::duration>(Waited / 8, ShortestSleep,
                                     Eager ? 50us : LongestSleep);
}

} // namespace mpi2gpu::host
