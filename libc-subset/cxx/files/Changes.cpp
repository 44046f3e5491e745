// The operations of <filesystem> that make, change and remove files.

#include "cxx/files/Failure.h"

#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>
#include <vector>

using mpi2gpu::cxx::Failure;

_LIBCPP_BEGIN_NAMESPACE_FILESYSTEM

template <typename Options> static bool hasAny(Options Given, Options Wanted) {
  return bool(Given & Wanted);
}

void __current_path(const path &Path, error_code *Code) {
  Failure(Code, "cannot set current path").unless(chdir(Path.c_str()) == 0);
}

/// Ranks often race to make one directory, and none of them fails for that.
static bool makeDirectory(const path &Path, mode_t Mode, const Failure &Fails) {
  if (mkdir(Path.c_str(), Mode) == 0)
    return true;
  int Error = errno;
  if (error_code Ignored; Error != EEXIST || !is_directory(Path, Ignored))
    Fails.with(Error);
  return false;
}

bool __create_directory(const path &Path, error_code *Code) {
  return makeDirectory(Path, 0777, {Code, "cannot create directory", &Path});
}

bool __create_directory(const path &Path, const path &Model, error_code *Code) {
  Failure Fails(Code, "cannot create directory", &Path, &Model);
  struct stat Facts;
  return !Fails.unless(stat(Model.c_str(), &Facts) == 0) &&
         makeDirectory(Path, Facts.st_mode, Fails);
}

bool __create_directories(const path &Path, error_code *Code) {
  Failure Fails(Code, "cannot create directories", &Path);
  if (Fails.with(Path.empty() ? EINVAL : 0))
    return false;
  bool Made = false;
  path Start;
  for (const path &Name : Path) {
    error_code Cause;
    Made |= __create_directory(Start /= Name, &Cause);
    if (Fails.with(Cause.value() == EEXIST ? ENOTDIR : Cause.value()))
      return false;
  }
  return Made;
}

void __create_symlink(const path &Target, const path &Link, error_code *Code) {
  Failure(Code, "cannot create symlink", &Target, &Link)
      .unless(symlink(Target.c_str(), Link.c_str()) == 0);
}

void __create_directory_symlink(const path &Target, const path &Link,
                                error_code *Code) {
  Failure(Code, "cannot create directory symlink", &Target, &Link)
      .unless(symlink(Target.c_str(), Link.c_str()) == 0);
}

void __create_hard_link(const path &Target, const path &Link,
                        error_code *Code) {
  Failure(Code, "cannot create hard link", &Target, &Link)
      .unless(link(Target.c_str(), Link.c_str()) == 0);
}

void __rename(const path &From, const path &To, error_code *Code) {
  Failure(Code, "cannot rename", &From, &To)
      .unless(::rename(From.c_str(), To.c_str()) == 0);
}

void __resize_file(const path &Path, uintmax_t Size, error_code *Code) {
  Failure(Code, "cannot resize file", &Path)
      .unless(truncate(Path.c_str(), Size) == 0);
}

/// The host takes whole seconds.
void __last_write_time(const path &Path, file_time_type Time,
                       error_code *Code) {
  Failure Fails(Code, "cannot set file time", &Path);
  struct stat Facts;
  if (Fails.unless(stat(Path.c_str(), &Facts) == 0))
    return;
  utimbuf Times{Facts.st_atime,
                floor<chrono::seconds>(Time.time_since_epoch()).count()};
  Fails.unless(utime(Path.c_str(), &Times) == 0);
}

void __permissions(const path &Path, perms Given, perm_options How,
                   error_code *Code) {
  Failure Fails(Code, "cannot set permissions", &Path);
  error_code Cause;
  file_status Now = hasAny(How, perm_options::nofollow)
                        ? symlink_status(Path, Cause)
                        : status(Path, Cause);
  if (Fails.with(is_symlink(Now) ? ENOTSUP : Cause.value()))
    return;
  perms Next = hasAny(How, perm_options::add)      ? Now.permissions() | Given
               : hasAny(How, perm_options::remove) ? Now.permissions() & ~Given
                                                   : Given;
  Fails.unless(chmod(Path.c_str(), mode_t(Next & perms::mask)) == 0);
}

bool __remove(const path &Path, error_code *Code) {
  Failure Fails(Code, "cannot remove", &Path);
  if (::remove(Path.c_str()) == 0)
    return true;
  Fails.unless(errno == ENOENT);
  return false;
}

uintmax_t __remove_all(const path &Path, error_code *Code) {
  Failure Fails(Code, "cannot remove all", &Path);
  error_code Cause;
  file_status Found = symlink_status(Path, Cause);
  if (Found.type() == file_type::not_found)
    return 0;
  vector<path> Doomed{Path};
  if (is_directory(Found))
    for (recursive_directory_iterator Next(Path, Cause), End; Next != End;
         Next.increment(Cause))
      Doomed.push_back(Next->path());
  uintmax_t Count = 0;
  for (; !Cause && !Doomed.empty(); Doomed.pop_back())
    Count += __remove(Doomed.back(), &Cause);
  return Fails.with(Cause) ? -1 : Count;
}

/// Returns an errno value, or 0.
static int copyContent(const path &From, const path &To, mode_t Mode) {
  vector<char> Block(16384);
  int Source = open(From.c_str(), O_RDONLY);
  if (Source < 0)
    return errno;
  int Sink = open(To.c_str(), O_WRONLY | O_CREAT | O_TRUNC, S_IWUSR);
  bool IsWell = Sink >= 0;
  for (ssize_t Size;
       IsWell && (Size = read(Source, Block.data(), Block.size()));) {
    IsWell = Size > 0;
    for (ssize_t Done = 0, Step; IsWell && Done < Size; Done += Step) {
      Step = write(Sink, &Block[Done], Size - Done);
      IsWell = Step > 0;
    }
  }
  int Error = IsWell && chmod(To.c_str(), Mode) == 0 ? 0 : errno;
  close(Source);
  return Sink >= 0 && close(Sink) != 0 && !Error ? errno : Error;
}

bool __copy_file(const path &From, const path &To, copy_options How,
                 error_code *Code) {
  using enum copy_options;
  Failure Fails(Code, "cannot copy file", &From, &To);
  struct stat Source, Sink;
  if (Fails.unless(stat(From.c_str(), &Source) == 0) ||
      Fails.with(S_ISREG(Source.st_mode) ? 0 : EINVAL))
    return false;
  if (stat(To.c_str(), &Sink) == 0) {
    bool MayExist =
        hasAny(How, skip_existing | overwrite_existing | update_existing) &&
        (Source.st_dev != Sink.st_dev || Source.st_ino != Sink.st_ino);
    bool IsNewer = pair(Source.st_mtim.tv_sec, Source.st_mtim.tv_nsec) >
                   pair(Sink.st_mtim.tv_sec, Sink.st_mtim.tv_nsec);
    if (Fails.with(!S_ISREG(Sink.st_mode) ? EINVAL
                   : MayExist             ? 0
                                          : EEXIST) ||
        hasAny(How, skip_existing) ||
        (hasAny(How, update_existing) && !IsNewer))
      return false;
  }
  return !Fails.with(copyContent(From, To, Source.st_mode & 07777));
}

void __copy_symlink(const path &From, const path &To, error_code *Code) {
  Failure Fails(Code, "cannot copy symlink", &From, &To);
  error_code Cause;
  path Target = read_symlink(From, Cause);
  if (!Fails.with(Cause))
    Fails.unless(symlink(Target.c_str(), To.c_str()) == 0);
}

/// Returns an errno value, or 0.
static int copyAny(const path &From, const path &To, copy_options How,
                   bool IsOutermost) {
  using enum copy_options;
  error_code Cause, Ignored;
  file_status Source =
      hasAny(How, copy_symlinks | skip_symlinks | create_symlinks)
          ? symlink_status(From, Cause)
          : status(From, Cause);
  file_status Sink = hasAny(How, skip_symlinks | create_symlinks)
                         ? symlink_status(To, Ignored)
                         : status(To, Ignored);
  if (Cause)
    return Cause.value();
  if (is_other(Source) || is_other(Sink))
    return EINVAL;
  if (exists(Sink) && equivalent(From, To, Ignored))
    return EEXIST;

  if (is_symlink(Source)) {
    if (hasAny(How, skip_symlinks))
      return 0;
    if (exists(Sink) || !hasAny(How, copy_symlinks))
      return EINVAL;
    __copy_symlink(From, To, &Cause);
  } else if (is_regular_file(Source)) {
    if (hasAny(How, directories_only))
      return 0;
    if (hasAny(How, create_symlinks))
      __create_symlink(From, To, &Cause);
    else if (hasAny(How, create_hard_links))
      __create_hard_link(From, To, &Cause);
    else
      __copy_file(From, is_directory(Sink) ? To / From.filename() : To, How,
                  &Cause);
  } else if (is_regular_file(Sink) || hasAny(How, create_symlinks)) {
    return EISDIR;
  } else if (hasAny(How, recursive) || (How == none && IsOutermost)) {
    __create_directory(To, From, &Cause);
    if (Cause)
      return Cause.value();
    for (directory_iterator Next(From, Cause), End; Next != End;
         Next.increment(Cause))
      if (int Error = copyAny(*Next, To / Next->path().filename(), How, false))
        return Error;
  }
  return Cause.value();
}

void __copy(const path &From, const path &To, copy_options How,
            error_code *Code) {
  Failure Fails(Code, "cannot copy", &From, &To);
  Fails.with(copyAny(From, To, How, true));
}

_LIBCPP_END_NAMESPACE_FILESYSTEM
