// Every option of a job takes a value within its limits, or refuses it by name.

#include "Fuzzer.h"

#include "host/JobOptions.h"
#include "host/Text.h"

#include <cassert>

using namespace mpi2gpu::host;

static void checkSize(std::optional<uint64_t> Size, const std::string &Text) {
  if (!Size)
    return;
  assert(*Size >= 1 && *Size <= uint64_t{1} << 50);
  if (Text.find_first_not_of("0123456789") == std::string::npos)
    assert(*Size == std::stoull(Text));
}

void mpi2gpu::fuzz(std::string_view Input) {
  const std::string Value(Input.substr(0, Input.find('\0')));
  for (const JobOption &Option : jobOptions()) {
    JobOptions Job;
    try {
      Option.parse(Job, Option.Flag, Value);
    } catch (const LaunchError &Refusal) {
      assert(std::string_view(Refusal.what()).find(Option.Flag) !=
             std::string::npos);
    }
    assert(Job.Ranks != 0U && Job.Ranks <= uint32_t{INT32_MAX});
    checkSize(Job.StackSize, Value);
    checkSize(Job.HeapSize, Value);
  }
}
