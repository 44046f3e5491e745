// The unwinder finds the calls, and addr2line their names and lines, so that no
// executable has to carry a reader of DWARF.

#include "host/cpu/Backtrace.h"

#include "host/Text.h"

#include <algorithm>
#include <csetjmp>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <ranges>
#include <span>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>
#include <vector>

namespace mpi2gpu::host {
namespace {

constexpr size_t MostCalls = 12;

struct Walk {
  sigjmp_buf Escape;
  bool IsUnderWay;
  size_t Count;
  uintptr_t Addresses[MostCalls];
};

struct Call {
  std::string Function;
  /// Like "heat.c:24", or empty.
  std::string Line;
};

} // namespace

static thread_local Walk OwnWalk;

void abandonBacktrace() {
  if (OwnWalk.IsUnderWay)
    siglongjmp(OwnWalk.Escape, 1);
}

/// Skips the handler's own frames. The others are known by where they return.
static _Unwind_Reason_Code noteFrame(_Unwind_Context *Frame, void *) {
  int IsInterrupted = 0;
  uintptr_t Address = _Unwind_GetIPInfo(Frame, &IsInterrupted);
  if (IsInterrupted || OwnWalk.Count)
    OwnWalk.Addresses[OwnWalk.Count++] = IsInterrupted ? Address : Address - 1;
  return OwnWalk.Count < MostCalls ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void walkStack() {
  OwnWalk.IsUnderWay = true;
  if (sigsetjmp(OwnWalk.Escape, /*savemask=*/1) == 0)
    _Unwind_Backtrace(noteFrame, nullptr);
  OwnWalk.IsUnderWay = false;
}

/// Empty if the command is not installed.
static std::string outputOf(std::vector<std::string> Command) {
  std::vector<char *> Words;
  Words.reserve(Command.size() + 1);
  for (std::string &Word : Command)
    Words.push_back(Word.data());
  Words.push_back(nullptr);
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return "";
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_adddup2(&Files, Pipe[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&Files, STDERR_FILENO, "/dev/null", O_WRONLY,
                                   0);
  pid_t Child = 0;
  bool Started = posix_spawnp(&Child, Words[0], &Files, nullptr, Words.data(),
                              environ) == 0;
  posix_spawn_file_actions_destroy(&Files);
  close(Pipe[1]);

  std::string Output;
  char Piece[512];
  for (ssize_t Length; (Length = read(Pipe[0], Piece, sizeof Piece)) > 0;)
    Output.append(Piece, Length);
  close(Pipe[0]);
  if (Started)
    waitpid(Child, nullptr, 0);
  return Output;
}

/// Of "/src/heat.c:24 (discriminator 1)". An unknown line is "?" or 0.
static std::string shortenPlace(std::string_view Place) {
  Place.remove_prefix(Place.rfind('/') + 1);
  Place = Place.substr(0, Place.find(" (discriminator"));
  return std::string(Place.ends_with(":?") || Place.ends_with(":0") ? ""
                                                                    : Place);
}

/// The calls at addresses of the executable, with those that were inlined.
static std::vector<Call> lookUp(const std::vector<std::string> &Addresses) {
  std::string Output;
  for (const char *Tool : {"addr2line", "llvm-addr2line"}) {
    std::vector<std::string> Command{Tool, "-Cfi", "-e",
                                     concat("/proc/", getpid(), "/exe")};
    Command.insert(Command.end(), Addresses.begin(), Addresses.end());
    if (Output.empty() && !Addresses.empty())
      Output = outputOf(Command);
  }
  std::vector<Call> Calls;
  for (bool IsName = true; auto Characters : std::views::split(Output, '\n')) {
    std::string_view Line(Characters.begin(), Characters.end());
    if (Line.starts_with("__mpi2gpu_start_main") || Line.empty() ||
        Line == "??")
      break;
    if (IsName)
      Calls.push_back({std::string(Line), ""});
    else
      Calls.back().Line = shortenPlace(Line);
    IsName = !IsName;
  }
  return Calls;
}

std::string describeFaultingCalls() {
  walkStack();
  std::string Library;
  std::vector<std::string> InProgram;
  for (uintptr_t Place : std::span(OwnWalk.Addresses, OwnWalk.Count)) {
    Dl_info Found;
    link_map *File = nullptr;
    if (!dladdr1(reinterpret_cast<void *>(Place), &Found,
                 reinterpret_cast<void **>(&File), RTLD_DL_LINKMAP))
      break;
    if (!*File->l_name)
      InProgram.push_back(concat(Address(Place - File->l_addr)));
    else if (InProgram.empty())
      Library = Found.dli_sname ? Found.dli_sname : shortenPlace(File->l_name);
  }

  std::vector<Call> Calls = lookUp(InProgram);
  std::string Text;
  if (Calls.empty())
    return "; to see where, compile with -g and run 'rv1run --device cpu -np N "
           "gdb PROGRAM'";
  if (std::ranges::all_of(Calls, &std::string::empty, &Call::Line))
    Text = "; to see the source line, compile with -g";
  if (!Library.empty())
    Calls.insert(Calls.begin(), {Library, ""});
  for (const Call &Each : Calls)
    Text +=
        concat(&Each == Calls.data() ? "\n    in " : "\n    called from ",
               Each.Function, Each.Line.empty() ? "" : " (" + Each.Line + ")");
  return Text;
}

} // namespace mpi2gpu::host
