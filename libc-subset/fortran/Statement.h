// An I/O statement on its way to the host: see abi/FortranCalls.h.

#ifndef MPI2GPU_LIBC_FORTRAN_STATEMENT_H
#define MPI2GPU_LIBC_FORTRAN_STATEMENT_H

#include "abi/FortranCalls.h"
#include "fortran/Descriptor.h"
#include "support/System.h"

#define IO_ENTRY(Name) _FortranAio##Name

namespace mpi2gpu::fortran {

using abi::IoAction;
using abi::IoStatement;

class Statement {
public:
  static Statement *create(Place At);
  /// Takes `FlushAll` or `CloseAll`.
  static void applyToAllUnits(IoAction Does);

  /// Records a step whose answer is not needed. Returns true, since the host
  /// skips what follows an error.
  bool tell(IoAction Does, abi::Bytes Data, int64_t First = 0,
            int64_t Second = 0, int64_t Third = 0);
  /// Sends what is recorded, and this step.
  int64_t ask(IoAction Does, abi::Bytes Data, libc::Buffer Reply,
              int64_t First = 0, int64_t Second = 0, int64_t Third = 0);

  Statement *begin(IoStatement Which, int Unit, abi::Bytes Path = {});
  /// Returns IOSTAT, and is the end of this object.
  int end();

  Place At;
  IoStatement Is;
  /// An internal unit: its text, or a descriptor that we own.
  libc::Buffer Text;
  Descriptor *Records;

private:
  uint32_t Used;
  char Steps[1024];
};

} // namespace mpi2gpu::fortran

#endif
