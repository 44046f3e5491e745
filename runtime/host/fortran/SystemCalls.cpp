// The system calls of Flang's library. They become calls of the current rank's,
// with its descriptors, its working directory and its lines of output.

#include "host/fortran/Caller.h"

#include "abi/LibcCalls.h"

#include <cerrno>
#include <cstdarg>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mpi2gpu::host::fortran {

using abi::LibcCall;

static int64_t ask(LibcCall Call, abi::LibcNumbers Numbers,
                   std::string_view Bytes = {}, void *Into = nullptr) {
  std::string Request(reinterpret_cast<char *>(&Numbers), sizeof Numbers);
  Request += Bytes;
  for (;; Current->Pause()) {
    std::string Reply;
    abi::HostReply Answer = Current->Libc.serve(
        Current->Rank, static_cast<abi::HostCall>(Call), Request, Reply);
    if (Answer.Error == abi::NotYet && Current->Pause)
      continue;
    if (Into)
      Reply.copy(static_cast<char *>(Into), Reply.size());
    errno = Answer.Error == abi::NotYet ? EIO : Answer.Error;
    return Answer.Value;
  }
}

static std::string pathInRank(const char *Path) {
  return Current->Connected.unmarked(Path) + '\0';
}

static int askStatus(LibcCall Call, int Number, std::string_view Path,
                     struct stat &Status) {
  abi::FileStatus Found{};
  int Result = ask(Call, {Number}, Path, &Found);
  Status = {};
  Status.st_mode = Found.Mode;
  Status.st_size = Found.Size;
  return Result;
}

static bool isStandard(int Descriptor) { return Descriptor <= STDERR_FILENO; }

extern "C" {

int __wrap_open(const char *Path, int Flags, ...) {
  if (std::optional<int> Standard = Current->Connected.standardStream(Path))
    return *Standard;
  int Asked = (Flags & O_ACCMODE) | (Flags & O_CREAT ? abi::OpenCreate : 0) |
              (Flags & O_EXCL ? abi::OpenExclusive : 0) |
              (Flags & O_TRUNC ? abi::OpenTruncate : 0);
  return ask(LibcCall::Open, {Asked, 0666}, pathInRank(Path));
}

/// The library unlinks a scratch file at once, by the name that it gets back.
int __wrap_mkstemp(char *Name) {
  *Name = '\0';
  return ask(LibcCall::OpenTemporary, {});
}

int __wrap_unlink(const char *Path) {
  return *Path ? ask(LibcCall::Unlink, {}, pathInRank(Path)) : 0;
}

int __wrap_access(const char *Path, int Mode) {
  return ask(LibcCall::Access, {Mode}, pathInRank(Path));
}

int __wrap_stat(const char *Path, struct stat *Status) {
  return askStatus(LibcCall::PathStatus, true, pathInRank(Path), *Status);
}

int __wrap_fstat(int Descriptor, struct stat *Status) {
  int Result = askStatus(LibcCall::Status, Descriptor, {}, *Status);
  // Ranks share the standard streams, and must not position them.
  if (isStandard(Descriptor))
    Status->st_mode = S_IFIFO;
  return Result;
}

/// The library writes to a terminal after each statement, so that nothing
/// printed is lost in a crash.
int __wrap_isatty(int Descriptor) { return isStandard(Descriptor); }

int __wrap_close(int Descriptor) { return ask(LibcCall::Close, {Descriptor}); }

ssize_t __wrap_read(int Descriptor, void *Into, size_t Size) {
  return ask(LibcCall::Read, {Descriptor, abi::AtPosition, int64_t(Size)}, {},
             Into);
}

ssize_t __wrap_write(int Descriptor, const char *From, size_t Size) {
  return ask(LibcCall::Write, {Descriptor, abi::AtPosition},
             {From, std::min(Size, abi::LongestTransfer)});
}

off_t __wrap_lseek64(int Descriptor, off_t Offset, int Whence) {
  return ask(LibcCall::Seek, {Descriptor, Offset, Whence});
}

int __wrap_ftruncate(int Descriptor, off_t Size) {
  return isStandard(Descriptor) ? 0 : ask(LibcCall::Resize, {Descriptor, Size});
}

/// Each rank closes its own units.
int __wrap_atexit(void (*)()) { return 0; }
}

} // namespace mpi2gpu::host::fortran
