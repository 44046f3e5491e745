#include "host/JobOptions.h"
#include "host/Arithmetic.h"
#include "host/Text.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::host;

/// Leaves no bad value behind to fail the next test.
static JobOptions optionsWith(const char *Variable, const char *Text) {
  struct Setting {
    ~Setting() { unsetenv(Name); }
    const char *Name;
  } Temporary{Variable};
  setenv(Variable, Text, 1);
  return JobOptions::fromEnvironment();
}

static uint64_t heapSize(const char *Text) {
  return optionsWith("MPI2GPU_HEAP_SIZE", Text).HeapSize.value_or(0);
}

TEST(JobOptions, ReadsSizesAsPeopleWriteThem) {
  EXPECT_EQ(heapSize("4096"), 4096U);
  EXPECT_EQ(heapSize("100B"), 100U);
  for (const char *Text : {"64k", "64K", "64kb", "64KB", "64KiB"})
    EXPECT_EQ(heapSize(Text), 64 * KiB) << Text;
  EXPECT_EQ(heapSize("1.5G"), 1536 * MiB);
  EXPECT_EQ(heapSize("2T"), 2048 * GiB);
}

TEST(JobOptions, ReadsATimeoutInSeconds) {
  auto Timeout = [](const char *Text) {
    return optionsWith("MPI2GPU_TIMEOUT", Text).Timeout;
  };
  EXPECT_EQ(Timeout("0.5"), 0.5);
  for (const char *Text : {"0", "-1", "1s", "nan", "inf"})
    EXPECT_THROW(Timeout(Text), LaunchError) << Text;
  EXPECT_EQ(Timeout(""), std::nullopt);
}

TEST(JobOptions, RefusesWhatIsNoSize) {
  for (const char *Text : {"0", "-1", "K", "1X", "1KK", "1ib", "1,5G", "1e3",
                           "nan", "inf", "0.1", "2000T"})
    EXPECT_THROW(heapSize(Text), LaunchError) << Text;
}
