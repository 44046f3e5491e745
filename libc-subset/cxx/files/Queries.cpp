// The operations of <filesystem> that change nothing.

#include "cxx/files/Failure.h"

#include <climits>
#include <cstdlib>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

using mpi2gpu::cxx::Failure;

_LIBCPP_BEGIN_NAMESPACE_FILESYSTEM

static file_type typeInMode(mode_t Mode) {
  return S_ISREG(Mode)    ? file_type::regular
         : S_ISDIR(Mode)  ? file_type::directory
         : S_ISLNK(Mode)  ? file_type::symlink
         : S_ISCHR(Mode)  ? file_type::character
         : S_ISBLK(Mode)  ? file_type::block
         : S_ISFIFO(Mode) ? file_type::fifo
         : S_ISSOCK(Mode) ? file_type::socket
                          : file_type::unknown;
}

/// A missing file sets the code, but throws nothing.
static file_status statusOf(const path &Path, bool Follows, error_code *Code) {
  Failure Fails(Code, Follows ? "status" : "symlink_status", &Path);
  struct stat Facts;
  if ((Follows ? stat : lstat)(Path.c_str(), &Facts) == 0)
    return file_status(typeInMode(Facts.st_mode),
                       perms(Facts.st_mode) & perms::mask);
  bool IsMissing = errno == ENOENT || errno == ENOTDIR;
  if (Code || !IsMissing)
    Fails.with(errno);
  return file_status(IsMissing ? file_type::not_found : file_type::none);
}

file_status __status(const path &Path, error_code *Code) {
  return statusOf(Path, true, Code);
}
file_status __symlink_status(const path &Path, error_code *Code) {
  return statusOf(Path, false, Code);
}

/// Only the type is kept. The header asks again for anything else.
error_code directory_entry::__do_refresh() noexcept {
  error_code Code;
  file_type Type = __symlink_status(__p_, &Code).type();
  __data_ = __create_iter_result(Code ? file_type::none : Type);
  return Code;
}

uintmax_t __file_size(const path &Path, error_code *Code) {
  Failure Fails(Code, "cannot get file size", &Path);
  struct stat Facts;
  if (Fails.unless(stat(Path.c_str(), &Facts) == 0) ||
      Fails.with(S_ISREG(Facts.st_mode)   ? 0
                 : S_ISDIR(Facts.st_mode) ? EISDIR
                                          : ENOTSUP))
    return -1;
  return Facts.st_size;
}

uintmax_t __hard_link_count(const path &Path, error_code *Code) {
  struct stat Facts;
  if (Failure(Code, "cannot get link count", &Path)
          .unless(stat(Path.c_str(), &Facts) == 0))
    return -1;
  return Facts.st_nlink;
}

file_time_type __last_write_time(const path &Path, error_code *Code) {
  struct stat Facts;
  if (Failure(Code, "cannot get file time", &Path)
          .unless(stat(Path.c_str(), &Facts) == 0))
    return file_time_type::min();
  return file_time_type(chrono::seconds(Facts.st_mtim.tv_sec)) +
         chrono::nanoseconds(Facts.st_mtim.tv_nsec);
}

bool __equivalent(const path &First, const path &Second, error_code *Code) {
  Failure Fails(Code, "cannot check file equivalence", &First, &Second);
  struct stat A, B;
  bool HasFirst = stat(First.c_str(), &A) == 0;
  bool HasSecond = stat(Second.c_str(), &B) == 0;
  return !Fails.unless(HasFirst || HasSecond) && HasFirst && HasSecond &&
         A.st_dev == B.st_dev && A.st_ino == B.st_ino;
}

bool __fs_is_empty(const path &Path, error_code *Code) {
  Failure Fails(Code, "cannot check if file is empty", &Path);
  error_code Cause;
  bool IsEmpty = is_directory(Path, Cause)
                     ? directory_iterator(Path, Cause) == directory_iterator()
                     : file_size(Path, Cause) == 0;
  return !Fails.with(Cause) && IsEmpty;
}

space_info __space(const path &Path, error_code *Code) {
  struct statvfs Facts;
  if (Failure(Code, "cannot get free space", &Path)
          .unless(statvfs(Path.c_str(), &Facts) == 0))
    return {UINTMAX_MAX, UINTMAX_MAX, UINTMAX_MAX};
  return {Facts.f_blocks * Facts.f_frsize, Facts.f_bfree * Facts.f_frsize,
          Facts.f_bavail * Facts.f_frsize};
}

/// `Fill` writes a path in zeroed room, and says whether it could.
static path fetchPath(const Failure &Fails, auto Fill) {
  string Room(PATH_MAX, '\0');
  return Fails.unless(Fill(Room.data())) ? "" : Room.c_str();
}

path __current_path(error_code *Code) {
  return fetchPath({Code, "cannot get current path"},
                   [](char *Room) { return getcwd(Room, PATH_MAX); });
}

path __canonical(const path &Path, error_code *Code) {
  return fetchPath({Code, "cannot make canonical path", &Path},
                   [&](char *Room) { return realpath(Path.c_str(), Room); });
}

path __read_symlink(const path &Path, error_code *Code) {
  return fetchPath({Code, "read_symlink", &Path}, [&](char *Room) {
    return readlink(Path.c_str(), Room, PATH_MAX) >= 0;
  });
}

path __absolute(const path &Path, error_code *Code) {
  if (Failure(Code, "cannot make absolute path", &Path)
          .with(Path.empty() ? EINVAL : 0))
    return {};
  if (Path.is_absolute())
    return Path;
  path Here = __current_path(Code);
  return Here.empty() ? Here : Here / Path;
}

path __weakly_canonical(const path &Path, error_code *Code) {
  Failure Fails(Code, "cannot make canonical path", &Path);
  path Start;
  error_code Cause;
  auto Next = Path.begin();
  for (; Next != Path.end() && exists(Start / *Next, Cause); ++Next)
    Start /= *Next;
  if (!Cause && !Start.empty())
    Start = canonical(Start, Cause);
  if (Fails.with(Cause))
    return {};
  for (; Next != Path.end(); ++Next)
    Start /= *Next;
  return Start.lexically_normal();
}

path __temp_directory_path(error_code *Code) {
  path Folder = "/tmp";
  for (const char *Name : {"TEMPDIR", "TEMP", "TMP", "TMPDIR"})
    if (const char *Value = getenv(Name))
      Folder = Value;
  Failure Fails(Code, "temp_directory_path", &Folder);
  error_code Cause;
  if (is_directory(Folder, Cause))
    return Folder;
  Fails.with(Cause ? Cause.value() : ENOTDIR);
  return {};
}

_LIBCPP_END_NAMESPACE_FILESYSTEM
