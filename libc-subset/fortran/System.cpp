// The intrinsics that ask the operating system for something. All but
// EXECUTE_COMMAND_LINE are gfortran's, and answer with 0 or with `errno`.

#include "support/System.h"
#include "fortran/Descriptor.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

namespace mpi2gpu::fortran {

static int statusOf(int Result) { return Result == 0 ? 0 : errno; }

extern "C" {

int ENTRY(GetUID)() { return getuid(); }
int ENTRY(GetGID)() { return getgid(); }

int ierrno_() { return errno; }
void ENTRY(Perror)(const char *Prefix) { perror(Prefix); }

int ENTRY(Unlink)(const char *Path, size_t Length, const char *, int) {
  return statusOf(unlink(TextForC(Path, Length)));
}

void ENTRY(Rename)(const Descriptor &From, const Descriptor &To,
                   const Descriptor *Status, const char *, int) {
  int Result = statusOf(rename(TextForC(From.Base, From.ElementSize),
                               TextForC(To.Base, To.ElementSize)));
  if (isPresent(Status))
    Status->setInteger(0, Result);
}

/// Also serves SYSTEM.
void ENTRY(ExecuteCommandLine)(const Descriptor &, bool,
                               const Descriptor *ExitStatus,
                               const Descriptor *Status,
                               const Descriptor *Message, const char *File,
                               int Line) {
  constexpr int Unsupported = -1;
  const char *Problem = "ranks cannot start programs";
  if (!isPresent(Status))
    fail({File, Line}, Problem);
  int Result = libc::unsupported("system");
  Status->setInteger(0, Unsupported);
  if (isPresent(ExitStatus))
    ExitStatus->setInteger(0, Result);
  if (isPresent(Message))
    copyText(Message->Base, Message->ElementSize, Problem, strlen(Problem));
}
}

} // namespace mpi2gpu::fortran
