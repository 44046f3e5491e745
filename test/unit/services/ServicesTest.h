// Calls to libc's services, made as ranks make them, in a scratch folder.

#ifndef MPI2GPU_TEST_UNIT_SERVICES_SERVICESTEST_H
#define MPI2GPU_TEST_UNIT_SERVICES_SERVICESTEST_H

#include "abi/LibcCalls.h"
#include "host/services/LibcServices.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

namespace mpi2gpu::host {

template <typename T> std::string bytesOf(const T &Object) {
  return {reinterpret_cast<const char *>(&Object), sizeof Object};
}

class ServicesTest : public testing::Test {
protected:
  /// The process's limit while a test runs.
  static constexpr uint32_t DescriptorLimit = 32;

  void SetUp() override;
  void TearDown() override;

  /// Returns the value, or an errno value negated.
  int64_t send(uint32_t Rank, abi::LibcCall Call, const std::string &Request);
  int64_t call(uint32_t Rank, abi::LibcCall Call, abi::LibcNumbers Numbers,
               const std::string &Data = "");

  /// A path in the scratch folder, with its terminator.
  std::string path(const std::string &Name) const;

  /// What has been written to the console.
  static std::string &shown();

  std::string Reply;

private:
  Console Terminal{1, false};
  std::unique_ptr<LibcServices> Services;
  std::string Folder;
  rlimit OriginalLimit{};
};

} // namespace mpi2gpu::host

#endif
