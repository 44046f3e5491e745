#include "gaspi/Statistics.h"

#include "gaspi/Call.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;

uint64_t gaspi::Counters[CounterCount];

constexpr struct {
  const char *Name, *Description;
} Labels[CounterCount] = {
    {"bytes_written", "The bytes of this rank's writes"},
    {"bytes_read", "The bytes of this rank's reads"},
};

static bool checkCounter(gaspi_statistic_counter_t Id) {
  return require(Id < CounterCount, GASPI_ERR_INV_NUM);
}

/// All counters are of level 0, and so always on.
gaspi_return_t gaspi_statistic_verbosity_level(gaspi_number_t) {
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_statistic_counter_max(gaspi_number_t *Count) {
  return leave(give(Count, CounterCount));
}

gaspi_return_t gaspi_statistic_counter_info(
    gaspi_statistic_counter_t Id, gaspi_statistic_argument_t *Argument,
    gaspi_string_t *Name, gaspi_string_t *Description, gaspi_number_t *Level) {
  if (!checkCounter(Id) || !checkPointers(Argument, Name, Description, Level))
    return LastFailure;
  *Argument = GASPI_STATISTIC_ARGUMENT_NONE;
  *Name = const_cast<char *>(Labels[Id].Name);
  *Description = const_cast<char *>(Labels[Id].Description);
  *Level = 0;
  return GASPI_SUCCESS;
}

gaspi_return_t gaspi_statistic_counter_get(gaspi_statistic_counter_t Id,
                                           gaspi_number_t,
                                           unsigned long *Value) {
  return leave(checkCounter(Id) && give(Value, Counters[Id]));
}

gaspi_return_t gaspi_statistic_counter_reset(gaspi_statistic_counter_t Id) {
  return leave(checkCounter(Id) && give(&Counters[Id], 0));
}
