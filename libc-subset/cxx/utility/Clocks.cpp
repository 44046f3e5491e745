#include <chrono>
#include <ctime>

static std::chrono::nanoseconds readClock(clockid_t Clock) {
  timespec Now;
  clock_gettime(Clock, &Now);
  return std::chrono::seconds(Now.tv_sec) +
         std::chrono::nanoseconds(Now.tv_nsec);
}

using std::chrono::file_clock;
using std::chrono::steady_clock;
using std::chrono::system_clock;

const bool steady_clock::is_steady;
const bool system_clock::is_steady;

steady_clock::time_point steady_clock::now() noexcept {
  return time_point(readClock(CLOCK_MONOTONIC));
}

system_clock::time_point system_clock::now() noexcept {
  return time_point(readClock(CLOCK_REALTIME));
}

time_t system_clock::to_time_t(const time_point &Moment) noexcept {
  return std::chrono::duration_cast<std::chrono::seconds>(
             Moment.time_since_epoch())
      .count();
}

system_clock::time_point system_clock::from_time_t(time_t Moment) noexcept {
  return time_point(std::chrono::seconds(Moment));
}

file_clock::time_point file_clock::now() noexcept {
  return time_point(readClock(CLOCK_REALTIME));
}
