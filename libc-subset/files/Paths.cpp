#include "files/Files.h"
#include "platform/Platform.h"
#include "process/Process.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

static int statusOf(const char *Path, struct stat &Status, bool Follow) {
  return callSystem(
      {LibcCall::PathStatus, {{Follow}}, {textOf(Path)}, bufferOf(Status)});
}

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

/// Tries names in place of the "XXXXXX" at the end of `Pattern`, until `Make`
/// does not fail with EEXIST.
static int tryNames(char *Pattern, auto Make) {
  constexpr char Blank[] = "XXXXXX";
  constexpr char Letters[] = "0123456789abcdefghijklmnopqrstuvwxyz"
                             "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  size_t Length = strlen(Pattern);
  if (Length < sizeof Blank - 1)
    return fail(EINVAL);
  char *Suffix = Pattern + Length - (sizeof Blank - 1);
  if (strcmp(Suffix, Blank) != 0)
    return fail(EINVAL);

  uint64_t State = platform::clock() ^ uint64_t(processId()) << 32;
  int Saved = errno;
  for (int Attempt = 0; Attempt < TMP_MAX; ++Attempt) {
    State = (State ^ State >> 32) * 0x9E3779B97F4A7C15 + 1;
    uint64_t Digits = State >> 16;
    for (char *At = Suffix; *At; ++At, Digits /= sizeof Letters - 1)
      *At = Letters[Digits % (sizeof Letters - 1)];
    int Result = Make();
    if (Result >= 0)
      errno = Saved;
    if (Result >= 0 || errno != EEXIST)
      return Result;
  }
  return -1;
}

int mkstemp(char *Pattern) {
  return tryNames(Pattern, [&] {
    return callOnPath(LibcCall::Open, Pattern, O_RDWR | O_CREAT | O_EXCL,
                      S_IRUSR | S_IWUSR);
  });
}

char *mkdtemp(char *Pattern) {
  auto Make = [&] {
    return callOnPath(LibcCall::MakeDirectory, Pattern, S_IRWXU);
  };
  return tryNames(Pattern, Make) < 0 ? nullptr : Pattern;
}

static bool chooseUnusedName(char *Pattern) {
  auto IsUnused = [&] {
    struct stat Status;
    if (statusOf(Pattern, Status, false) == 0)
      return fail(EEXIST);
    return errno == ENOENT ? 0 : -1;
  };
  return tryNames(Pattern, IsUnused) == 0;
}

char *mktemp(char *Pattern) {
  if (!chooseUnusedName(Pattern))
    *Pattern = '\0';
  return Pattern;
}

char *tmpnam(char *Name) {
  static char Shared[L_tmpnam];
  Name = strcpy(Name ? Name : Shared, P_tmpdir "/fileXXXXXX");
  return chooseUnusedName(Name) ? Name : nullptr;
}
