#include "mpi/ErrorHandler.h"

#include "mpi/Communicator.h"

namespace mpi2gpu::mpi {

MPI_Errhandler retain(MPI_Errhandler Handler) {
  if (ErrorHandler *Users = ErrorHandlers::find(Handler))
    ++Users->References;
  return Handler;
}

void release(MPI_Errhandler Handler) {
  ErrorHandler *Users = ErrorHandlers::find(Handler);
  if (Users && --Users->References == 0) {
    ErrorHandlers::remove(Handler);
    delete Users;
  }
}

static bool checkHandler(MPI_Errhandler Handler) {
  if (Handler == MPI_ERRORS_ARE_FATAL || Handler == MPI_ERRORS_ABORT ||
      Handler == MPI_ERRORS_RETURN || ErrorHandlers::find(Handler))
    return true;
  rejectHandle(MPI_ERR_ARG, "error handler", Handler,
               Handler == MPI_ERRHANDLER_NULL);
  return false;
}

bool createErrorHandler(HandleKind Kind, HandlerFunction *Function,
                        MPI_Errhandler *Made) {
  if (!checkPointer(reinterpret_cast<void *>(Function), "the function") ||
      !checkPointer(Made, "errhandler"))
    return false;
  *Made = ErrorHandlers::add(new ErrorHandler{{}, Function, Kind, 1});
  return true;
}

bool setErrorHandler(ErrorScope &Scope, HandleKind Kind,
                     MPI_Errhandler Handler) {
  if (!checkHandler(Handler))
    return false;
  if (ErrorHandler *Users = ErrorHandlers::find(Handler);
      Users && Users->Kind != Kind)
    return reject(MPI_ERR_ARG,
                  "the error handler was made for another kind of object");
  retain(Handler);
  release(Scope.Handler);
  Scope.Handler = Handler;
  return true;
}

bool getErrorHandler(const ErrorScope &Scope, MPI_Errhandler *Handler) {
  if (!checkPointer(Handler, "errhandler"))
    return false;
  *Handler = retain(Scope.Handler);
  return true;
}

bool callErrorHandler(const ErrorScope &Scope, int Code) {
  blame(Scope);
  reject(Code, "the program raised error %d", Code);
  raiseError();
  return true;
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu::mpi;

static bool createForComm(MPI_Comm_errhandler_function *Function,
                          MPI_Errhandler *Made) {
  return createErrorHandler(HandleKind::Communicator,
                            reinterpret_cast<HandlerFunction *>(Function),
                            Made);
}

int MPI_Comm_create_errhandler(MPI_Comm_errhandler_function *Function,
                               MPI_Errhandler *Made) {
  return leave(enter(__func__) && createForComm(Function, Made));
}

int MPI_Errhandler_create(MPI_Comm_errhandler_function *Function,
                          MPI_Errhandler *Made) {
  return leave(enter(__func__) && createForComm(Function, Made));
}

int MPI_Comm_set_errhandler(MPI_Comm Handle, MPI_Errhandler Handler) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(
      Comm && setErrorHandler(Comm->Errors, HandleKind::Communicator, Handler));
}

int MPI_Errhandler_set(MPI_Comm Handle, MPI_Errhandler Handler) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(
      Comm && setErrorHandler(Comm->Errors, HandleKind::Communicator, Handler));
}

int MPI_Comm_get_errhandler(MPI_Comm Handle, MPI_Errhandler *Handler) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && getErrorHandler(Comm->Errors, Handler));
}

int MPI_Errhandler_get(MPI_Comm Handle, MPI_Errhandler *Handler) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && getErrorHandler(Comm->Errors, Handler));
}

int MPI_Comm_call_errhandler(MPI_Comm Handle, int Code) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && callErrorHandler(Comm->Errors, Code));
}

int MPI_Errhandler_free(MPI_Errhandler *Handler) {
  enterAtAnyTime(__func__);
  if (!checkPointer(Handler, "errhandler") || !checkHandler(*Handler))
    return raiseError();
  release(*Handler);
  *Handler = MPI_ERRHANDLER_NULL;
  return MPI_SUCCESS;
}
