// Time and text.

#include "gaspi/Call.h"

#include <stdarg.h>

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;

// From libc-subset, so that the text keeps its place among the rank's output.
extern "C" int vprintf(const char *Format, va_list Arguments);

/// By code, from GASPI_ERROR on.
constexpr const char *ErrorTexts[] = {
    "the call failed",
    "no error",
    "the time ran out",
    "the limit on open files is reached",
    "the environment does not allow this",
    "a port is in use",
    "a value of the configuration is out of range",
    "GASPI is not running",
    "GASPI has been started already",
    "a pointer is null",
    "a segment may not have this size",
    "the segment does not exist, or a new one cannot have this id",
    "the group does not exist, or is not in the state that the call needs",
    "the rank does not exist, or is not allowed here",
    "the queue does not exist, or no more can be made",
    "the offset is outside the local segment",
    "the offset is outside the remote segment",
    "the size does not fit the segment, the message or the limit",
    "a notification may not have the value 0",
    "the segment has no notification with this id",
    "the count is out of range",
    "the size is out of range",
    "the limit on segments is reached",
    "the limit on groups is reached",
    "the queue is full until gaspi_wait empties it",
    "the offset is not a multiple of 8",
    "another collective call on the group is unfinished",
    "the device failed",
    "the network failed",
    "there is not enough memory",
};
static_assert(sizeof ErrorTexts / sizeof *ErrorTexts ==
              GASPI_ERR_MEMALLOC - GASPI_ERROR + 1);

static gaspi_string_t describe(int Code) {
  const bool IsKnown = Code >= GASPI_ERROR && Code <= GASPI_ERR_MEMALLOC;
  return const_cast<char *>(IsKnown ? ErrorTexts[Code - GASPI_ERROR]
                                    : "this is no code of GASPI");
}

gaspi_string_t gaspi_error_str(gaspi_return_t Code) { return describe(Code); }

/// The text is a copy, since some programs free it.
gaspi_return_t gaspi_print_error(gaspi_return_t Code, gaspi_string_t *Text) {
  if (!checkPointers(Text))
    return LastFailure;
  const char *Original = describe(Code);
  size_t Size = 0;
  while (Original[Size++])
    ;
  *Text = core::allocateArray<char>(Size);
  platform::copy(*Text, Original, Size);
  return GASPI_SUCCESS;
}

void gaspi_printf(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  vprintf(Format, Arguments);
  va_end(Arguments);
}

/// All ranks have the same stdout.
void gaspi_printf_to(gaspi_rank_t, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  vprintf(Format, Arguments);
  va_end(Arguments);
}

/// A rank has no mask of its own.
void gaspi_print_affinity_mask() {}

/// Nanoseconds since this rank first asked, which a float can still resolve.
static uint64_t elapsed() {
  static uint64_t Origin = UINT64_MAX;
  core::poll();
  const uint64_t Now = platform::clock();
  Origin = core::min(Origin, Now);
  return Now - Origin;
}

gaspi_return_t gaspi_time_ticks(gaspi_cycles_t *Ticks) {
  return leave(give(Ticks, elapsed()));
}

/// Programs divide ticks by it, so it is the clock's and not a processor's.
gaspi_return_t gaspi_cpu_frequency(gaspi_float *Megahertz) {
  return leave(give(Megahertz, 1000));
}

gaspi_return_t gaspi_time_get(gaspi_time_t *Milliseconds) {
  return leave(give(Milliseconds, 1e-6 * double(elapsed())));
}

void gaspi_delay() { core::poll(); }
