#include "host/services/FilePool.h"

#include <climits>
#include <cstdlib>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mpi2gpu::host {

static int flagsOf(const FilePool::Key &Identity) {
  return std::get<2>(Identity);
}

static bool isSameFile(const struct stat &Status,
                       const FilePool::Key &Identity) {
  return FilePool::Key{Status.st_dev, Status.st_ino, flagsOf(Identity)} ==
         Identity;
}

/// The name under which an open file can be opened again, or an empty one.
static std::string pathToReopen(int Descriptor, const FilePool::Key &Identity) {
  std::string Link = "/proc/self/fd/" + std::to_string(Descriptor);
  std::string Path(PATH_MAX, '\0');
  ssize_t Length = readlink(Link.c_str(), Path.data(), Path.size());
  Path = Path.substr(0, Length < 0 ? 0 : Length);

  int Mode = flagsOf(Identity) & O_ACCMODE;
  int Rights = (Mode != O_WRONLY ? R_OK : 0) | (Mode != O_RDONLY ? W_OK : 0);
  struct stat Status;
  bool Reachable = stat(Path.c_str(), &Status) == 0 &&
                   isSameFile(Status, Identity) &&
                   faccessat(AT_FDCWD, Path.c_str(), Rights, AT_EACCESS) == 0;
  return Reachable ? Path : "";
}

FilePool::FilePool() {
  // The other half is for the rest of the process, and for files that cannot be
  // closed.
  rlimit Limit{};
  getrlimit(RLIMIT_NOFILE, &Limit);
  Budget = Limit.rlim_cur / 2;
}

void FilePool::attach(File &Closed, int Descriptor) {
  Closed.Descriptor = Descriptor;
  ++OpenCount;
  if (Closed.Seekable)
    Closed.PlaceInLine = Line.insert(Line.end(), &Closed);
}

void FilePool::leaveLine(File &Open) {
  if (Open.PlaceInLine)
    Line.erase(*Open.PlaceInLine);
  Open.PlaceInLine.reset();
}

void FilePool::detach(File &Open) {
  leaveLine(Open);
  if (close(Open.Descriptor) != 0)
    Open.CloseFailure = -errno;
  Open.Descriptor = -1;
  --OpenCount;
}

bool FilePool::closeIdlest() {
  while (!Line.empty()) {
    File &Idlest = *Line.front();
    leaveLine(Idlest);
    Idlest.Path = pathToReopen(Idlest.Descriptor, Idlest.Identity);
    if (!Idlest.Path.empty()) {
      detach(Idlest);
      return true;
    }
  }
  return false;
}

Outcome FilePool::openDescriptor(const std::string &Path, int Flags,
                                 mode_t Mode) {
  if (OpenCount >= Budget)
    closeIdlest();
  for (;;) {
    Outcome Opened = outcomeOf(
        ::open(Path.c_str(), Flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, Mode));
    if (Opened != -EMFILE || !closeIdlest())
      return Opened;
  }
}

Outcome FilePool::adopt(int Descriptor, int Flags, File *&Opened) {
  struct stat Status;
  if (Outcome Failure = outcomeOf(fstat(Descriptor, &Status))) {
    close(Descriptor);
    return Failure;
  }
  Key Identity{Status.st_dev, Status.st_ino,
               Flags & (O_ACCMODE | O_APPEND | O_SYNC)};
  Opened = &Files[Identity];
  Opened->Identity = Identity;
  Opened->Seekable = !S_ISCHR(Status.st_mode) && !S_ISFIFO(Status.st_mode);
  ++Opened->Users;
  if (Opened->Descriptor < 0)
    attach(*Opened, Descriptor);
  else
    close(Descriptor);
  return 0;
}

Outcome FilePool::open(const std::string &Path, int Flags, mode_t Mode,
                       File *&Opened) {
  Outcome Descriptor = openDescriptor(Path, Flags, Mode);
  struct stat Status;
  if (Descriptor == -ENXIO && stat(Path.c_str(), &Status) == 0 &&
      S_ISFIFO(Status.st_mode))
    return MustWait; // For a reader.
  return Descriptor < 0 ? Descriptor : adopt(Descriptor, Flags, Opened);
}

Outcome FilePool::openTemporary(File *&Opened) {
  bool Crowded = OpenCount >= Budget / 2;
  if (OpenCount >= Budget)
    closeIdlest();
  std::string Path = P_tmpdir "/mpi2gpu-XXXXXX";
  Outcome Descriptor = outcomeOf(mkostemp(Path.data(), O_CLOEXEC));
  if (Descriptor < 0)
    return Descriptor;
  // Without a name it cannot be left behind, but neither can it be closed.
  Outcome Result = adopt(Descriptor, O_RDWR, Opened);
  if (Result < 0 || !Crowded) {
    unlink(Path.c_str());
    return Result;
  }
  Opened->Path = Path;
  Opened->RemoveAtEnd = true;
  return 0;
}

Outcome FilePool::release(File &Used) {
  if (--Used.Users > 0)
    return 0;
  if (Used.Descriptor >= 0)
    detach(Used);
  if (Used.RemoveAtEnd)
    unlink(Used.Path.c_str());
  Outcome Result = Used.CloseFailure;
  Files.erase(Key(Used.Identity));
  return Result;
}

void FilePool::releaseAll() {
  while (!Files.empty())
    release(Files.begin()->second);
}

Outcome FilePool::descriptorOf(File &Used) {
  if (Used.PlaceInLine)
    Line.splice(Line.end(), Line, *Used.PlaceInLine);
  if (Used.Descriptor >= 0)
    return Used.Descriptor;

  Outcome Descriptor = openDescriptor(Used.Path, flagsOf(Used.Identity), 0);
  if (Descriptor < 0)
    return Descriptor == -ENOENT ? -ESTALE : Descriptor;
  struct stat Status;
  if (fstat(Descriptor, &Status) != 0 || !isSameFile(Status, Used.Identity)) {
    close(Descriptor);
    return -ESTALE;
  }
  attach(Used, Descriptor);
  return Descriptor;
}

void FilePool::keepReachable(const std::string &Path) {
  struct stat Status;
  if (OpenCount == Files.size() || stat(Path.c_str(), &Status) != 0)
    return;
  for (auto At = Files.lower_bound({Status.st_dev, Status.st_ino, 0});
       At != Files.end() && isSameFile(Status, At->first); ++At)
    descriptorOf(At->second);
}

void FilePool::noteMove(const std::string &From, const std::string &To) {
  std::string Inside = From + '/';
  for (auto &[Identity, Used] : Files)
    if (Used.Path.starts_with(Inside))
      Used.Path.replace(0, From.size(), To);
}

} // namespace mpi2gpu::host
