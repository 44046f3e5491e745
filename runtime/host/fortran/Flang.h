// Flang's I/O library.

#ifndef MPI2GPU_HOST_FORTRAN_FLANG_H
#define MPI2GPU_HOST_FORTRAN_FLANG_H

#include "flang/Runtime/io-api.h"

#include <string>

namespace mpi2gpu::host::fortran {

using namespace Fortran::runtime::io;

/// Keeps the library from ending the process when the statement fails.
inline Cookie guarded(Cookie Begun) {
  _FortranAioEnableHandlers(Begun, true, true, true, true, true);
  return Begun;
}

inline std::string trimmed(std::string Text) {
  Text.resize(Text.find_last_not_of(' ') + 1);
  return Text;
}

/// Completes the statement, and is empty if that went well.
inline std::string messageOf(Cookie Begun) {
  std::string Message(1024, ' ');
  _FortranAioGetIoMsg(Begun, Message.data(), Message.size());
  return trimmed(std::move(Message));
}

} // namespace mpi2gpu::host::fortran

#endif
