#include "host/services/Patterns.h"

#include <dirent.h>
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>
#include <vector>

namespace mpi2gpu::host {

Outcome matchName(Request &Asked) {
  const char *Pattern = Asked.Data.text();
  const char *Name = Asked.Data.text();
  if (!Pattern || !Name)
    return -EFAULT;
  int Result = fnmatch(Pattern, Name, Asked.number(0));
  return Result < 0 ? -EINVAL : Result;
}

namespace {

/// Shows glob the rank's working directory. Its callbacks take no context.
struct Expansion {
  const std::string &Prefix;
  Request &Asked;

  static inline thread_local Expansion *Current;

  static std::string locate(const char *Path) {
    return *Path == '/' ? Path : Current->Prefix + Path;
  }

  static int noteError(const char *Path, int Error) {
    Current->Asked.replyWithText(char(Error) + std::string(Path));
    return 0;
  }

  static glob_t callbacks() {
    glob_t Calls{};
    Calls.gl_opendir = [](const char *Path) -> void * {
      return opendir(locate(Path).c_str());
    };
    Calls.gl_readdir = [](void *Open) {
      return readdir(static_cast<DIR *>(Open));
    };
    Calls.gl_closedir = [](void *Open) { closedir(static_cast<DIR *>(Open)); };
    Calls.gl_stat = [](const char *Path, struct stat *Status) {
      return stat(locate(Path).c_str(), Status);
    };
    Calls.gl_lstat = [](const char *Path, struct stat *Status) {
      return lstat(locate(Path).c_str(), Status);
    };
    return Calls;
  }
};

} // namespace

Outcome expandPattern(Request &Asked, const std::string &Prefix) {
  constexpr int ServedByRank = GLOB_APPEND | GLOB_DOOFFS | GLOB_ERR;
  const char *Pattern = Asked.Data.text();
  if (!Pattern)
    return -EFAULT;
  Expansion Context{Prefix, Asked};
  Expansion::Current = &Context;
  glob_t Found = Expansion::callbacks();
  int Result =
      glob(Pattern, (Asked.number(0) & ~ServedByRank) | GLOB_ALTDIRFUNC,
           Expansion::noteError, &Found);
  Expansion::Current = nullptr;
  Asked.replyWithText("");
  for (size_t Index = 0; Index < Found.gl_pathc; ++Index)
    Asked.replyWithText(Found.gl_pathv[Index]);
  globfree(&Found);
  if (Result == 0 || Result == GLOB_NOMATCH)
    return Asked.Reply.size();
  return Result == GLOB_NOSPACE ? -ENOMEM : -EINVAL;
}

Outcome describeExpressionError(Request &Asked) {
  // glibc aborts on a number that it does not know.
  if (Asked.number(0) < 0 || Asked.number(0) > REG_ERPAREN)
    return -EINVAL;
  char Text[128];
  regerror(Asked.number(0), nullptr, Text, sizeof Text);
  return Asked.replyWithText(Text);
}

const Expressions::Expression &Expressions::compile(const char *Pattern,
                                                    int Flags) {
  constexpr size_t MostKept = 64;
  if (Known.size() > MostKept)
    Known.clear();
  return Known.try_emplace({Pattern, Flags}, Pattern, Flags).first->second;
}

Outcome Expressions::check(Request &Asked) {
  const char *Pattern = Asked.Data.text();
  if (!Pattern)
    return -EFAULT;
  const Expression &Found = compile(Pattern, Asked.number(0));
  return Found.Error ? Found.Error
                     : Asked.replyWith(uint64_t{Found.Compiled.re_nsub});
}

Outcome Expressions::match(Request &Asked) {
  const char *Pattern = Asked.Data.text();
  const char *Text = Asked.Data.text();
  if (!Pattern || !Text || Asked.number(1) & ~(REG_NOTBOL | REG_NOTEOL))
    return -EINVAL;
  const Expression &Found = compile(Pattern, Asked.number(0));
  if (Found.Error)
    return Found.Error;
  std::vector<regmatch_t> Matches(Found.Compiled.re_nsub + 1);
  if (int Error = regexec(&Found.Compiled, Text, Matches.size(), Matches.data(),
                          Asked.number(1)))
    return Error;
  for (const regmatch_t &Match : Matches)
    Asked.replyWith(Match);
  return 0;
}

} // namespace mpi2gpu::host
