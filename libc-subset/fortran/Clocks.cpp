// The clocks and the calendar.

#include "fortran/Descriptor.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

namespace mpi2gpu::fortran {

static int64_t largestOfKind(int Kind) {
  return Kind >= 8 ? INT64_MAX : (int64_t{1} << (8 * Kind - 1)) - 1;
}

static void printTime(char *Into, size_t Room, const char *Format,
                      const tm &Time) {
  char Text[32];
  if (Into)
    copyText(Into, Room, Text, strftime(Text, sizeof Text, Format, &Time));
}

static tm localNow() {
  time_t Now = time(nullptr);
  return *localtime(&Now);
}

extern "C" {

double ENTRY(CpuTime)() { return double(clock()) / CLOCKS_PER_SEC; }

int64_t ENTRY(SystemClockCountRate)(int Kind) {
  return Kind >= 8 ? 1'000'000'000 : 1000;
}

int64_t ENTRY(SystemClockCountMax)(int Kind) { return largestOfKind(Kind); }

int64_t ENTRY(SystemClockCount)(int Kind) {
  timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  int64_t Rate = ENTRY(SystemClockCountRate)(Kind);
  return (Now.tv_sec * Rate + Now.tv_nsec / (1'000'000'000 / Rate)) &
         largestOfKind(Kind);
}

void ENTRY(Etime)(const Descriptor *Parts, const Descriptor *Total,
                  const char *, int) {
  float Used = ENTRY(CpuTime)();
  for (size_t Index = 0; Parts && Index < 2 && Index < Parts->count(); ++Index)
    *reinterpret_cast<float *>(Parts->at(Index)) = Index == 0 ? Used : 0;
  if (Total)
    *reinterpret_cast<float *>(Total->Base) = Used;
}

/// As a function it has no `Total`, and the link step then passes null.
float dtime_(float *Parts, float *Total) {
  static double Before;
  double Now = ENTRY(CpuTime)();
  Parts[0] = Now - Before;
  Parts[1] = 0;
  Before = Now;
  if (Total)
    *Total = Parts[0];
  return Parts[0];
}

int mclock_() { return clock(); }

int64_t ENTRY(time)() { return time(nullptr); }

void ENTRY(Sleep)(int64_t Seconds) {
  timespec Span{Seconds};
  nanosleep(&Span, nullptr);
}

void ENTRY(DateAndTime)(char *Date, size_t DateRoom, char *Time,
                        size_t TimeRoom, char *Zone, size_t ZoneRoom,
                        const char *, int, const Descriptor *Values) {
  timespec Now;
  timespec_get(&Now, TIME_UTC);
  const tm Local = *localtime(&Now.tv_sec);
  int64_t Milliseconds = Now.tv_nsec / 1'000'000;
  char WithFraction[16];
  snprintf(WithFraction, sizeof WithFraction, "%%H%%M%%S.%03d",
           int(Milliseconds));
  printTime(Date, DateRoom, "%Y%m%d", Local);
  printTime(Time, TimeRoom, WithFraction, Local);
  printTime(Zone, ZoneRoom, "%z", Local);
  const int64_t Fields[] = {Local.tm_year + 1900, Local.tm_mon + 1,
                            Local.tm_mday,        Local.tm_gmtoff / 60,
                            Local.tm_hour,        Local.tm_min,
                            Local.tm_sec,         Milliseconds};
  for (size_t Index = 0; Values && Index < 8 && Index < Values->count();
       ++Index)
    Values->setInteger(Index, Fields[Index]);
}

void fdate_(char *Text, size_t Room) {
  printTime(Text, Room, "%a %b %e %H:%M:%S %Y", localNow());
}

void idate_(int *Values) {
  const tm Now = localNow();
  Values[0] = Now.tm_mday;
  Values[1] = Now.tm_mon + 1;
  Values[2] = Now.tm_year + 1900;
}

void itime_(int *Values) {
  const tm Now = localNow();
  Values[0] = Now.tm_hour;
  Values[1] = Now.tm_min;
  Values[2] = Now.tm_sec;
}

/// Seconds since a time of day, which may be yesterday's.
float ENTRY(Secnds)(const float &Start, const char *, int) {
  timespec Now;
  timespec_get(&Now, TIME_UTC);
  const tm *Local = localtime(&Now.tv_sec);
  float Today = (Local->tm_hour * 60 + Local->tm_min) * 60 + Local->tm_sec +
                Now.tv_nsec * 1e-9;
  return Today - Start + (Today < Start ? 24 * 60 * 60 : 0);
}
}

} // namespace mpi2gpu::fortran
