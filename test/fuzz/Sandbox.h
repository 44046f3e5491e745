// The host's services, for a fuzzer that must touch nothing but its own folder.
//
// No fuzzed byte ever becomes a path. Every path, pattern and time zone is
// replaced by one from a short list, none of which leads upwards, and a call
// that is not listed here never reaches the services. None of the listed ones
// runs a command, sends a signal or opens a socket. Files stay small, stdin is
// an empty file, and what ranks print is dropped.
//
// Should the services themselves go astray, Landlock, where the kernel has it,
// lets the process change nothing outside the folder that it was started in.

#ifndef MPI2GPU_TEST_FUZZ_SANDBOX_H
#define MPI2GPU_TEST_FUZZ_SANDBOX_H

#include "host/services/LibcServices.h"

#include <sys/resource.h>

namespace mpi2gpu::host {

/// While one exists, a new folder is the working directory.
class Sandbox final : public LibcServices {
public:
  Sandbox();
  ~Sandbox() override;

  abi::HostReply serve(uint32_t Rank, abi::HostCall Call,
                       std::string_view Request, std::string &Reply) override;
  void finish() override { Real->finish(); }

private:
  std::string Folder;
  rlimit FileSize;
  Console Terminal{2, false};
  std::unique_ptr<LibcServices> Real;
};

} // namespace mpi2gpu::host

#endif
