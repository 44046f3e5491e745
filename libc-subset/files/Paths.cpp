#include "files/Files.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

int stat(const char *Path, struct stat *Status) {
  return statusOf(Path, *Status, true);
}

int lstat(const char *Path, struct stat *Status) {
  return statusOf(Path, *Status, false);
}

int access(const char *Path, int Mode) {
  return callOnPath(LibcCall::Access, Path, Mode);
}

int chmod(const char *Path, mode_t Mode) {
  return callOnPath(LibcCall::SetMode, Path, Mode);
}

int utime(const char *Path, const utimbuf *Times) {
  return callSystem({LibcCall::SetTimes,
                     {{Times != nullptr, Times ? Times->actime : 0,
                       Times ? Times->modtime : 0}},
                     {textOf(Path)}});
}

int mkdir(const char *Path, mode_t Mode) {
  return callOnPath(LibcCall::MakeDirectory, Path, Mode);
}

int rmdir(const char *Path) {
  return callOnPath(LibcCall::RemoveDirectory, Path);
}

int chdir(const char *Path) {
  return callOnPath(LibcCall::ChangeDirectory, Path);
}

int unlink(const char *Path) { return callOnPath(LibcCall::Unlink, Path); }

mode_t umask(mode_t Mask) { return callSystem({LibcCall::SetMask, {{Mask}}}); }

int remove(const char *Path) {
  int Result = callOnPath(LibcCall::Unlink, Path);
  return Result < 0 && errno == EISDIR
             ? callOnPath(LibcCall::RemoveDirectory, Path)
             : Result;
}

int rename(const char *From, const char *To) {
  return callSystem({LibcCall::Rename, {}, {textOf(From), textOf(To)}});
}

int link(const char *Target, const char *Path) {
  return callSystem({LibcCall::Link, {}, {textOf(Path), textOf(Target)}});
}

int symlink(const char *Target, const char *Path) {
  return callSystem({LibcCall::Link, {{true}}, {textOf(Path), textOf(Target)}});
}

ssize_t readlink(const char *Path, char *Target, size_t Capacity) {
  int64_t Length =
      callSystem({LibcCall::ReadLink, {}, {textOf(Path)}, {Target, Capacity}});
  return Length < 0 ? -1 : ssize_t(smaller<size_t>(Length, Capacity));
}

int truncate(const char *Path, off_t Size) {
  int Descriptor = callOnPath(LibcCall::Open, Path, O_WRONLY);
  if (Descriptor < 0)
    return -1;
  int Result = callOnDescriptor(LibcCall::Resize, Descriptor, Size);
  return Result | callOnDescriptor(LibcCall::Close, Descriptor);
}

[[gnu::noinline]] char *libc::resolvePath(const char *Path, char *Resolved,
                                          size_t Capacity) {
  char *Into = Resolved ? Resolved : static_cast<char *>(malloc(Capacity));
  if (!Into)
    return nullptr;
  int64_t Length =
      callSystem({LibcCall::Resolve, {}, {textOf(Path)}, {Into, Capacity}});
  if (Length >= 0 && size_t(Length) < Capacity)
    return Into;
  if (!Resolved)
    free(Into);
  return Length < 0 ? nullptr : failNull(ERANGE);
}

char *realpath(const char *Path, char *Resolved) {
  return Path ? resolvePath(Path, Resolved, PATH_MAX) : failNull(EINVAL);
}

char *getcwd(char *Path, size_t Capacity) {
  if (Path && !Capacity)
    return failNull(EINVAL);
  return resolvePath(".", Path, Capacity ? Capacity : PATH_MAX);
}
