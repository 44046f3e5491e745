#include "Driver/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace mpi2gpu::driver {

static constexpr StringLiteral Tool = "mpi2gpu";

char AlreadyReported::ID;

int reportErrors(Error Outcome) {
  if (!Outcome)
    return 0;
  handleAllErrors(
      std::move(Outcome), [](const AlreadyReported &) {},
      [](const ErrorInfoBase &Failure) {
        WithColor::error(errs(), Tool) << Failure.message() << '\n';
      });
  return 1;
}

void warn(const Twine &Message) {
  WithColor::warning(errs(), Tool) << Message << '\n';
}

void note(const Twine &Message) {
  WithColor::note(errs(), Tool) << Message << '\n';
}

Error writeFile(StringRef Path, StringRef Contents) {
  return writeToOutput(Path, [&](raw_ostream &Out) {
    Out << Contents;
    return Error::success();
  });
}

Expected<std::string> readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createStringError("cannot read " + Path + ": " +
                             Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

Error execute(ArrayRef<std::string> Command, bool Verbose) {
  if (Verbose)
    errs() << join(Command, " ") << '\n';
  SmallVector<StringRef> Words(Command);
  std::string Problem;
  int Status =
      sys::ExecuteAndWait(Words[0], Words, std::nullopt, {}, 0, 0, &Problem);
  if (Status < 0)
    return createStringError("cannot run " + Words[0] + ": " + Problem);
  if (Status > 0)
    return make_error<AlreadyReported>();
  return Error::success();
}

TemporaryFiles::~TemporaryFiles() {
  for (const std::string &Path : Paths)
    consumeError(errorCodeToError(sys::fs::remove(Path)));
}

Expected<std::string> TemporaryFiles::add(StringRef Suffix,
                                          StringRef Contents) {
  SmallString<128> Path;
  if (std::error_code Code = sys::fs::createTemporaryFile(Tool, Suffix, Path))
    return createStringError("cannot make a temporary file: " + Code.message() +
                             "; point TMPDIR at a writable folder");
  sys::RemoveFileOnSignal(Path);
  Paths.emplace_back(Path);
  if (Error Failure = writeFile(Path, Contents))
    return Failure;
  return Paths.back();
}

} // namespace mpi2gpu::driver
