// Streams on an array, and on a block that grows.

#include "stdio/Stream.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu::libc;

namespace {

struct MemoryStream : Stream {
  char *Bytes;
  size_t Room, Length, Position;
  /// Where `open_memstream` reports its block. Null for `fmemopen`.
  char **ReportedBytes;
  size_t *ReportedSize;

  void report() const {
    *ReportedBytes = Bytes;
    *ReportedSize = Position;
  }

  /// Makes the contents at least `Wanted` long. Zeros always follow them.
  bool extend(size_t Wanted) {
    if (Wanted >= Room) {
      size_t More = larger(2 * Room, Wanted + 1);
      void *Longer = realloc(Bytes, More);
      if (!Longer)
        return false;
      Bytes = static_cast<char *>(Longer);
      memset(Bytes + Room, 0, More - Room);
      Room = More;
    }
    Length = larger(Length, Wanted);
    return true;
  }
};

} // namespace

static int64_t readMemory(Stream &Base, char *Into, size_t Size) {
  auto &File = static_cast<MemoryStream &>(Base);
  Size = smaller(Size, File.Length - smaller(File.Position, File.Length));
  memcpy(Into, File.Bytes + File.Position, Size);
  File.Position += Size;
  return Size;
}

static int64_t writeArray(MemoryStream &File, const char *From, size_t Size) {
  size_t Start = File.Use.Appends ? File.Length : File.Position;
  bool Terminate = From[Size - 1] != '\0';
  if (Size > File.Room - Start && File.Position + Terminate >= File.Room)
    return fail(ENOSPC);
  Size = smaller(Size, File.Room - Start);
  memcpy(File.Bytes + Start, From, Size);
  File.Position = Start + Size;
  if (File.Position <= File.Length)
    return Size;
  File.Length = File.Position;
  // In a full array, the terminator takes the place of the last character.
  if (Terminate && (File.Length < File.Room || !File.Use.Appends))
    File.Bytes[smaller(File.Length, File.Room - 1)] = '\0';
  return Size;
}

static int64_t writeMemory(Stream &Base, const char *From, size_t Size) {
  auto &File = static_cast<MemoryStream &>(Base);
  if (!File.ReportedBytes)
    return writeArray(File, From, Size);
  if (!File.extend(File.Position + Size))
    return -1;
  memcpy(File.Bytes + File.Position, From, Size);
  File.Position += Size;
  File.report();
  return Size;
}

static int64_t seekMemory(Stream &Base, int64_t Offset, int Whence) {
  auto &File = static_cast<MemoryStream &>(Base);
  size_t Target = Offset + (Whence == SEEK_CUR   ? File.Position
                            : Whence == SEEK_END ? File.Length
                                                 : 0);
  if (Whence < SEEK_SET || Whence > SEEK_END ||
      Target > (File.ReportedBytes ? INT64_MAX : File.Room))
    return fail(EINVAL);
  if (File.ReportedBytes && !File.extend(Target))
    return -1;
  File.Position = Target;
  if (File.ReportedBytes)
    File.report();
  return Target;
}

/// A block ends at the position, though more may have been written.
static void closeMemory(Stream &Base) {
  if (auto &File = static_cast<MemoryStream &>(Base); File.ReportedBytes)
    File.Bytes[File.Position] = '\0';
}

/// `Extra` zeros follow the stream in its block.
static MemoryStream *makeStream(Stream::Mode Use, size_t Extra) {
  static constexpr Stream::MemoryCalls Calls{readMemory, writeMemory,
                                             seekMemory, closeMemory};
  if (Extra > INT64_MAX)
    return failNull(ENOMEM);
  auto *File =
      static_cast<MemoryStream *>(calloc(1, sizeof(MemoryStream) + Extra));
  if (!File)
    return nullptr;
  Stream::OnMemory = &Calls;
  File->Descriptor = Stream::InMemory;
  File->Use = Use;
  return File;
}

FILE *fmemopen(void *Array, size_t Size, const char *Mode) {
  int Flags = flagsFor(Mode);
  if (Flags < 0)
    return nullptr;
  int Access = Flags & O_ACCMODE;
  MemoryStream *File = makeStream({.Reads = Access != O_WRONLY,
                                   .Writes = Access != O_RDONLY,
                                   .Appends = *Mode == 'a'},
                                  Array ? 0 : Size);
  if (!File)
    return nullptr;
  File->Bytes = static_cast<char *>(Array ? Array : File + 1);
  File->Room = Size;
  if (*Mode == 'r') {
    File->Length = Size;
  } else if (*Mode == 'a') {
    while (File->Length < Size && File->Bytes[File->Length])
      File->Position = ++File->Length;
  } else if (Access == O_RDWR && Size) {
    File->Bytes[0] = '\0';
  }
  return File;
}

/// It has no buffer, so `exit` never reports to variables that are gone.
FILE *open_memstream(char **Bytes, size_t *Size) {
  MemoryStream *File = makeStream({.Writes = true, .Unbuffered = true}, 0);
  if (!File || !File->extend(0)) {
    free(File);
    return nullptr;
  }
  File->ReportedBytes = Bytes;
  File->ReportedSize = Size;
  File->report();
  return File;
}
