#include "platform/Report.h"

#include "platform/Host.h"
#include "platform/Platform.h"

namespace mpi2gpu::platform {
namespace {

constexpr size_t LongestMessage = 512;

class Writer {
public:
  Writer(char *Buffer, size_t Capacity) : Buffer(Buffer), Capacity(Capacity) {}

  void put(char Character) {
    if (Length + 1 < Capacity)
      Buffer[Length++] = Character;
  }

  void put(const char *Text) {
    while (*Text)
      put(*Text++);
  }

  void putNumber(uint64_t Value, unsigned Base) {
    uint64_t Weight = 1;
    while (Value / Weight >= Base)
      Weight *= Base;
    for (; Weight; Weight /= Base)
      put("0123456789abcdef"[Value / Weight % Base]);
  }

  size_t finish() {
    Buffer[Length] = '\0';
    return Length;
  }

private:
  char *Buffer;
  size_t Capacity;
  size_t Length = 0;
};

} // namespace

// Nearly every program links this, so it is kept small rather than fast.
[[clang::minsize, gnu::noinline]] size_t formatMessage(char *Buffer,
                                                       size_t Capacity,
                                                       const char *Format,
                                                       va_list Arguments) {
  Writer Out(Buffer, Capacity);
  for (; *Format; ++Format) {
    bool Converts = *Format == '%';
    Format += Converts;
    if (!Converts || *Format == '%') {
      Out.put(*Format);
      continue;
    }
    if (*Format == 's') {
      Out.put(va_arg(Arguments, const char *));
      continue;
    }
    bool Wide = *Format == 'p';
    for (; *Format == 'l' || *Format == 'z'; ++Format)
      Wide = true;
    uint64_t Value = Wide             ? va_arg(Arguments, uint64_t)
                     : *Format == 'd' ? uint64_t(va_arg(Arguments, int))
                                      : va_arg(Arguments, unsigned);
    bool Negative = *Format == 'd' && static_cast<int64_t>(Value) < 0;
    Out.put(Negative ? "-" : *Format == 'p' ? "0x" : "");
    Out.putNumber(Negative ? 0 - Value : Value, *Format == 'p' ? 16 : 10);
  }
  return Out.finish();
}

size_t writeMessage(char *Buffer, size_t Capacity, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  size_t Length = formatMessage(Buffer, Capacity, Format, Arguments);
  va_end(Arguments);
  return Length;
}

void warn(const char *Format, ...) {
  char Message[LongestMessage];
  va_list Arguments;
  va_start(Arguments, Format);
  size_t Length = formatMessage(Message, sizeof Message, Format, Arguments);
  va_end(Arguments);
  callHost(abi::HostCall::Warn, {{Message, Length}});
}

void abortJob(int Status, const char *Format, ...) {
  char Message[LongestMessage];
  va_list Arguments;
  va_start(Arguments, Format);
  size_t Length = formatMessage(Message, sizeof Message, Format, Arguments);
  va_end(Arguments);
  abi::Ending Ending{Status, /*EndsJob=*/true};
  callHost(abi::HostCall::EndRank, {bytesOf(Ending), {Message, Length}});
  target::stop();
}

} // namespace mpi2gpu::platform
