// The printf family. The rank only gathers the arguments that a format names;
// the host's libc makes the text, and so gets every digit right.

#include "abi/PrintFormat.h"
#include "platform/Host.h"
#include "stdio/Arguments.h"
#include "stdio/Stream.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;
using abi::ArgumentKind;
using abi::PrintRequest;

/// Replaces each of the first `Count` words, which holds an `ArgumentKind`, by
/// the argument of that kind.
static void fetch(uint64_t *Words, size_t Count, va_list Arguments) {
  for (uint64_t *Word = Words; Word != Words + Count; ++Word) {
    auto Kind = static_cast<ArgumentKind>(*Word);
    if (Kind == ArgumentKind::Int)
      *Word = va_arg(Arguments, int);
    else if (Kind == ArgumentKind::Double)
      *Word = __builtin_bit_cast(uint64_t, va_arg(Arguments, double));
    else
      *Word = va_arg(Arguments, uint64_t);
  }
}

/// With a precision, the string need not have a terminator.
static size_t bytesToPrint(const void *String, int Precision, bool IsWide) {
  size_t Length = 0;
  while (Length != size_t(int64_t{Precision}) &&
         (IsWide ? static_cast<const wchar_t *>(String)[Length]
                 : static_cast<const char *>(String)[Length]))
    ++Length;
  return IsWide ? Length * sizeof(wchar_t) : Length;
}

namespace {

/// The arrays that describe a call to the host. A variable-length array would
/// make every program that prints reserve a deep stack on a GPU.
class Workspace {
public:
  static constexpr size_t FixedParts = 3;

  explicit Workspace(const char *Format);
  Workspace(const Workspace &) = delete;
  ~Workspace() {
    if (Parts != Usual)
      free(Parts);
  }

  /// Room for a part and two words for each argument.
  uint32_t MostArguments = 0;
  /// Null if the heap is full.
  abi::Bytes *Parts = Usual;
  uint64_t *words() const {
    return reinterpret_cast<uint64_t *>(Parts + FixedParts + MostArguments);
  }

private:
  static constexpr uint32_t UsualArguments = 32;
  static_assert(sizeof(abi::Bytes) == 2 * sizeof(uint64_t));
  abi::Bytes Usual[FixedParts + 2 * UsualArguments];
};

} // namespace

Workspace::Workspace(const char *Format) {
  for (const char *At = Format; *At; ++At)
    MostArguments += *At == '%' || *At == '*';
  if (MostArguments <= UsualArguments)
    return;
  // A banner of stars may well be saying that the heap is full.
  uint32_t Exactly = 0;
  abi::Conversion Each;
  for (abi::PrintFormat Parser(Format); Parser.next(Each);)
    Exactly += (Each.Argument >= 0) + (Each.Width.Argument >= 0) +
               (Each.Precision.Argument >= 0);
  MostArguments = larger(Exactly, UsualArguments);
  if (Exactly > UsualArguments)
    Parts = static_cast<abi::Bytes *>(
        malloc((FixedParts + size_t{2} * Exactly) * sizeof *Parts));
}

/// Sends the text to `Descriptor`, or for `ToReply` as much as fits to `Reply`.
/// Returns its whole length.
[[gnu::noinline, clang::minsize]] static int
format(int Descriptor, Buffer Reply, const char *Format, va_list Arguments) {
  if (!Format)
    return fail(EINVAL);
  Workspace Room(Format);
  abi::Bytes *Parts = Room.Parts;
  if (!Parts)
    return fail(ENOMEM);
  uint64_t *Words = Room.words();
  for (uint32_t Index = 0; Index < Room.MostArguments; ++Index)
    Words[Index] = uint64_t(ArgumentKind::Int);

  // Arguments may be named in any order, so their types come first.
  PrintRequest Header{PrintRequest::ToReply, errno};
  abi::Conversion Each;
  abi::PrintFormat Parser(Format);
  bool HasPointers = false;
  while (Parser.next(Each)) {
    int32_t Last = larger(larger(Each.Width.Argument, Each.Precision.Argument),
                          Each.Argument);
    Header.ArgumentCount = larger<uint32_t>(Header.ArgumentCount, Last + 1U);
    if (Header.ArgumentCount > Room.MostArguments)
      return fail(EINVAL);
    if (Each.Argument >= 0)
      Words[Each.Argument] = uint64_t(Each.Kind);
    HasPointers |=
        Each.Kind == ArgumentKind::String || Each.Kind == ArgumentKind::Count;
  }
  fetch(Words, Header.ArgumentCount, Arguments);

  constexpr size_t FixedParts = Workspace::FixedParts;
  auto Send = [&](const char *FormatEnd, Buffer Into) {
    Header.FormatLength = FormatEnd - Format;
    Parts[0] = platform::bytesOf(Header);
    Parts[1] = {Words,
                (Header.ArgumentCount + Header.StringCount) * sizeof *Words};
    Parts[2] = {Format, Header.FormatLength};
    return callUntilServed(LibcCall::Print, Parts,
                           FixedParts + Header.StringCount, Into);
  };

  for (abi::PrintFormat Again(Format); HasPointers && Again.next(Each);) {
    if (Each.Argument < 0)
      continue;
    auto *Pointer = reinterpret_cast<void *>(Words[Each.Argument]);
    // %n gets the length of what the format has made so far.
    if (Each.Kind == ArgumentKind::Count)
      storeInteger(Pointer, Each.IntegerSize, Send(Again.position(), {}));
    if (Each.Kind != ArgumentKind::String)
      continue;
    int Precision = Each.Precision.Argument < 0
                        ? Each.Precision.Value
                        : int(Words[Each.Precision.Argument]);
    size_t Size = Pointer ? bytesToPrint(Pointer, Precision, Each.isWide()) : 0;
    Words[Header.ArgumentCount + Header.StringCount] =
        Pointer ? Size : PrintRequest::NullString;
    Parts[FixedParts + Header.StringCount++] = {Pointer, Size};
  }
  Header.Descriptor = Descriptor;
  return Send(Parser.position(), Reply);
}

/// Leaves `Arguments` for another try.
static int tryFormat(Buffer Into, const char *Format, va_list Arguments) {
  va_list Copy;
  va_copy(Copy, Arguments);
  int Length = format(PrintRequest::ToReply, Into, Format, Copy);
  va_end(Copy);
  return Length;
}

static int printToHeap(char **Text, const char *Format, va_list Arguments);

static int printToMemory(Stream &File, const char *Format, va_list Arguments) {
  char *Text;
  int Length = printToHeap(&Text, Format, Arguments);
  if (Length > 0 && File.write(Text, Length) != size_t(Length))
    Length = -1;
  free(Text);
  return Length;
}

[[gnu::noinline]] static int printToStream(Stream &File, const char *Format,
                                           va_list Arguments) {
  if (!File.startWriting())
    return -1;
  if (File.isInMemory())
    return printToMemory(File, Format, Arguments);
  if (!File.Use.Unbuffered) {
    size_t Room = Stream::Capacity - File.Pending;
    int Length = tryFormat({File.Data + File.Pending, Room}, Format, Arguments);
    if (Length < 0)
      return -1;
    if (size_t(Length) <= Room) {
      File.Pending += Length;
      return Length;
    }
    if (File.flush() != 0)
      return -1;
  }
  int Length = format(File.Descriptor, {}, Format, Arguments);
  if (Length < 0)
    File.noteFailedWrite();
  return Length;
}

[[gnu::noinline]] static int printToText(char *Text, size_t Capacity,
                                         const char *Format,
                                         va_list Arguments) {
  size_t Room = Capacity ? Capacity - 1 : 0;
  int Length = format(PrintRequest::ToReply, {Text, Room}, Format, Arguments);
  if (Capacity)
    Text[Length < 0 ? 0 : smaller<size_t>(Length, Room)] = '\0';
  return Length;
}

static int printToHeap(char **Text, const char *Format, va_list Arguments) {
  int Length = tryFormat({}, Format, Arguments);
  *Text = Length < 0 ? nullptr : static_cast<char *>(malloc(Length + 1UL));
  return *Text ? printToText(*Text, Length + 1UL, Format, Arguments) : -1;
}

static int printToDescriptor(int Descriptor, const char *Format,
                             va_list Arguments) {
  return Descriptor < 0 ? fail(EBADF)
                        : format(Descriptor, {}, Format, Arguments);
}

int vfprintf(FILE *File, const char *Format, va_list Arguments) {
  return printToStream(*File, Format, Arguments);
}
int vprintf(const char *Format, va_list Arguments) {
  return printToStream(*stdout, Format, Arguments);
}
int vsnprintf(char *Text, size_t Size, const char *Format, va_list Arguments) {
  return printToText(Text, Size, Format, Arguments);
}
int vsprintf(char *Text, const char *Format, va_list Arguments) {
  return printToText(Text, SIZE_MAX, Format, Arguments);
}
int vasprintf(char **Text, const char *Format, va_list Arguments) {
  return printToHeap(Text, Format, Arguments);
}
int vdprintf(int Descriptor, const char *Format, va_list Arguments) {
  return printToDescriptor(Descriptor, Format, Arguments);
}

int fprintf(FILE *File, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(printToStream, *File);
}
int printf(const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(printToStream, *stdout);
}
int snprintf(char *Text, size_t Size, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(printToText, Text, Size);
}
int sprintf(char *Text, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(printToText, Text, SIZE_MAX);
}
int asprintf(char **Text, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(printToHeap, Text);
}
int dprintf(int Descriptor, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(printToDescriptor, Descriptor);
}

/// Not `printf` itself, which the optimiser would turn back into `puts`.
[[gnu::noinline]] static int print(Stream &File, const char *Format, ...) {
  RETURN_WITH_ARGUMENTS(printToStream, File);
}

int puts(const char *Text) { return print(*stdout, "%s\n", Text); }

void perror(const char *Subject) {
  bool HasSubject = Subject && *Subject;
  print(*stderr, "%s%s%m\n", HasSubject ? Subject : "", HasSubject ? ": " : "");
}
