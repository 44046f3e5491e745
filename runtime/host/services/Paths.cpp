#include "host/services/Paths.h"

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>
#include <utime.h>

namespace mpi2gpu::host {

using abi::LibcCall;

static int hostFlagsFor(int64_t Flags) {
  constexpr std::pair<abi::OpenFlag, int> Meanings[] = {
      {abi::OpenCreate, O_CREAT},     {abi::OpenExclusive, O_EXCL},
      {abi::OpenTruncate, O_TRUNC},   {abi::OpenAppend, O_APPEND},
      {abi::OpenSynchronous, O_SYNC}, {abi::OpenDirectory, O_DIRECTORY},
      {abi::OpenNoFollow, O_NOFOLLOW}};
  int HostFlags = Flags & O_ACCMODE;
  for (auto [Flag, HostFlag] : Meanings)
    if (Flags & Flag)
      HostFlags |= HostFlag;
  return HostFlags;
}

/// Empty on failure, with errno set.
static std::string canonical(const std::string &Path) {
  std::unique_ptr<char, decltype(&std::free)> Resolved(
      realpath(Path.c_str(), nullptr), &std::free);
  return Resolved ? Resolved.get() : "";
}

static bool isDirectory(const std::string &Path) {
  struct stat Status;
  return lstat(Path.c_str(), &Status) == 0 && S_ISDIR(Status.st_mode);
}

static Outcome pathStatus(Request &Asked, const std::string &Path) {
  struct stat Status;
  if ((Asked.number(0) ? stat : lstat)(Path.c_str(), &Status) != 0)
    return -errno;
  return Asked.replyWith(statusForRank(Status));
}

static Outcome readLink(Request &Asked, const std::string &Path) {
  std::string &Target = Asked.Reply;
  Target.resize(PATH_MAX);
  Outcome Length = outcomeOf(readlink(Path.c_str(), Target.data(), PATH_MAX));
  Target.resize(Length < 0 ? 0 : Length);
  return Length;
}

static Outcome listDirectory(Request &Asked, const std::string &Path) {
  DIR *Directory = opendir(Path.c_str());
  if (!Directory)
    return -errno;
  const dirent *Entry;
  while (errno = 0, Entry = readdir(Directory)) {
    std::string_view Name = Entry->d_name;
    Asked.replyWith(abi::DirectoryEntry{Entry->d_ino, Entry->d_type,
                                        uint32_t(Name.size() + 1)});
    Asked.replyWithText(Name);
  }
  Outcome Result = errno ? -errno : Outcome(Asked.Reply.size());
  closedir(Directory);
  return Result;
}

static Outcome describeFileSystem(Request &Asked, const std::string &Path) {
  struct statfs Status;
  static_assert(sizeof Status == sizeof(abi::FileSystemStatus));
  return statfs(Path.c_str(), &Status) != 0 ? -errno : Asked.replyWith(Status);
}

std::string Paths::prefix(uint32_t Rank) const {
  auto Own = Directories.find(Rank);
  return Own == Directories.end() ? "" : Own->second + '/';
}

std::string Paths::locate(uint32_t Rank, const char *Path) const {
  return *Path == '/' || *Path == '\0' ? Path : prefix(Rank) + Path;
}

mode_t Paths::setMask(uint32_t Rank, mode_t Mask) {
  mode_t OfProcess = umask(S_IRWXG | S_IRWXO);
  umask(OfProcess);
  mode_t &Own = Masks.try_emplace(Rank, OfProcess).first->second;
  mode_t Old = Own;
  Own = Mask & ACCESSPERMS;
  return Old;
}

Outcome Paths::open(Request &Asked, const std::string &Path) {
  // These name the rank's own descriptors, not the process's.
  int Standard = 0;
  for (const char *Name : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) {
    if (Path == Name)
      return Opened.duplicate(Asked.Rank, Standard);
    ++Standard;
  }
  // Before the file is made or emptied.
  if (!Opened.hasRoom(Asked.Rank))
    return -EMFILE;
  int Flags = hostFlagsFor(Asked.number(0));
  FilePool::File *File;
  Outcome Result = Pool.open(Path, Flags, Asked.number(1), File);
  return Result < 0 ? Result : Opened.add(Asked.Rank, *File, Flags);
}

Outcome Paths::rename(const std::string &From, const std::string &To) {
  Pool.keepReachable(From);
  Pool.keepReachable(To);
  std::string Moved = isDirectory(From) ? canonical(From) : "";
  if (std::rename(From.c_str(), To.c_str()) != 0)
    return -errno;
  if (Moved.empty())
    return 0;
  std::string Now = canonical(To);
  Pool.noteMove(Moved, Now);
  for (auto &[Rank, Directory] : Directories)
    if ((Directory + '/').starts_with(Moved + '/'))
      Directory.replace(0, Moved.size(), Now);
  return 0;
}

Outcome Paths::changeDirectory(uint32_t Rank, const std::string &Path) {
  std::string Directory = canonical(Path);
  if (Directory.empty() || access((Directory + "/.").c_str(), X_OK) != 0)
    return -errno;
  Directories[Rank] = Directory;
  return 0;
}

Outcome Paths::serve(Request &Asked, const std::string &Path) {
  switch (Asked.Call) {
  case LibcCall::Open:
    return open(Asked, Path);
  case LibcCall::PathStatus:
    return pathStatus(Asked, Path);
  case LibcCall::Access:
    return outcomeOf(access(Path.c_str(), Asked.number(0)));
  case LibcCall::SetMode:
    Pool.keepReachable(Path);
    return outcomeOf(chmod(Path.c_str(), Asked.number(0)));
  case LibcCall::SetTimes: {
    utimbuf Times{Asked.number(1), Asked.number(2)};
    return outcomeOf(utime(Path.c_str(), Asked.number(0) ? &Times : nullptr));
  }
  case LibcCall::DescribeFileSystem:
    return describeFileSystem(Asked, Path);
  case LibcCall::Unlink:
    Pool.keepReachable(Path);
    return outcomeOf(unlink(Path.c_str()));
  case LibcCall::Rename: {
    const char *To = Asked.Data.text();
    return To ? rename(Path, locate(Asked.Rank, To)) : -EFAULT;
  }
  case LibcCall::Link: {
    const char *Target = Asked.Data.text();
    if (!Target)
      return -EFAULT;
    return outcomeOf(Asked.number(0) ? symlink(Target, Path.c_str())
                                     : link(locate(Asked.Rank, Target).c_str(),
                                            Path.c_str()));
  }
  case LibcCall::ReadLink:
    return readLink(Asked, Path);
  case LibcCall::Resolve: {
    std::string Resolved = canonical(Path);
    return Resolved.empty() ? -errno : Asked.replyWithText(Resolved);
  }
  case LibcCall::MakeDirectory:
    return outcomeOf(mkdir(Path.c_str(), Asked.number(0)));
  case LibcCall::RemoveDirectory:
    return outcomeOf(rmdir(Path.c_str()));
  case LibcCall::ChangeDirectory:
    return changeDirectory(Asked.Rank, Path);
  case LibcCall::ListDirectory:
    return listDirectory(Asked, Path);
  default:
    return -ENOSYS;
  }
}

Outcome Paths::serve(Request &Asked) {
  const char *Given = Asked.Data.text();
  if (!Given)
    return -EFAULT;
  std::string Path = locate(Asked.Rank, Given);
  auto Own = Masks.find(Asked.Rank);
  if (Own == Masks.end())
    return serve(Asked, Path);
  mode_t OfProcess = umask(Own->second);
  Outcome Result = serve(Asked, Path);
  umask(OfProcess);
  return Result;
}

} // namespace mpi2gpu::host
