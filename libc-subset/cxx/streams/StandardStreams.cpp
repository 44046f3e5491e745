// `cout` and its kin, written out as the bytes that their constructors would
// leave. So they are ready before any constructor of the program's, cost a rank
// no time, and are linked only if they are used.
//
// A variable's symbol says nothing of its type, which is what lets this file
// define them as plain structures. It must not include <iostream>.

#include "cxx/streams/StdioBuffer.h"

#include <cstdlib>
#include <istream>
#include <ostream>
#include <utility>

namespace {

using std::ios_base;
using Slot = const void *;

struct BufferImage {
  const Slot *Vtable;
  void *LocaleAndAreas[7];
  FILE **File;
  int Latest = EOF;
};

struct IosImage {
  const Slot *Vtable;
  ios_base::fmtflags Flags;
  std::streamsize Precision = 6, Width = 0;
  ios_base::iostate State = 0, Exceptions = 0;
  void *Buffer;
  void *LocaleAndArrays[11] = {};
  void *Tie;
  int Fill = ' ';
  bool HasFill = true;
};

// Before the functions in a vtable come the offset to the top and the type,
// and in a stream's also an offset for the virtual base. The part for that base
// follows the stream's two destructors.
constexpr int BufferFunctions = 2, StreamFunctions = 3, IosFunctions = 8;
constexpr ios_base::fmtflags UsualFlags = ios_base::skipws | ios_base::dec;

constexpr BufferImage bufferOver(const Slot *Vtable, FILE *&File) {
  return {.Vtable = Vtable + BufferFunctions, .File = &File};
}

constexpr IosImage iosImage(const Slot *Vtable, BufferImage &Buffer, void *Tie,
                            ios_base::fmtflags Flags) {
  return {.Vtable = Vtable + IosFunctions,
          .Flags = UsualFlags | Flags,
          .Buffer = &Buffer,
          .Tie = Tie};
}

} // namespace

namespace mpi2gpu::cxx {

struct OutputImage {
  constexpr OutputImage(const Slot *Vtable, BufferImage &Buffer,
                        void *Tie = nullptr, ios_base::fmtflags Flags = 0)
      : Vtable(Vtable + StreamFunctions),
        Ios(iosImage(Vtable, Buffer, Tie, Flags)) {}

  const Slot *Vtable;
  IosImage Ios;
};

struct InputImage {
  constexpr InputImage(const Slot *Vtable, BufferImage &Buffer, void *Tie)
      : Vtable(Vtable + StreamFunctions),
        Ios(iosImage(Vtable, Buffer, Tie, 0)) {}

  const Slot *Vtable;
  std::streamsize Count = 0;
  IosImage Ios;
};

static_assert(sizeof(BufferImage) == sizeof(StdioBuffer<wchar_t>));
static_assert(sizeof(OutputImage) == sizeof(std::ostream));
static_assert(sizeof(InputImage) == sizeof(std::istream));

} // namespace mpi2gpu::cxx

using mpi2gpu::cxx::InputImage;
using mpi2gpu::cxx::OutputImage;

/// `CODE` is the character type in a mangled name.
#define STANDARD_STREAMS(W, CODE)                                              \
  extern const Slot W##IstreamVtable[10] asm(                                  \
      "_ZTVNSt6__gpu113basic_istreamI" CODE "NS_11char_traitsI" CODE "EEEE");  \
  extern const Slot W##OstreamVtable[10] asm(                                  \
      "_ZTVNSt6__gpu113basic_ostreamI" CODE "NS_11char_traitsI" CODE "EEEE");  \
  extern const Slot W##InputVtable[16] asm(                                    \
      "_ZTVN7mpi2gpu3cxx10StdioInputI" CODE "EE");                             \
  extern const Slot W##OutputVtable[16] asm(                                   \
      "_ZTVN7mpi2gpu3cxx11StdioOutputI" CODE "EE");                            \
  static constinit BufferImage W##In = bufferOver(W##InputVtable, stdin);      \
  static constinit BufferImage W##Out = bufferOver(W##OutputVtable, stdout);   \
  static constinit BufferImage W##Err = bufferOver(W##OutputVtable, stderr);   \
  constinit OutputImage W##cout(W##OstreamVtable, W##Out);                     \
  constinit OutputImage W##cerr(W##OstreamVtable, W##Err, &W##cout,            \
                                ios_base::unitbuf);                            \
  constinit OutputImage W##clog(W##OstreamVtable, W##Err);                     \
  constinit InputImage W##cin(W##IstreamVtable, W##In, &W##cout);

_LIBCPP_BEGIN_NAMESPACE_STD

STANDARD_STREAMS(, "c")
STANDARD_STREAMS(w, "w")

ios_base::Init::Init() = default;
ios_base::Init::~Init() = default;

/// The streams stay in step with stdio, whatever is asked.
bool ios_base::sync_with_stdio(bool Wanted) {
  static bool IsOff;
  return !std::exchange(IsOff, IsOff || !Wanted);
}

static void *GivenBuffers[3];

static void flushGivenBuffers() {
  for (void *&Buffer : GivenBuffers)
    if (Buffer)
      static_cast<streambuf *>(std::exchange(Buffer, nullptr))->pubsync();
}

void __mpi2gpu::__note_buffer(ios_base *Stream, void *Buffer) {
  static bool IsArranged;
  void *Streams[] = {&cout.Ios, &cerr.Ios, &clog.Ios};
  for (size_t Index = 0; Index < size(Streams); ++Index)
    if (Stream == Streams[Index]) {
      GivenBuffers[Index] = Buffer;
      IsArranged = IsArranged || atexit(flushGivenBuffers) == 0;
    }
}

void __mpi2gpu::__forget_buffer(void *Buffer) noexcept {
  for (void *&Given : GivenBuffers)
    if (Given == Buffer)
      Given = nullptr;
}

_LIBCPP_END_NAMESPACE_STD
