// The status of a file system, in POSIX's form and in Linux's.

#include "support/System.h"

#include <sys/statfs.h>
#include <sys/statvfs.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

static_assert(sizeof(struct statfs) == sizeof(abi::FileSystemStatus));

static int describe(const char *Path, struct statfs &Status) {
  return callSystem(
      {LibcCall::DescribeFileSystem, {}, {textOf(Path)}, bufferOf(Status)});
}

int statfs(const char *Path, struct statfs *Status) {
  return describe(Path, *Status);
}

int statvfs(const char *Path, struct statvfs *Status) {
  constexpr unsigned long FlagsAreValid = 0x20;
  struct statfs Linux;
  if (describe(Path, Linux) < 0)
    return -1;
  *Status = {.f_bsize = uint64_t(Linux.f_bsize),
             .f_frsize =
                 uint64_t(Linux.f_frsize ? Linux.f_frsize : Linux.f_bsize),
             .f_blocks = Linux.f_blocks,
             .f_bfree = Linux.f_bfree,
             .f_bavail = Linux.f_bavail,
             .f_files = Linux.f_files,
             .f_ffree = Linux.f_ffree,
             .f_favail = Linux.f_ffree,
             .f_fsid = __builtin_bit_cast(uint64_t, Linux.f_fsid),
             .f_flag = Linux.f_flags & ~FlagsAreValid,
             .f_namemax = uint64_t(Linux.f_namelen)};
  return 0;
}
