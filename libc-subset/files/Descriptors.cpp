#include "files/Files.h"

#include <fcntl.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

static_assert(O_CREAT == abi::OpenCreate && O_EXCL == abi::OpenExclusive &&
              O_TRUNC == abi::OpenTruncate && O_APPEND == abi::OpenAppend &&
              O_DSYNC == abi::OpenSynchronous &&
              O_DIRECTORY == abi::OpenDirectory &&
              O_NOFOLLOW == abi::OpenNoFollow);
static_assert(sizeof(struct stat) == sizeof(abi::FileStatus) &&
              offsetof(struct stat, st_size) ==
                  offsetof(abi::FileStatus, Size));

static int64_t advance(int64_t Offset, size_t Done) {
  return Offset == abi::AtPosition ? Offset : Offset + int64_t(Done);
}

[[gnu::noinline]] int64_t libc::readFrom(int Descriptor, void *Data,
                                         size_t Size, int64_t Offset) {
  for (size_t Done = 0;;) {
    size_t Step = smaller(Size - Done, abi::LongestTransfer);
    int64_t Moved = callSystem(
        {.Call = LibcCall::Read,
         .Numbers = {{Descriptor, advance(Offset, Done), int64_t(Step)}},
         .Reply = {static_cast<char *>(Data) + Done, Step}});
    if (Moved < 0)
      return Done ? int64_t(Done) : -1;
    Done += Moved;
    if (Done == Size || size_t(Moved) < Step)
      return Done;
  }
}

[[gnu::noinline]] int64_t libc::writeTo(int Descriptor, const void *Data,
                                        size_t Size, int64_t Offset) {
  size_t Done = 0;
  do {
    int64_t Moved =
        callSystem({LibcCall::Write,
                    {{Descriptor, advance(Offset, Done)}},
                    {{static_cast<const char *>(Data) + Done,
                      smaller(Size - Done, abi::LongestTransfer)}}});
    if (Moved < 0)
      return Done ? int64_t(Done) : -1;
    Done += Moved;
  } while (Done < Size);
  return Done;
}

int open(const char *Path, int Flags, ...) {
  va_list Arguments;
  va_start(Arguments, Flags);
  mode_t Mode = Flags & O_CREAT ? va_arg(Arguments, mode_t) : 0;
  va_end(Arguments);
  return callOnPath(LibcCall::Open, Path, Flags, Mode);
}

int creat(const char *Path, mode_t Mode) {
  return callOnPath(LibcCall::Open, Path, O_WRONLY | O_CREAT | O_TRUNC, Mode);
}

int close(int Descriptor) {
  return callOnDescriptor(LibcCall::Close, Descriptor);
}

int dup(int Descriptor) {
  return callOnDescriptor(LibcCall::Duplicate, Descriptor, abi::LowestFree);
}

int dup2(int Descriptor, int Wanted) {
  return Wanted < 0 ? fail(EBADF)
                    : callOnDescriptor(LibcCall::Duplicate, Descriptor, Wanted);
}

ssize_t read(int Descriptor, void *Data, size_t Size) {
  return readFrom(Descriptor, Data, Size);
}

ssize_t write(int Descriptor, const void *Data, size_t Size) {
  return writeTo(Descriptor, Data, Size);
}

ssize_t pread(int Descriptor, void *Data, size_t Size, off_t Offset) {
  return Offset < 0 ? fail(EINVAL) : readFrom(Descriptor, Data, Size, Offset);
}

ssize_t pwrite(int Descriptor, const void *Data, size_t Size, off_t Offset) {
  return Offset < 0 ? fail(EINVAL) : writeTo(Descriptor, Data, Size, Offset);
}

static ssize_t movePieces(auto Move, int Descriptor, const iovec *Pieces,
                          int Count) {
  ssize_t Done = 0;
  for (int Index = 0; Index < Count; ++Index) {
    auto [Data, Size] = Pieces[Index];
    int64_t Moved = Move(Descriptor, Data, Size, abi::AtPosition);
    if (Moved < 0)
      return Done ? Done : -1;
    Done += Moved;
    if (size_t(Moved) < Size)
      break;
  }
  return Count < 0 ? fail(EINVAL) : Done;
}

ssize_t readv(int Descriptor, const iovec *Pieces, int Count) {
  return movePieces(readFrom, Descriptor, Pieces, Count);
}

ssize_t writev(int Descriptor, const iovec *Pieces, int Count) {
  return movePieces(writeTo, Descriptor, Pieces, Count);
}

off_t lseek(int Descriptor, off_t Offset, int Whence) {
  return callOnDescriptor(LibcCall::Seek, Descriptor, Offset, Whence);
}

int ftruncate(int Descriptor, off_t Size) {
  return callOnDescriptor(LibcCall::Resize, Descriptor, Size);
}

int fsync(int Descriptor) {
  return callOnDescriptor(LibcCall::Sync, Descriptor);
}

int fdatasync(int Descriptor) {
  return callOnDescriptor(LibcCall::Sync, Descriptor);
}

int isatty(int Descriptor) {
  return callOnDescriptor(LibcCall::IsTerminal, Descriptor) > 0;
}

int fstat(int Descriptor, struct stat *Status) {
  return callSystem({LibcCall::Status, {{Descriptor}}, {}, bufferOf(*Status)});
}

int posix_fadvise(int Descriptor, off_t, off_t Length, int Advice) {
  if (callOnDescriptor(LibcCall::AccessMode, Descriptor) < 0)
    return EBADF;
  bool IsKnown = Advice >= POSIX_FADV_NORMAL && Advice <= POSIX_FADV_NOREUSE;
  return IsKnown && Length >= 0 ? 0 : EINVAL;
}

int posix_fallocate(int Descriptor, off_t Offset, off_t Length) {
  if (Offset < 0 || Length <= 0)
    return EINVAL;
  if (Length > INT64_MAX - Offset)
    return EFBIG;
  return callOnDescriptor(LibcCall::Reserve, Descriptor, Offset + Length) < 0
             ? errno
             : 0;
}

// Offsets always have 64 bits, so these are the functions above.
int open64(const char *Path, int Flags, ...) {
  va_list Arguments;
  va_start(Arguments, Flags);
  mode_t Mode = Flags & O_CREAT ? va_arg(Arguments, mode_t) : 0;
  va_end(Arguments);
  return callOnPath(LibcCall::Open, Path, Flags, Mode);
}
int creat64(const char *Path, mode_t Mode) {
  return callOnPath(LibcCall::Open, Path, O_WRONLY | O_CREAT | O_TRUNC, Mode);
}
off64_t lseek64(int Descriptor, off64_t Offset, int Whence) {
  return callOnDescriptor(LibcCall::Seek, Descriptor, Offset, Whence);
}
int ftruncate64(int Descriptor, off64_t Size) {
  return callOnDescriptor(LibcCall::Resize, Descriptor, Size);
}
ssize_t pread64(int Descriptor, void *Data, size_t Size, off64_t Offset) {
  return Offset < 0 ? fail(EINVAL) : readFrom(Descriptor, Data, Size, Offset);
}
ssize_t pwrite64(int Descriptor, const void *Data, size_t Size,
                 off64_t Offset) {
  return Offset < 0 ? fail(EINVAL) : writeTo(Descriptor, Data, Size, Offset);
}
