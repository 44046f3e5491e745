#include "host/services/LibcServices.h"

#include "host/services/BrokenPipes.h"
#include "host/services/Calendar.h"
#include "host/services/FortranServices.h"
#include "host/services/Paths.h"
#include "host/services/Patterns.h"
#include "host/services/Printer.h"

#include <cstdlib>
#include <cxxabi.h>
#include <fcntl.h>
#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

namespace mpi2gpu::host {
namespace {

using abi::LibcCall;

Outcome parseReal(Request &Asked) {
  std::string Text(Asked.Data.rest());
  char *End;
  errno = 0;
  double Value = Asked.number(0) ? std::strtof(Text.c_str(), &End)
                                 : std::strtod(Text.c_str(), &End);
  return Asked.replyWith(
      abi::ParsedReal{Value, uint32_t(End - Text.c_str()), errno == ERANGE});
}

Outcome identify(Request &Asked) {
  abi::Identity Who{getpid(),  getppid(), getuid(),
                    geteuid(), getgid(),  getegid()};
  utsname Names;
  if (uname(&Names) != 0)
    return -errno;
  static_assert(sizeof Names == sizeof Who.Names);
  std::memcpy(Who.Names, &Names, sizeof Names);
  return Asked.replyWith(Who);
}

Outcome describeUser(Request &Asked) {
  const passwd *User = getpwuid(Asked.number(0));
  if (!User)
    return -ENOENT;
  for (const char *Text :
       {User->pw_name, User->pw_gecos, User->pw_dir, User->pw_shell})
    Asked.replyWithText(Text ? Text : "");
  return User->pw_gid;
}

Outcome demangle(Request &Asked) {
  const char *Mangled = Asked.Data.text();
  char *Name = __cxxabiv1::__cxa_demangle(Mangled, nullptr, nullptr, nullptr);
  Outcome Length = Name ? Asked.replyWithText(Name) : -EINVAL;
  std::free(Name);
  return Length;
}

Outcome drawEntropy() {
  uint32_t Bits;
  return getentropy(&Bits, sizeof Bits) == 0 ? Outcome{Bits} : -errno;
}

class Services final : public LibcServices {
public:
  explicit Services(Console &Terminal)
      : Opened(Terminal, Pool), Named(Pool, Opened) {}

  abi::HostReply serve(uint32_t Rank, abi::HostCall Call,
                       std::string_view Bytes, std::string &Reply) override {
    Request Asked{
        Rank, static_cast<LibcCall>(Call), {}, RequestReader(Bytes), Reply};
    Outcome Result = answer(Asked);
    if (Result >= 0)
      return {.Value = Result};
    Reply.clear();
    return {.Value = -1,
            .Error = Result == MustWait ? abi::NotYet : int32_t(-Result)};
  }

  void finish() override {
    Opened.clear();
    Pool.releaseAll();
  }

private:
  Outcome answer(Request &Asked) try {
    BrokenPipes::Guard Guarded(Pipes, Asked.Rank);
    return Asked.Call == LibcCall::Print ? print(Asked) : dispatch(Asked);
  } catch (const std::bad_alloc &) {
    return -ENOMEM;
  }

  Outcome print(Request &Asked) {
    auto Header = Asked.Data.object<abi::PrintRequest>();
    if (!Header)
      return -EINVAL;
    int Error = printTo(Asked.Reply, *Header, Asked.Data);
    Outcome Result = Asked.Reply.size();
    if (Header->Descriptor != abi::PrintRequest::ToReply) {
      // What came before a bad conversion is still shown.
      Result = Opened.writeAll(Asked.Rank, Header->Descriptor, Asked.Reply);
      Asked.Reply.clear();
    }
    return Error ? -Error : Result;
  }

  Outcome openTemporary(uint32_t Rank) {
    FilePool::File *File;
    Outcome Result = Pool.openTemporary(File);
    return Result < 0 ? Result : Opened.add(Rank, *File, O_RDWR);
  }

  Outcome dispatch(Request &Asked) {
    auto Numbers = Asked.Data.object<abi::LibcNumbers>();
    if (!Numbers)
      return -EINVAL;
    Asked.Numbers = *Numbers;
    if (Asked.Call >= LibcCall::Close && Asked.Call <= LibcCall::IsTerminal)
      return Opened.serve(Asked);
    if (Asked.Call >= LibcCall::Open && Asked.Call <= LibcCall::ListDirectory)
      return Named.serve(Asked);
    switch (Asked.Call) {
    case LibcCall::ParseReal:
      return parseReal(Asked);
    case LibcCall::DescribeError:
      return Asked.replyWithText(std::strerror(Asked.number(0)));
    case LibcCall::DescribeSignal:
      return Asked.replyWithText(strsignal(Asked.number(0)));
    case LibcCall::Identify:
      return identify(Asked);
    case LibcCall::DescribeUser:
      return describeUser(Asked);
    case LibcCall::Demangle:
      return demangle(Asked);
    case LibcCall::Entropy:
      return drawEntropy();
    case LibcCall::WallClock:
      return wallClock();
    case LibcCall::SplitTime:
      return splitTime(Asked);
    case LibcCall::JoinTime:
      return joinTime(Asked);
    case LibcCall::PrintTime:
      return printTime(Asked);
    case LibcCall::ParseTime:
      return parseTime(Asked);
    case LibcCall::MatchName:
      return matchName(Asked);
    case LibcCall::CheckExpression:
      return Compiled.check(Asked);
    case LibcCall::MatchExpression:
      return Compiled.match(Asked);
    case LibcCall::DescribeExpressionError:
      return describeExpressionError(Asked);
    case LibcCall::Glob:
      return expandPattern(Asked, Named.prefix(Asked.Rank));
    case LibcCall::SetMask:
      return Named.setMask(Asked.Rank, Asked.number(0));
    case LibcCall::IgnoreBrokenPipes:
      Pipes.ignore(Asked.Rank, Asked.number(0));
      return 0;
    case LibcCall::OpenTemporary:
      return openTemporary(Asked.Rank);
    default:
      return -ENOSYS;
    }
  }

  FilePool Pool;
  Descriptors Opened;
  Paths Named;
  Expressions Compiled;
  BrokenPipes Pipes;
};

} // namespace

std::unique_ptr<LibcServices> LibcServices::create(Console &Terminal) {
  std::unique_ptr<LibcServices> Libc = std::make_unique<Services>(Terminal);
  return addFortran ? addFortran(std::move(Libc)) : std::move(Libc);
}

} // namespace mpi2gpu::host
