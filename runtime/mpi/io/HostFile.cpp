#include "mpi/io/HostFile.h"

#include "mpi/Call.h"
#include "mpi/Text.h"
#include "mpi/datatypes/Cursor.h"
#include "platform/Host.h"

namespace mpi2gpu::mpi {

using abi::LibcCall;
using core::Buffer;
using core::min;
using platform::bytesOf;

static int errorClassOf(int Error) {
  // Linux's errno values.
  enum {
    NotPermitted = 1,
    NoEntry = 2,
    Denied = 13,
    Busy = 16,
    Exists = 17,
    NotDirectory = 20,
    IsDirectory = 21,
    NoSpace = 28,
    ReadOnly = 30,
    NameTooLong = 36,
    LinkLoop = 40,
    OverQuota = 122,
  };
  switch (Error) {
  case NotPermitted:
  case Denied:
    return MPI_ERR_ACCESS;
  case NoEntry:
    return MPI_ERR_NO_SUCH_FILE;
  case Busy:
    return MPI_ERR_FILE_IN_USE;
  case Exists:
    return MPI_ERR_FILE_EXISTS;
  case NotDirectory:
  case IsDirectory:
  case NameTooLong:
  case LinkLoop:
    return MPI_ERR_BAD_FILE;
  case NoSpace:
    return MPI_ERR_NO_SPACE;
  case ReadOnly:
    return MPI_ERR_READ_ONLY;
  case OverQuota:
    return MPI_ERR_QUOTA;
  default:
    return MPI_ERR_IO;
  }
}

[[gnu::noinline]] static abi::HostReply
ask(LibcCall Call, abi::LibcNumbers Numbers, abi::Bytes First = {},
    abi::Bytes Second = {}, void *Reply = nullptr, size_t Capacity = 0) {
  return platform::callHost(abi::HostCall(Call),
                            {bytesOf(Numbers), First, Second}, Reply, Capacity);
}

[[gnu::noinline]] static bool check(abi::HostReply Reply, const char *Verb,
                                    const char *Name) {
  if (Reply.Value >= 0)
    return true;
  char Reason[80] = "it is not a regular file";
  if (Reply.Error != abi::NotYet)
    ask(LibcCall::DescribeError, {Reply.Error}, {}, {}, Reason,
        sizeof Reason - 1);
  return reject(errorClassOf(Reply.Error), "cannot %s '%s': %s", Verb, Name,
                Reason);
}

static abi::Bytes textOf(const char *Path) {
  return {Path, lengthOf(Path) + 1};
}

bool HostFile::open(const char *Path, int Mode) {
  enum { ReadOnly, WriteOnly, ReadAndWrite };
  const int Flags = (Mode & MPI_MODE_RDONLY   ? ReadOnly
                     : Mode & MPI_MODE_WRONLY ? WriteOnly
                                              : ReadAndWrite) |
                    (Mode & MPI_MODE_CREATE ? abi::OpenCreate : 0) |
                    (Mode & MPI_MODE_EXCL ? abi::OpenExclusive : 0);
  const abi::HostReply Reply = ask(LibcCall::Open, {Flags, 0666}, textOf(Path));
  Descriptor = Reply.Value;
  Name = Path;
  return check(Reply, "open", Path);
}

bool HostFile::remove(const char *Path) {
  return check(ask(LibcCall::Unlink, {}, textOf(Path)), "delete", Path);
}

char *HostFile::absolutePath(const char *Path) {
  constexpr size_t LongestPath = 4096;
  const size_t Length = lengthOf(Path);
  char *Joined = core::allocateArray<char>(LongestPath + Length + 1);
  size_t Start = 0;
  if (*Path != '/')
    Start =
        ask(LibcCall::Resolve, {}, textOf("."), {}, Joined, LongestPath).Size;
  if (Start > 0)
    Joined[Start - 1] = '/';
  writeText(Joined + Start, Path, Length);
  char *Kept = keepText(Joined, Start + Length);
  platform::release(Joined);
  return Kept;
}

bool HostFile::call(LibcCall Call, const char *Verb, int64_t Number) const {
  return check(ask(Call, {Descriptor, Number}), Verb, Name);
}

bool HostFile::close() const { return call(LibcCall::Close, "close"); }

bool HostFile::flush() const { return call(LibcCall::Sync, "sync"); }

bool HostFile::resize(int64_t Size) const {
  return call(LibcCall::Resize, "resize", Size);
}

bool HostFile::reserve(int64_t Size) const {
  return Size == 0 || call(LibcCall::Reserve, "reserve room for", Size);
}

bool HostFile::getSize(int64_t &Size) const {
  abi::FileStatus Status;
  if (!check(
          ask(LibcCall::Status, {Descriptor}, {}, {}, &Status, sizeof Status),
          "find the size of", Name))
    return false;
  Size = Status.Size;
  return true;
}

bool HostFile::transferPieces(Direction Way, const abi::FilePiece *Pieces,
                              size_t Count, const Buffer &Bytes,
                              size_t &Moved) const {
  const abi::LibcNumbers Numbers{Descriptor, int64_t(Count)};
  const abi::Bytes List{Pieces, Count * sizeof *Pieces};
  const bool Writes = Way == Direction::Write;
  const abi::HostReply Reply = Writes ? ask(LibcCall::WritePieces, Numbers,
                                            List, {Bytes.Address, Bytes.Size})
                                      : ask(LibcCall::ReadPieces, Numbers, List,
                                            {}, Bytes.Address, Bytes.Size);
  Moved = Reply.Value;
  return check(Reply, Writes ? "write" : "read", Name);
}

/// Lists the pieces of the next `Limit` bytes, or as many as there is room for.
/// Returns their size.
static size_t listPieces(core::Vector<abi::FilePiece> &Pieces, Cursor &Walk,
                         size_t Limit) {
  constexpr size_t MostPieces = 256;
  size_t Listed = 0;
  for (Pieces.resize(0); Listed < Limit && Pieces.size() < MostPieces;) {
    const auto Offset = int64_t(Walk.address());
    const size_t Size = min(Walk.length(), Limit - Listed);
    if (Listed && Pieces.back().Offset + int64_t(Pieces.back().Size) == Offset)
      Pieces.back().Size += Size;
    else
      Pieces.append({Offset, Size});
    Walk.advance(Size);
    Listed += Size;
  }
  return Listed;
}

bool HostFile::transfer(Direction Way, const Buffer &Place, const Buffer &Data,
                        size_t &Moved) const {
  // Every rank may be here at once.
  constexpr size_t LongestStaged = 32 << 10;
  Moved = 0;
  if (Data.Size == 0)
    return true;
  const size_t Round =
      min(Data.Size, Data.Shape ? LongestStaged : abi::LongestTransfer);
  core::Scratch Staging;
  core::Vector<abi::FilePiece> Pieces;
  for (Cursor Walk(Place); Moved < Data.Size;) {
    const size_t Size = listPieces(Pieces, Walk, min(Round, Data.Size - Moved));
    const Buffer Part = Data.slice(Moved, Size);
    const Buffer Bytes =
        Data.Shape ? Staging.bytes(Round).slice(0, Size) : Part;
    if (Data.Shape && Way == Direction::Write)
      core::copy(Bytes, Part);
    size_t Step;
    if (!transferPieces(Way, Pieces.begin(), Pieces.size(), Bytes, Step))
      return false;
    if (Data.Shape && Way == Direction::Read)
      core::copy(Part, Bytes.slice(0, Step));
    Moved += Step;
    if (Step < Size)
      break;
  }
  return true;
}

} // namespace mpi2gpu::mpi
