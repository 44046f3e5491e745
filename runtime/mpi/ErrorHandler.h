// Error handlers, for communicators, windows and files alike, and the error
// codes that users add.

#ifndef MPI2GPU_MPI_ERRORHANDLER_H
#define MPI2GPU_MPI_ERRORHANDLER_H

#include "mpi/Call.h"

namespace mpi2gpu::mpi {

using HandlerFunction = void(void *Handle, int *Code, ...);

/// A user's. Its handle lasts as long as the user or any object refers to it.
struct ErrorHandler : core::HeapObject {
  HandlerFunction *Function;
  /// The kind of object that it is for.
  HandleKind Kind;
  uint32_t References;
};

using ErrorHandlers =
    Handles<HandleKind::ErrorHandler, MPI_Errhandler, ErrorHandler>;

/// These two ignore the predefined handlers.
MPI_Errhandler retain(MPI_Errhandler Handler);
void release(MPI_Errhandler Handler);

// The work of MPI_Comm_create_errhandler and its like.
bool createErrorHandler(HandleKind Kind, HandlerFunction *Function,
                        MPI_Errhandler *Made);
bool setErrorHandler(ErrorScope &Scope, HandleKind Kind,
                     MPI_Errhandler Handler);
bool getErrorHandler(const ErrorScope &Scope, MPI_Errhandler *Handler);
bool callErrorHandler(const ErrorScope &Scope, int Code);

/// The value of the attribute MPI_LASTUSEDCODE.
int lastUsedErrorCode();

} // namespace mpi2gpu::mpi

#endif
