// Dates. The host works them out, since it has the time zones.

#include "platform/Host.h"
#include "process/Process.h"
#include "support/System.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

static_assert(sizeof(abi::CalendarTime::Fields) ==
              offsetof(tm, tm_isdst) + sizeof(int));

static constexpr size_t DateSize = 26;

static tm SharedParts;
static char SharedDate[DateSize];

static abi::Bytes zone() {
  const char *Entry = findVariable("TZ");
  return textOf(Entry ? Entry : "");
}

static abi::CalendarTime forHost(const tm &Parts) {
  abi::CalendarTime Time{.SecondsEastOfUtc = Parts.tm_gmtoff};
  memcpy(Time.Fields, &Parts, sizeof Time.Fields);
  return Time;
}

static void fromHost(const abi::CalendarTime &Time, tm &Parts) {
  memcpy(&Parts, Time.Fields, sizeof Time.Fields);
  Parts.tm_gmtoff = Time.SecondsEastOfUtc;
  Parts.tm_zone = intern(Time.ZoneName);
}

[[gnu::noinline]] static tm *split(time_t Seconds, bool IsUtc, tm &Parts) {
  abi::CalendarTime Time;
  if (callSystem(
          {LibcCall::SplitTime, {{Seconds, IsUtc}}, {zone()}, bufferOf(Time)}) <
      0)
    return nullptr;
  fromHost(Time, Parts);
  return &Parts;
}

[[gnu::noinline]] static time_t join(tm &Parts, bool IsUtc) {
  abi::CalendarTime Time = forHost(Parts);
  if (callSystem({LibcCall::JoinTime,
                  {{IsUtc}},
                  {platform::bytesOf(Time), zone()},
                  bufferOf(Time)}) < 0)
    return -1;
  fromHost(Time, Parts);
  return Time.Seconds;
}

[[gnu::noinline]] static char *printDate(const tm *Parts, char *Date) {
  if (!Parts)
    return failNull(EINVAL);
  auto Name = [](const char *Names, unsigned Count, unsigned Index) {
    return Index < Count ? Names + 3 * Index : "???";
  };
  int Length =
      snprintf(Date, DateSize, "%.3s %.3s%3d %.2d:%.2d:%.2d %ld\n",
               Name("SunMonTueWedThuFriSat", 7, Parts->tm_wday),
               Name("JanFebMarAprMayJunJulAugSepOctNovDec", 12, Parts->tm_mon),
               Parts->tm_mday, Parts->tm_hour, Parts->tm_min, Parts->tm_sec,
               1900L + Parts->tm_year);
  return size_t(Length) < DateSize ? Date : failNull(EOVERFLOW);
}

tm *gmtime(const time_t *Time) { return split(*Time, true, SharedParts); }
tm *localtime(const time_t *Time) { return split(*Time, false, SharedParts); }
tm *gmtime_r(const time_t *Time, tm *Parts) {
  return split(*Time, true, *Parts);
}
tm *localtime_r(const time_t *Time, tm *Parts) {
  return split(*Time, false, *Parts);
}

time_t mktime(tm *Parts) { return join(*Parts, false); }
time_t timegm(tm *Parts) { return join(*Parts, true); }
double difftime(time_t Later, time_t Earlier) {
  return Later < Earlier ? -double(uint64_t(Earlier) - Later)
                         : double(uint64_t(Later) - Earlier);
}

char *asctime(const tm *Parts) { return printDate(Parts, SharedDate); }
char *asctime_r(const tm *Parts, char *Date) { return printDate(Parts, Date); }
char *ctime(const time_t *Time) {
  return printDate(localtime(Time), SharedDate);
}
char *ctime_r(const time_t *Time, char *Date) {
  tm Parts;
  return printDate(split(*Time, false, Parts), Date);
}

/// Every call reads TZ anew, so nothing is left for this one to do.
void tzset() {}

size_t strftime(char *Text, size_t Capacity, const char *Format,
                const tm *Parts) {
  abi::CalendarTime Time = forHost(*Parts);
  // A program that fills in the structure itself leaves this pointer undefined.
  if (strstr(Format, "%Z") && Parts->tm_zone)
    strncpy(Time.ZoneName, Parts->tm_zone, sizeof Time.ZoneName - 1);
  return larger<int64_t>(
      callSystem({LibcCall::PrintTime,
                  {{int64_t(Capacity)}},
                  {platform::bytesOf(Time), zone(), textOf(Format)},
                  {Text, Capacity}}),
      0);
}

char *strptime(const char *Text, const char *Format, tm *Parts) {
  abi::CalendarTime Time = forHost(*Parts);
  abi::LibcNumbers None{};
  const abi::Bytes Request[] = {platform::bytesOf(None),
                                platform::bytesOf(Time), zone(), textOf(Format),
                                textOf(Text)};
  int Saved = errno;
  int64_t Length =
      callUntilServed(LibcCall::ParseTime, Request,
                      sizeof Request / sizeof *Request, bufferOf(Time));
  if (Length < 0)
    return failNull(Saved);
  memcpy(Parts, Time.Fields, sizeof Time.Fields);
  Parts->tm_gmtoff = Time.SecondsEastOfUtc;
  return const_cast<char *>(Text + Length);
}
