#include "Sandbox.h"

#include "abi/LibcCalls.h"

#include <csignal>
#include <err.h>
#include <fcntl.h>
#include <filesystem>
#include <linux/landlock.h>
#include <numeric>
#include <optional>
#include <span>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <vector>

namespace mpi2gpu::host {

using abi::LibcCall;
namespace fs = std::filesystem;

static constexpr std::string_view Paths[] = {"",    "a",   "b",     "d", "d/a",
                                             "d/e", "b/.", "d/e/a", "."};
/// None can match "..".
static constexpr std::string_view Patterns[] = {"",      "?",     "?/?",
                                                "[a-e]", "{a,b}", "d/[^a]/a"};
static constexpr std::string_view Zones[] = {"", "TZ=", "TZ=UTC0", "other",
                                             "TZ=EST5EDT,M3.2.0,M11.1.0"};

/// Replaces up to `Count` texts from `Offset` on, terminated or not.
static std::string replaceTexts(std::string_view Request, size_t Offset,
                                std::span<const std::string_view> Choices,
                                size_t Count = SIZE_MAX) {
  std::string Safe(Request.substr(0, Offset));
  Request.remove_prefix(Safe.size());
  for (; Count > 0 && !Request.empty(); --Count) {
    std::string_view Text = Request.substr(0, Request.find('\0'));
    Safe += Choices[std::accumulate(Text.begin(), Text.end(), size_t{0}) %
                    Choices.size()];
    Request.remove_prefix(Text.size());
    Safe += Request.substr(0, 1);
    Request.remove_prefix(!Request.empty());
  }
  return Safe.append(Request);
}

static std::optional<std::string> makeSafe(LibcCall Call,
                                           std::string_view Request) {
  using enum LibcCall;
  constexpr size_t Numbers = sizeof(abi::LibcNumbers);
  switch (Call) {
  case Print:
  case ParseReal:
  case DescribeError:
  case DescribeSignal:
  case Identify:
  case Entropy:
  case WallClock:
  case DescribeExpressionError:
  case Close:
  case Duplicate:
  case Read:
  case Write:
  case Seek:
  case Resize:
  case Reserve:
  case ReadPieces:
  case WritePieces:
  case Status:
  case AccessMode:
  case IsTerminal:
  case SetMask:
  case IgnoreBrokenPipes:
    return std::string(Request);
  // The C library may take exponential time over these.
  case Demangle:
  case MatchName:
  case CheckExpression:
  case MatchExpression:
    return std::string(Request.substr(0, Numbers + 7));
  case SplitTime:
    return replaceTexts(Request, Numbers, Zones);
  case JoinTime:
  case PrintTime:
  case ParseTime:
    return replaceTexts(Request, Numbers + sizeof(abi::CalendarTime), Zones, 1);
  case Glob:
    return replaceTexts(Request, Numbers, Patterns);
  case Open:
  case PathStatus:
  case Access:
  case SetMode:
  case SetTimes:
  case DescribeFileSystem:
  case Unlink:
  case Rename:
  case Link:
  case ReadLink:
  case Resolve:
  case MakeDirectory:
  case RemoveDirectory:
  case ChangeDirectory:
  case ListDirectory:
    return replaceTexts(Request, Numbers, Paths);
  // Among others `OpenTemporary`, `DescribeUser` and `Sync`, which go to /tmp,
  // to the name service, and to the fuzzer's own stdout.
  default:
    return std::nullopt;
  }
}

static void require(bool Succeeded, const char *Attempt) {
  if (!Succeeded)
    err(EXIT_FAILURE, "the sandbox cannot %s", Attempt);
}

/// libFuzzer keeps its corpus and its findings there too.
static void confineToWorkingDirectory() {
  constexpr uint64_t FirstVersion = 2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1;
  long Version = syscall(SYS_landlock_create_ruleset, nullptr, 0,
                         LANDLOCK_CREATE_RULESET_VERSION);
  if (Version < 1)
    return warn("the sandbox goes without Landlock");
  landlock_ruleset_attr Changes{
      (FirstVersion | (Version > 1 ? LANDLOCK_ACCESS_FS_REFER : 0)) &
      ~(LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
        LANDLOCK_ACCESS_FS_READ_DIR)};
  int Rules = syscall(SYS_landlock_create_ruleset, &Changes, sizeof Changes, 0);
  landlock_path_beneath_attr Here{Changes.handled_access_fs, open(".", O_PATH)};
  require(syscall(SYS_landlock_add_rule, Rules, LANDLOCK_RULE_PATH_BENEATH,
                  &Here, 0) == 0 &&
              prctl(PR_SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL) == 0 &&
              syscall(SYS_landlock_restrict_self, Rules, 0) == 0,
          "confine the process");
  close(Here.parent_fd);
  close(Rules);
}

/// Returns the limit that there was.
static rlimit lower(int Resource, rlim_t Most) {
  rlimit Earlier;
  getrlimit(Resource, &Earlier);
  rlimit Lower{std::min(Most, Earlier.rlim_cur), Earlier.rlim_max};
  require(setrlimit(Resource, &Lower) == 0, "set a limit");
  return Earlier;
}

static void removeFolder(const fs::path &Folder) {
  fs::permissions(Folder, fs::perms::owner_all);
  for (const fs::directory_entry &Entry : fs::directory_iterator(Folder))
    if (!Entry.is_symlink() && Entry.is_directory())
      removeFolder(Entry);
    else
      fs::remove(Entry);
  fs::remove(Folder);
}

Sandbox::Sandbox() {
  [[maybe_unused]] static bool IsConfined = (confineToWorkingDirectory(), true);
  Folder = fs::absolute("sandbox-XXXXXX");
  require(mkdtemp(Folder.data()) && chdir(Folder.c_str()) == 0,
          "make its folder");
  require(freopen("stdin", "w+", stdin), "replace stdin");
  signal(SIGXFSZ, SIG_IGN);
  FileSize = lower(RLIMIT_FSIZE, 1 << 20);
  Terminal.divert([](uint32_t, int, std::string_view) {});
  // The services take their share of descriptors from this. With so few, they
  // often close a file and open it again.
  rlimit Descriptors = lower(RLIMIT_NOFILE, 4);
  Real = LibcServices::create(Terminal);
  setrlimit(RLIMIT_NOFILE, &Descriptors);
}

Sandbox::~Sandbox() {
  Real->finish();
  setrlimit(RLIMIT_FSIZE, &FileSize);
  fs::current_path(fs::path(Folder).parent_path());
  removeFolder(Folder);
}

abi::HostReply Sandbox::serve(uint32_t Rank, abi::HostCall Call,
                              std::string_view Request, std::string &Reply) {
  std::optional<std::string> Safe = makeSafe(LibcCall(Call), Request);
  if (!Safe)
    return {.Value = -1, .Error = ENOSYS};
  // Unlike a string, this has no terminator to hide a read past its end.
  std::vector<char> Exact(Safe->begin(), Safe->end());
  return Real->serve(Rank, Call, {Exact.data(), Exact.size()}, Reply);
}

} // namespace mpi2gpu::host
