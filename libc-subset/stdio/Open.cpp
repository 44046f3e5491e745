// Opening and closing streams, and their buffering, position and state.

#include "files/Files.h"
#include "stdio/Stream.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

int libc::flagsFor(const char *Mode) {
  int Flags = *Mode == 'r'   ? O_RDONLY
              : *Mode == 'w' ? O_WRONLY | O_CREAT | O_TRUNC
              : *Mode == 'a' ? O_WRONLY | O_CREAT | O_APPEND
                             : fail(EINVAL);
  for (; Flags >= 0 && *Mode && *Mode != ','; ++Mode) {
    if (*Mode == '+')
      Flags = (Flags & ~O_ACCMODE) | O_RDWR;
    if (*Mode == 'x')
      Flags |= O_EXCL;
  }
  return Flags;
}

static void attach(Stream &File, int Descriptor, int Flags) {
  int Access = Flags & O_ACCMODE;
  int Saved = errno;
  // Only a file that has offsets is buffered. The others, /dev/stdout among
  // them, have a reader who is waiting.
  bool AtEnd = Flags & O_APPEND && Access == O_WRONLY;
  bool IsPipe =
      Access != O_RDONLY && callOnDescriptor(LibcCall::Seek, Descriptor, 0,
                                             AtEnd ? SEEK_END : SEEK_CUR) < 0;
  errno = Saved;
  File = {.Descriptor = Descriptor,
          .Use = {.Reads = Access != O_WRONLY,
                  .Writes = Access != O_RDONLY,
                  .Appends = (Flags & O_APPEND) != 0,
                  .Unbuffered = IsPipe},
          .IsStandard = File.IsStandard};
}

/// Makes the stream first, so that `Open` leaves nothing to undo.
static Stream *makeStream(int Flags, auto Open) {
  auto *File =
      Flags < 0 ? nullptr : static_cast<Stream *>(malloc(sizeof(Stream)));
  int Descriptor = File ? Open() : -1;
  if (Descriptor < 0) {
    free(File);
    return nullptr;
  }
  File->IsStandard = false;
  attach(*File, Descriptor, Flags);
  return File;
}

[[gnu::noinline]] FILE *fopen(const char *Path, const char *Mode) {
  int Flags = flagsFor(Mode);
  return makeStream(Flags, [&] {
    return callOnPath(LibcCall::Open, Path, Flags, DEFFILEMODE);
  });
}

FILE *fopen64(const char *Path, const char *Mode) { return fopen(Path, Mode); }

static int adopt(int Descriptor, int Flags) {
  int Access =
      callOnDescriptor(LibcCall::AccessMode, Descriptor, Flags & O_APPEND);
  if (Access < 0)
    return -1;
  return Access == O_RDWR || Access == (Flags & O_ACCMODE) ? Descriptor
                                                           : fail(EINVAL);
}

FILE *fdopen(int Descriptor, const char *Mode) {
  int Flags = flagsFor(Mode);
  return makeStream(Flags, [&] { return adopt(Descriptor, Flags); });
}

FILE *tmpfile() {
  return makeStream(O_RDWR,
                    [] { return callSystem({LibcCall::OpenTemporary}); });
}

/// Opens `Path` under the number `Descriptor`, if that is not -1.
static int openAs(int Descriptor, const char *Path, int Flags) {
  int Opened = callOnPath(LibcCall::Open, Path, Flags, DEFFILEMODE);
  if (Opened < 0 || Descriptor < 0 || Opened == Descriptor)
    return Opened;
  callOnDescriptor(LibcCall::Duplicate, Opened, Descriptor);
  callOnDescriptor(LibcCall::Close, Opened);
  return Descriptor;
}

/// A pipe or a terminal can be neither cut nor rewound, and need not be.
static int openAgain(int Descriptor, int Flags) {
  if (adopt(Descriptor, Flags) < 0)
    return -1;
  int Saved = errno;
  if (Flags & O_TRUNC)
    callOnDescriptor(LibcCall::Resize, Descriptor, 0);
  callOnDescriptor(LibcCall::Seek, Descriptor, 0, SEEK_SET);
  errno = Saved;
  return Descriptor;
}

static int closeStream(Stream &File) {
  int Result = File.finish();
  if (File.isInMemory())
    Stream::OnMemory->Close(File);
  else
    Result |= callOnDescriptor(LibcCall::Close, File.Descriptor);
  File = {.Descriptor = -1, .IsStandard = File.IsStandard};
  return Result;
}

FILE *freopen(const char *Path, const char *Mode, FILE *File) {
  File->flush();
  File->finish();
  int Flags = flagsFor(Mode);
  int Descriptor = Flags < 0 ? -1
                   : Path    ? openAs(File->Descriptor, Path, Flags)
                             : openAgain(File->Descriptor, Flags);
  if (Descriptor < 0) {
    int Reason = errno;
    closeStream(*File);
    return failNull(Reason);
  }
  attach(*File, Descriptor, Flags);
  // What is printed stays safe from a crash, wherever it goes.
  File->Use.Unbuffered |= File->IsStandard;
  return File;
}

[[gnu::noinline]] int fclose(FILE *File) {
  int Result = closeStream(*File);
  if (!File->IsStandard)
    free(File);
  return Result;
}

int fflush(FILE *File) {
  return File ? File->flush() : Stream::flushAll() | Stream::output().flush();
}

/// The program's own buffer is not used, which ISO C allows.
int setvbuf(FILE *File, char *, int Mode, size_t) {
  if (Mode != _IOFBF && Mode != _IOLBF && Mode != _IONBF)
    return fail(EINVAL);
  File->Use.Unbuffered |= Mode != _IOFBF;
  return File->Pending ? File->flush() : 0;
}

void setbuf(FILE *File, char *Space) {
  setvbuf(File, Space, Space ? _IOFBF : _IONBF, BUFSIZ);
}
void setbuffer(FILE *File, char *Space, size_t Size) {
  setvbuf(File, Space, Space ? _IOFBF : _IONBF, Size);
}
void setlinebuf(FILE *File) { setvbuf(File, nullptr, _IOLBF, 0); }

int fseek(FILE *File, long Offset, int Whence) {
  return File->seek(Offset, Whence);
}
int fseeko(FILE *File, off_t Offset, int Whence) {
  return File->seek(Offset, Whence);
}
int fseeko64(FILE *File, off64_t Offset, int Whence) {
  return File->seek(Offset, Whence);
}
int fsetpos(FILE *File, const fpos_t *Position) {
  return File->seek(Position->__offset, SEEK_SET);
}

long ftell(FILE *File) { return File->tell(); }
off_t ftello(FILE *File) { return File->tell(); }
off64_t ftello64(FILE *File) { return File->tell(); }

int fgetpos(FILE *File, fpos_t *Position) {
  *Position = {File->tell()};
  return Position->__offset < 0 ? -1 : 0;
}

void rewind(FILE *File) {
  File->seek(0, SEEK_SET);
  clearerr(File);
}

void clearerr(FILE *File) {
  File->AtEnd = File->Failed = false;
  File->ErrorToRepeat = 0;
}
int feof(FILE *File) { return File->AtEnd; }
int ferror(FILE *File) { return File->Failed; }
int fileno(FILE *File) {
  return File->Descriptor < 0 ? fail(EBADF) : File->Descriptor;
}

// A rank's only thread holds every stream already.
void flockfile(FILE *) {}
void funlockfile(FILE *) {}
