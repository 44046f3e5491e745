#include "host/services/Descriptors.h"

#include "host/services/Pieces.h"

#include <algorithm>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace mpi2gpu::host {

using abi::LibcCall;

static bool isReady(int Descriptor, short Events, int Milliseconds) {
  pollfd Watched{Descriptor, Events, 0};
  return poll(&Watched, 1, Milliseconds) > 0;
}

static Outcome transferOutcome(ssize_t Moved) {
  return Moved < 0 && (errno == EAGAIN || errno == EINTR) ? MustWait
                                                          : outcomeOf(Moved);
}

abi::FileStatus statusForRank(const struct stat &Status) {
  auto TimeOf = [](const timespec &Time) {
    return abi::FileStatus::Time{Time.tv_sec, Time.tv_nsec};
  };
  return {Status.st_dev,         Status.st_ino,          Status.st_nlink,
          Status.st_mode,        Status.st_uid,          Status.st_gid,
          Status.st_rdev,        Status.st_size,         Status.st_blksize,
          Status.st_blocks,      TimeOf(Status.st_atim), TimeOf(Status.st_mtim),
          TimeOf(Status.st_ctim)};
}

Descriptors::Descriptors(Console &Terminal, FilePool &Pool)
    : Terminal(Terminal), Pool(Pool) {
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    Initial.push_back(std::make_shared<OpenFile>(OpenFile{
        nullptr, Stream == STDIN_FILENO ? O_RDONLY : O_WRONLY, Stream}));
}

Descriptors::Table &Descriptors::tableToChange(uint32_t Rank) {
  return Tables.try_emplace(Rank, Initial).first->second;
}

std::shared_ptr<Descriptors::OpenFile>
Descriptors::find(uint32_t Rank, int64_t Descriptor) const {
  auto Own = Tables.find(Rank);
  const Table &Files = Own == Tables.end() ? Initial : Own->second;
  return uint64_t(Descriptor) < Files.size() ? Files[Descriptor] : nullptr;
}

Outcome Descriptors::drop(std::shared_ptr<OpenFile> Open) {
  FilePool::File *Last = Open.use_count() == 1 ? Open->File : nullptr;
  Open.reset();
  return Last ? Pool.release(*Last) : 0;
}

Outcome Descriptors::install(uint32_t Rank, std::shared_ptr<OpenFile> Open,
                             int64_t Wanted) {
  Table &Files = tableToChange(Rank);
  uint64_t Slot =
      Wanted != abi::LowestFree
          ? Wanted
          : std::find(Files.begin(), Files.end(), nullptr) - Files.begin();
  if (Slot >= abi::DescriptorLimit) {
    drop(std::move(Open));
    return Wanted == abi::LowestFree ? -EMFILE : -EBADF;
  }
  Files.resize(std::max(Files.size(), Slot + 1));
  Files[Slot].swap(Open);
  drop(std::move(Open));
  return Slot;
}

bool Descriptors::hasRoom(uint32_t Rank) const {
  auto Own = Tables.find(Rank);
  return Own == Tables.end() || Own->second.size() < abi::DescriptorLimit ||
         std::ranges::find(Own->second, nullptr) != Own->second.end();
}

Outcome Descriptors::add(uint32_t Rank, FilePool::File &Opened, int Flags) {
  return install(Rank, std::make_shared<OpenFile>(OpenFile{&Opened, Flags}),
                 abi::LowestFree);
}

Outcome Descriptors::duplicate(uint32_t Rank, int64_t Descriptor,
                               int64_t Wanted) {
  std::shared_ptr<OpenFile> Open = find(Rank, Descriptor);
  return Open ? install(Rank, std::move(Open), Wanted) : -EBADF;
}

Outcome Descriptors::hostDescriptorOf(OpenFile &Open) {
  return Open.File ? Pool.descriptorOf(*Open.File) : Open.StandardStream;
}

Outcome Descriptors::read(Request &Asked, OpenFile &Open) {
  int64_t Offset = Asked.number(1);
  if ((Open.Flags & O_ACCMODE) == O_WRONLY)
    return -EBADF;
  if (!Open.File && Asked.Rank != 0)
    return 0;
  Outcome Descriptor = hostDescriptorOf(Open);
  if (Descriptor < 0)
    return Descriptor;

  bool AtPosition = Offset == abi::AtPosition;
  bool IsStream = AtPosition && !(Open.File && Open.File->isSeekable());
  if (IsStream && !isReady(Descriptor, POLLIN, 0)) {
    Terminal.showUnfinished(Asked.Rank);
    return MustWait;
  }
  std::string &Data = Asked.Reply;
  Data.resize(std::min<uint64_t>(Asked.number(2), abi::LongestTransfer));
  Outcome Moved =
      transferOutcome(IsStream ? ::read(Descriptor, Data.data(), Data.size())
                               : pread(Descriptor, Data.data(), Data.size(),
                                       AtPosition ? Open.Offset : Offset));
  Data.resize(std::max<Outcome>(Moved, 0));
  if (AtPosition && !IsStream)
    Open.Offset += Data.size();
  return Moved;
}

Outcome Descriptors::write(uint32_t Rank, OpenFile &Open, int64_t Offset,
                           std::string_view Data) {
  bool AtPosition = Offset == abi::AtPosition;
  if ((Open.Flags & O_ACCMODE) == O_RDONLY)
    return -EBADF;
  if (!Open.File) {
    int Error =
        AtPosition ? Terminal.write(Rank, Open.StandardStream, Data) : ESPIPE;
    return Error ? -Error : Outcome(Data.size());
  }
  Outcome Descriptor = Pool.descriptorOf(*Open.File);
  if (Descriptor < 0)
    return Descriptor;

  if (AtPosition && (!Open.File->isSeekable() || Open.Flags & O_APPEND)) {
    // After `fdopen`, the host's own descriptor may not be one that appends.
    if (Open.File->isSeekable() && !Open.File->appends())
      lseek(Descriptor, 0, SEEK_END);
    Outcome Moved =
        transferOutcome(::write(Descriptor, Data.data(), Data.size()));
    if (Moved > 0 && Open.File->isSeekable())
      Open.Offset = lseek(Descriptor, 0, SEEK_CUR);
    return Moved;
  }
  Outcome Moved = transferOutcome(pwrite(Descriptor, Data.data(), Data.size(),
                                         AtPosition ? Open.Offset : Offset));
  if (AtPosition && Moved > 0)
    Open.Offset += Moved;
  return Moved;
}

Outcome Descriptors::writeAll(uint32_t Rank, int Descriptor,
                              std::string_view Text) {
  std::shared_ptr<OpenFile> Open = find(Rank, Descriptor);
  if (!Open)
    return -EBADF;
  for (std::string_view Left = Text; !Left.empty();) {
    Outcome Moved = write(Rank, *Open, abi::AtPosition, Left);
    if (Moved == MustWait && Left.size() < Text.size())
      isReady(hostDescriptorOf(*Open), POLLOUT, -1);
    else if (Moved < 0)
      return Moved;
    else
      Left.remove_prefix(Moved);
  }
  return Text.size();
}

Outcome Descriptors::seek(uint32_t Rank, OpenFile &Open, int64_t Offset,
                          int64_t Whence) {
  if (Whence != SEEK_SET && Whence != SEEK_CUR && Whence != SEEK_END)
    return -EINVAL;
  if (!Open.File && (Open.StandardStream != STDIN_FILENO || Rank != 0))
    return -ESPIPE;
  bool KeepsOffset = Open.File && Open.File->isSeekable();
  Outcome Base = Whence == SEEK_CUR ? Open.Offset : 0;
  if (!KeepsOffset || Whence == SEEK_END) {
    Outcome Descriptor = hostDescriptorOf(Open);
    if (Descriptor < 0)
      return Descriptor;
    if (!KeepsOffset)
      return outcomeOf(lseek(Descriptor, Offset, Whence));
    Base = outcomeOf(lseek(Descriptor, 0, SEEK_END));
    if (Base < 0)
      return Base;
  }
  if (__builtin_add_overflow(Base, Offset, &Offset) || Offset < 0)
    return -EINVAL;
  return Open.Offset = Offset;
}

Outcome Descriptors::serve(Request &Asked) {
  // The table keeps it alive.
  OpenFile *Open = find(Asked.Rank, Asked.number(0)).get();
  if (!Open)
    return -EBADF;
  switch (Asked.Call) {
  case LibcCall::Close:
    return drop(std::move(tableToChange(Asked.Rank)[Asked.number(0)]));
  case LibcCall::Duplicate:
    return duplicate(Asked.Rank, Asked.number(0), Asked.number(1));
  case LibcCall::Read:
    return read(Asked, *Open);
  case LibcCall::Write:
    return write(Asked.Rank, *Open, Asked.number(1), Asked.Data.rest());
  case LibcCall::Seek:
    return seek(Asked.Rank, *Open, Asked.number(1), Asked.number(2));
  case LibcCall::AccessMode:
    if (Asked.number(1) && Open->File)
      Open->Flags |= O_APPEND;
    return Open->Flags & O_ACCMODE;
  default:
    break;
  }

  Outcome Descriptor = hostDescriptorOf(*Open);
  if (Descriptor < 0)
    return Descriptor;
  switch (Asked.Call) {
  case LibcCall::Resize:
    return Open->File ? outcomeOf(ftruncate(Descriptor, Asked.number(1)))
                      : -EINVAL;
  case LibcCall::Reserve:
    return Open->File ? -posix_fallocate(Descriptor, 0, Asked.number(1))
                      : -ESPIPE;
  case LibcCall::ReadPieces:
    return Open->File ? readPieces(Asked, Descriptor) : -ESPIPE;
  case LibcCall::WritePieces:
    return Open->File ? writePieces(Asked, Descriptor) : -ESPIPE;
  case LibcCall::Sync:
    return outcomeOf(fsync(Descriptor));
  case LibcCall::IsTerminal:
    return isatty(Descriptor) ? 1 : -errno;
  case LibcCall::Status: {
    struct stat Status;
    return fstat(Descriptor, &Status) != 0
               ? -errno
               : Asked.replyWith(statusForRank(Status));
  }
  default:
    return -ENOSYS;
  }
}

} // namespace mpi2gpu::host
