// Serves `abi::FortranIo`, and passes the other calls on.
//
// A request runs on a fiber. When the library must wait for input, the fiber
// stays where it is, the rank is told to ask again, and others have their turn.

#include "host/services/FortranServices.h"

#include "host/fortran/Caller.h"
#include "host/fortran/Statement.h"
#include "host/services/Request.h"

#include <boost/context/fiber.hpp>

#include <cstdarg>
#include <cstdio>
#include <unordered_map>

/// The library's headers for this are not installed.
namespace Fortran::runtime {
class Terminator {
public:
  static void RegisterCrashHandler(void (*)(const char *, int, const char *,
                                            va_list &));
};
} // namespace Fortran::runtime

namespace mpi2gpu::host::fortran {
namespace {

using boost::context::fiber;

class Session {
public:
  Session(uint32_t Rank, LibcServices &Libc)
      : Connected(Rank),
        Self{Rank, Libc, Connected, [this] { leave(); },
             [this](std::string Why) { fail(std::move(Why)); }} {}

  abi::HostReply serve(std::string_view Bytes, std::string &Into) {
    Current = &Self;
    if (!Failure.empty()) {
      Into = Failure;
      return {};
    }
    if (!Work) {
      Request = Bytes;
      Work = fiber(std::allocator_arg, boost::context::fixedsize_stack(Stack),
                   [this](fiber &&From) {
                     Server = std::move(From);
                     runSteps();
                     return std::move(Server);
                   });
    }
    Work = std::move(Work).resume();
    if (Work || !Failure.empty())
      return {.Value = -1, .Error = Failure.empty() ? abi::NotYet : EIO};
    Into = std::exchange(Reply, {});
    return {.Value = Value};
  }

  /// Saves what a rank that did not exit has written.
  void finish() {
    Current = &Self;
    Self.Pause = nullptr;
    if (!Work || !Failure.empty())
      Connected.flushAll();
  }

  /// The library gives up by itself on some mistakes of a program's.
  [[noreturn]] static void crash(const char *, int, const char *Format,
                                 va_list &Arguments) {
    char Problem[1024];
    std::vsnprintf(Problem, sizeof Problem, Format, Arguments);
    Current->Fail(Running ? Running->describe(Problem) : Problem);
    std::abort();
  }

private:
  static constexpr size_t Stack = 256 << 10;
  static inline const Statement *Running;

  void leave() {
    const Statement *Own = Running;
    Server = std::move(Server).resume();
    Running = Own;
  }

  void fail(std::string Why) {
    Failure = std::move(Why);
    leave();
  }

  void runSteps() try {
    RequestReader Steps(Request);
    uint64_t Name = Steps.object<uint64_t>().value_or(0);
    Statement &Named = Statements[Name];
    Running = &Named;
    while (std::optional<abi::IoStep> Step = Steps.object<abi::IoStep>()) {
      Value = Named.run(*Step, Steps.bytes(Step->Size).value_or(""), Reply);
      if (Step->Does == abi::IoAction::FlushAll)
        Connected.flushAll();
      if (Step->Does == abi::IoAction::CloseAll)
        if (std::string Problem = Connected.closeAll(); !Problem.empty())
          fail(Problem);
      if (Step->Does >= abi::IoAction::End) {
        Statements.erase(Name);
        break;
      }
    }
    Running = nullptr;
  } catch (const std::exception &) {
    Failure = Running->describe("the host has no memory for the I/O statement");
  }

  Units Connected;
  Caller Self;
  std::map<uint64_t, Statement> Statements;
  fiber Work, Server;
  std::string Request, Reply, Failure;
  int64_t Value = 0;
};

class FortranServices final : public LibcServices {
public:
  explicit FortranServices(std::unique_ptr<LibcServices> Libc)
      : Libc(std::move(Libc)) {
    Fortran::runtime::Terminator::RegisterCrashHandler(Session::crash);
  }

  abi::HostReply serve(uint32_t Rank, abi::HostCall Call,
                       std::string_view Request, std::string &Reply) override {
    if (static_cast<abi::LibcCall>(Call) != abi::FortranIo)
      return Libc->serve(Rank, Call, Request, Reply);
    return Sessions.try_emplace(Rank, Rank, *Libc)
        .first->second.serve(Request, Reply);
  }

  void finish() override {
    for (auto &[Rank, Each] : Sessions)
      Each.finish();
    Libc->finish();
  }

private:
  std::unique_ptr<LibcServices> Libc;
  /// Never destroyed, since that would unwind fibers through the library.
  std::unordered_map<uint32_t, Session> &Sessions =
      *new std::unordered_map<uint32_t, Session>;
};

} // namespace
} // namespace mpi2gpu::host::fortran

std::unique_ptr<mpi2gpu::host::LibcServices>
mpi2gpu::host::addFortran(std::unique_ptr<LibcServices> Libc) {
  return std::make_unique<fortran::FortranServices>(std::move(Libc));
}
