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

void warn(const Twine &Message) {
  WithColor::warning(errs(), Tool) << Message << '\n';
}

void note(const Twine &Message) {
  WithColor::note(errs(), Tool) << Message << '\n';
}

bool isReplaceable(StringRef Path) {
  // Such a link, as /dev/stdout, may lead to a regular file.
  if ((Path.starts_with("/dev/") || Path.starts_with("/proc/")) &&
      sys::fs::is_symlink_file(Path))
    return false;
  return Path != "-" &&
         (sys::fs::is_regular_file(Path) || !sys::fs::exists(Path));
}

/// A stream that is destroyed with its error would end the process.
static std::error_code flush(raw_fd_ostream &Out) {
  Out.flush();
  std::error_code Code = Out.error();
  Out.clear_error();
  return Code;
}

static Error writeInPlace(StringRef Path, StringRef Contents) {
  std::error_code Code;
  raw_fd_ostream Out(Path, Code);
  if (Code)
    return errorCodeToError(Code);
  Out << Contents;
  return errorCodeToError(flush(Out));
}

static Error replaceFile(StringRef Path, StringRef Contents) {
  auto New = sys::fs::TempFile::create(Path + ".%%%%%%.tmp");
  if (!New)
    return New.takeError();
  raw_fd_ostream Out(New->FD, /*shouldClose=*/false);
  Out << Contents;
  if (std::error_code Code = flush(Out))
    return joinErrors(errorCodeToError(Code), New->discard());
  return New->keep(Path);
}

static Error cannotWrite(StringRef Path, Error Cause) {
  if (!Cause)
    return Error::success();
  if (Path == "-")
    return createStringError("cannot write to stdout: " +
                             toString(std::move(Cause)));
  return createFileError(Path, std::move(Cause));
}

Error writeFile(StringRef Path, StringRef Contents) {
  return cannotWrite(Path, isReplaceable(Path) ? replaceFile(Path, Contents)
                                               : writeInPlace(Path, Contents));
}

int reportErrors(Error Outcome) {
  Outcome = joinErrors(std::move(Outcome),
                       cannotWrite("-", errorCodeToError(flush(outs()))));
  if (!Outcome)
    return 0;
  handleAllErrors(
      std::move(Outcome), [](const AlreadyReported &) {},
      [](const ErrorInfoBase &Failure) {
        WithColor::error(errs(), Tool) << Failure.message() << '\n';
      });
  return 1;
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
