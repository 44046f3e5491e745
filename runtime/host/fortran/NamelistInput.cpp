#include "host/fortran/NamelistInput.h"

#include "host/fortran/Caller.h"

#include <cstdarg>
#include <cstdio>
#include <cstring>

namespace mpi2gpu::host::fortran {

/// The library's IoErrorHandler::SignalError, and what is linked in its place.
void signalInLibrary(void *Handler, int Status, const char *Format,
                     ...) asm("__real_" MPI2GPU_SIGNAL_ERROR);
void signalError(void *Handler, int Status, const char *Format,
                 ...) asm("__wrap_" MPI2GPU_SIGNAL_ERROR);

void signalError(void *Handler, int Status, const char *Format, ...) {
  if (!Format)
    return signalInLibrary(Handler, Status, nullptr);
  char Message[1024];
  va_list Arguments;
  va_start(Arguments, Format);
  std::vsnprintf(Message, sizeof Message, Format, Arguments);
  va_end(Arguments);
  signalInLibrary(Handler, Status, "%s", Message);
  // The frames that this skips own nothing.
  if (Current->AfterBadSubscript && strcasestr(Format, "subscript"))
    std::longjmp(*Current->AfterBadSubscript, 1);
}

bool readNamelist(Cookie Begun, const NamelistGroup &Group) {
  std::jmp_buf Escape;
  Current->AfterBadSubscript = &Escape;
  volatile bool Succeeded = false;
  if (setjmp(Escape) == 0)
    Succeeded = _FortranAioInputNamelist(Begun, Group);
  Current->AfterBadSubscript = nullptr;
  return Succeeded;
}

} // namespace mpi2gpu::host::fortran
