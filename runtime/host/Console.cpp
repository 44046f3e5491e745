#include "host/Console.h"

#include "host/Text.h"

#include <cerrno>
#include <cstring>
#include <poll.h>
#include <unistd.h>

namespace mpi2gpu::host {

/// A longer line is shown in pieces, so that memory stays bounded.
static constexpr size_t LongestHeldLine = 1 << 20;

static int writeAll(int Descriptor, std::string_view Text) {
  while (!Text.empty()) {
    ssize_t Written = ::write(Descriptor, Text.data(), Text.size());
    if (Written >= 0) {
      Text.remove_prefix(Written);
    } else if (errno == EAGAIN) {
      pollfd Writable{Descriptor, POLLOUT, 0};
      poll(&Writable, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

Console::Console(uint32_t RankCount, bool Tagged)
    : Alone(RankCount == 1), Tagged(Tagged) {}

int Console::emit(Stream &To, uint32_t Rank, std::string_view Text) {
  if (Text.empty())
    return 0;
  bool Continues = To.OpenLine == Rank;
  To.OpenLine = Text.ends_with('\n') ? -1 : int64_t{Rank};
  if (!Tagged)
    return writeAll(To.Descriptor, Text);

  std::string Lines;
  for (; !Text.empty(); Continues = false) {
    size_t Length = std::min(Text.find('\n'), Text.size() - 1) + 1;
    if (!Continues)
      Lines += concat("[", Rank, "] ");
    Lines += Text.substr(0, Length);
    Text.remove_prefix(Length);
  }
  return writeAll(To.Descriptor, Lines);
}

int Console::write(uint32_t Rank, int Descriptor, std::string_view Text) {
  if (Diverted) {
    Diverted(Rank, Descriptor, Text);
    return 0;
  }
  Stream &To = Streams[Descriptor - 1];
  if (Alone)
    return emit(To, Rank, Text);

  std::string &Held = To.Unfinished[Rank];
  Held += Text;
  size_t Whole = 0;
  if (Held.size() > LongestHeldLine)
    Whole = Held.size();
  else if (Text.find('\n') != std::string_view::npos)
    Whole = Held.rfind('\n') + 1;
  int Error = emit(To, Rank, std::string_view(Held).substr(0, Whole));
  if (Held.erase(0, Whole).empty())
    To.Unfinished.erase(Rank);
  return Error;
}

void Console::emitUnfinished(Stream &To, uint32_t Rank, std::string_view Line) {
  if (int Error = emit(To, Rank, Line))
    To.UntoldError = Error;
}

void Console::showUnfinished(uint32_t Rank) {
  for (Stream &To : Streams)
    if (auto Line = To.Unfinished.extract(Rank))
      emitUnfinished(To, Rank, Line.mapped());
}

void Console::report(std::string_view Message) {
  Stream &Errors = Streams[1];
  writeAll(Errors.Descriptor,
           concat(Errors.OpenLine >= 0 ? "\n" : "", "rv1run: ", Message, "\n"));
  Errors.OpenLine = -1;
}

bool Console::finish() {
  for (Stream &To : Streams) {
    for (const auto &[Rank, Line] : To.Unfinished) {
      if (Tagged && To.OpenLine >= 0 && To.OpenLine != Rank)
        writeAll(To.Descriptor, "\n");
      emitUnfinished(To, Rank, Line);
    }
    To.Unfinished.clear();
  }
  int Error = Streams[0].UntoldError;
  if (Error)
    report(concat("cannot write to stdout: ", strerror(Error)));
  return !Error;
}

} // namespace mpi2gpu::host
