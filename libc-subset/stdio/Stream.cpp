#include "stdio/Stream.h"

#include "files/Files.h"
#include "platform/Heap.h"

#include <string.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

static Stream Input{
    .Descriptor = 0, .Use = {.Reads = true}, .IsStandard = true};
static Stream Output{.Descriptor = 1,
                     .Use = {.Writes = true, .Unbuffered = true},
                     .IsStandard = true};
static Stream Errors{.Descriptor = 2,
                     .Use = {.Writes = true, .Unbuffered = true},
                     .IsStandard = true};

FILE *stdin = &Input;
FILE *stdout = &Output;
FILE *stderr = &Errors;

Stream *Stream::FirstWithBuffer;
const Stream::MemoryCalls *Stream::OnMemory;

Stream &Stream::output() { return Output; }

bool Stream::makeBuffer() {
  if (Data)
    return true;
  Data = static_cast<char *>(platform::allocate(PushbackRoom + Capacity));
  if (!Data)
    return false;
  NextWithBuffer = FirstWithBuffer;
  FirstWithBuffer = this;
  return true;
}

[[gnu::noinline]] bool Stream::startReading() {
  if (Use.Reads && makeBuffer())
    return writePending() == 0;
  errno = Use.Reads ? ENOMEM : EBADF;
  Failed = true;
  return false;
}

size_t Stream::readDirectly(char *Into, size_t Size) {
  if (AtEnd || !startReading())
    return 0;
  Into = Into ? Into : Data + PushbackRoom;
  int64_t Got = isInMemory() ? OnMemory->Read(*this, Into, Size)
                             : readFrom(Descriptor, Into, Size);
  AtEnd = Got == 0;
  Failed |= Got < 0;
  return Got < 0 ? 0 : Got;
}

[[gnu::noinline]] bool Stream::refill() {
  uint32_t Got = readDirectly(nullptr, Capacity);
  Next = PushbackRoom;
  End = Next + Got;
  return Got != 0;
}

[[gnu::noinline]] size_t Stream::read(char *Into, size_t Size) {
  size_t Done = 0;
  while (Done < Size) {
    size_t Step = 0;
    if (Next == End && Size - Done >= Capacity) {
      Step = readDirectly(Into + Done, Size - Done);
    } else if (peek() != EOF) {
      Step = smaller<size_t>(End - Next, Size - Done);
      memcpy(Into + Done, Data + Next, Step);
      Next += Step;
    }
    if (!Step)
      break;
    Done += Step;
  }
  return Done;
}

int Stream::putBack(unsigned char Character) {
  if (!startReading())
    return EOF;
  if (Next == End)
    Next = End = PushbackRoom + Capacity;
  if (Next == 0)
    return EOF;
  Data[--Next] = Character;
  AtEnd = false;
  return Character;
}

[[gnu::noinline]] bool Stream::startWriting() {
  if (!Use.Writes) {
    errno = EBADF;
    Failed = true;
    return false;
  }
  if (Next < End)
    flush();
  Next = End = 0;
  if (!Use.Unbuffered && !makeBuffer())
    Use.Unbuffered = true;
  return true;
}

[[gnu::noinline]] void Stream::noteFailedWrite() {
  Failed = true;
  bool IsOfFormat = errno == EINVAL || errno == EOVERFLOW || errno == EILSEQ;
  if (Use.Unbuffered && !IsOfFormat && !isInMemory())
    ErrorToRepeat = errno;
}

int Stream::repeatError() {
  int Error = ErrorToRepeat;
  ErrorToRepeat = 0;
  return Error ? fail(Error) : 0;
}

size_t Stream::writeDirectly(const char *From, size_t Size) {
  int64_t Written = isInMemory() ? OnMemory->Write(*this, From, Size)
                                 : writeTo(Descriptor, From, Size);
  if (size_t(Written) != Size)
    noteFailedWrite();
  return Written < 0 ? 0 : Written;
}

[[gnu::noinline]] int Stream::writePending() {
  uint32_t Size = Pending;
  Pending = 0;
  return !Size || writeDirectly(Data, Size) == Size ? 0 : EOF;
}

[[gnu::noinline]] size_t Stream::write(const char *From, size_t Size) {
  if (!Size || !(Pending || startWriting()))
    return 0;
  if (Size > Capacity - Pending && writePending() != 0)
    return 0;
  if (Use.Unbuffered || Size >= Capacity)
    return writeDirectly(From, Size);
  memcpy(Data + Pending, From, Size);
  Pending += Size;
  return Size;
}

int64_t Stream::seekDirectly(int64_t Offset, int Whence) {
  return isInMemory()
             ? OnMemory->Seek(*this, Offset, Whence)
             : callOnDescriptor(LibcCall::Seek, Descriptor, Offset, Whence);
}

[[gnu::noinline]] int Stream::flush() {
  // A pipe cannot take input back, and keeps it in the buffer.
  int Saved = errno;
  if (Next < End && seekDirectly(int64_t{Next} - End, SEEK_CUR) >= 0)
    Next = End;
  errno = Saved;
  return writePending() | repeatError();
}

[[gnu::noinline]] int Stream::seek(int64_t Offset, int Whence) {
  if (Whence == SEEK_CUR)
    Offset -= End - Next;
  if (writePending() != 0 || seekDirectly(Offset, Whence) < 0)
    return -1;
  Next = End;
  AtEnd = false;
  return 0;
}

[[gnu::noinline]] int64_t Stream::tell() {
  int64_t Offset =
      seekDirectly(0, Use.Appends && Pending ? SEEK_END : SEEK_CUR);
  return Offset < 0 ? -1 : Offset + Pending - (End - Next);
}

int Stream::finish() {
  if (!Data)
    return repeatError();
  int Result = writePending() | repeatError();
  Stream **Link = &FirstWithBuffer;
  while (*Link != this)
    Link = &(*Link)->NextWithBuffer;
  *Link = NextWithBuffer;
  platform::release(Data);
  Data = nullptr;
  Next = End = 0;
  return Result;
}

int Stream::flushAll() {
  int Result = 0;
  for (Stream *Each = FirstWithBuffer; Each; Each = Each->NextWithBuffer)
    Result |= Each->writePending();
  return Result;
}
