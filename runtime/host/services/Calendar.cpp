#include "host/services/Calendar.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace mpi2gpu::host {

static constexpr int tm::*Fields[] = {
    &tm::tm_sec,  &tm::tm_min,  &tm::tm_hour, &tm::tm_mday, &tm::tm_mon,
    &tm::tm_year, &tm::tm_wday, &tm::tm_yday, &tm::tm_isdst};

/// The result points into `Time`.
static tm fromRank(abi::CalendarTime &Time) {
  tm Parts{};
  for (size_t Index = 0; Index < std::size(Fields); ++Index)
    Parts.*Fields[Index] = Time.Fields[Index];
  Parts.tm_gmtoff = Time.SecondsEastOfUtc;
  Time.ZoneName[sizeof Time.ZoneName - 1] = '\0';
  Parts.tm_zone = Time.ZoneName;
  return Parts;
}

static abi::CalendarTime forRank(time_t Seconds, const tm &Parts) {
  abi::CalendarTime Time{Seconds, Parts.tm_gmtoff};
  for (size_t Index = 0; Index < std::size(Fields); ++Index)
    Time.Fields[Index] = Parts.*Fields[Index];
  std::snprintf(Time.ZoneName, sizeof Time.ZoneName, "%s", Parts.tm_zone);
  return Time;
}

/// The host's libc takes the zone from the environment alone. That is written
/// only for a rank that has changed its own.
static bool enterZone(Request &Asked) {
  const char *Entry = Asked.Data.text();
  if (!Entry)
    return false;
  const char *Wanted = std::strncmp(Entry, "TZ=", 3) == 0 ? Entry + 3 : nullptr;
  const char *Present = std::getenv("TZ");
  if (Wanted && (!Present || std::strcmp(Wanted, Present) != 0))
    setenv("TZ", Wanted, 1);
  else if (!Wanted && Present)
    unsetenv("TZ");
  tzset();
  return true;
}

Outcome wallClock() {
  timespec Now;
  clock_gettime(CLOCK_REALTIME, &Now);
  return Now.tv_sec * 1'000'000'000 + Now.tv_nsec;
}

Outcome splitTime(Request &Asked) {
  if (!enterZone(Asked))
    return -EINVAL;
  time_t Seconds = Asked.number(0);
  tm Parts;
  if (!(Asked.number(1) ? gmtime_r : localtime_r)(&Seconds, &Parts))
    return -EOVERFLOW;
  return Asked.replyWith(forRank(Seconds, Parts));
}

Outcome joinTime(Request &Asked) {
  auto Time = Asked.Data.object<abi::CalendarTime>();
  if (!Time || !enterZone(Asked))
    return -EINVAL;
  // -1 is a valid time, but no day of the week.
  tm Parts = fromRank(*Time);
  Parts.tm_wday = -1;
  time_t Seconds = (Asked.number(0) ? timegm : mktime)(&Parts);
  if (Parts.tm_wday < 0)
    return -EOVERFLOW;
  return Asked.replyWith(forRank(Seconds, Parts));
}

Outcome printTime(Request &Asked) {
  auto Time = Asked.Data.object<abi::CalendarTime>();
  const char *Format = Time && enterZone(Asked) ? Asked.Data.text() : nullptr;
  if (!Format)
    return -EINVAL;
  tm Parts = fromRank(*Time);
  std::string Text(std::min<uint64_t>(Asked.number(0), abi::LongestTransfer),
                   '\0');
  Text.resize(std::strftime(Text.data(), Text.size(), Format, &Parts));
  return Asked.replyWithText(Text);
}

Outcome parseTime(Request &Asked) {
  auto Time = Asked.Data.object<abi::CalendarTime>();
  const char *Format = Time && enterZone(Asked) ? Asked.Data.text() : nullptr;
  const char *Text = Asked.Data.text();
  if (!Format || !Text)
    return -EINVAL;
  tm Parts = fromRank(*Time);
  const char *End = strptime(Text, Format, &Parts);
  if (!End)
    return -EINVAL;
  Asked.replyWith(forRank(0, Parts));
  return End - Text;
}

} // namespace mpi2gpu::host
