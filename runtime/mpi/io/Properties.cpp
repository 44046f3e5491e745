// A file's modes, hints, group and error handler.

#include "mpi/ErrorHandler.h"
#include "mpi/Group.h"
#include "mpi/Info.h"
#include "mpi/Text.h"
#include "mpi/io/File.h"

using namespace mpi2gpu::mpi;

int MPI_File_get_amode(MPI_File Handle, int *Mode) {
  File *Open = enter(__func__, Handle);
  return leave(Open && give(Mode, Open->Mode, "amode"));
}

int MPI_File_get_atomicity(MPI_File Handle, int *Flag) {
  File *Open = enter(__func__, Handle);
  return leave(Open && give(Flag, Open->IsAtomic, "flag"));
}

int MPI_File_get_group(MPI_File Handle, MPI_Group *Members) {
  File *Open = enter(__func__, Handle);
  return leave(Open && giveGroup(Members, *Open->Comm, Open->Comm->Roles.Own));
}

int MPI_File_set_info(MPI_File Handle, MPI_Info Hints) {
  return leave(enter(__func__, Handle) && checkHints(Hints));
}

/// No hint changes what a file does.
int MPI_File_get_info(MPI_File Handle, MPI_Info *Hints) {
  File *Open = enter(__func__, Handle);
  if (!Open || !checkPointer(Hints, "info_used"))
    return raiseError();
  auto *Used = new Info;
  Used->set("collective_buffering", "false");
  if (lengthOf(Open->Host.Name) < MPI_MAX_INFO_VAL)
    Used->set("filename", Open->Host.Name);
  *Hints = Infos::add(Used);
  return MPI_SUCCESS;
}

/// Takes MPI_FILE_NULL too.
static ErrorScope *enterScope(const char *Name, MPI_File Handle) {
  if (Handle != MPI_FILE_NULL) {
    File *Open = enter(Name, Handle);
    return Open ? &Open->Errors : nullptr;
  }
  return enterWithoutFile(Name) ? &UnopenedFileErrors : nullptr;
}

int MPI_File_create_errhandler(MPI_File_errhandler_function *Function,
                               MPI_Errhandler *Made) {
  auto *Handler = reinterpret_cast<HandlerFunction *>(Function);
  return leave(enter(__func__) &&
               createErrorHandler(HandleKind::File, Handler, Made));
}

int MPI_File_set_errhandler(MPI_File Handle, MPI_Errhandler Handler) {
  ErrorScope *Scope = enterScope(__func__, Handle);
  return leave(Scope && setErrorHandler(*Scope, HandleKind::File, Handler));
}

int MPI_File_get_errhandler(MPI_File Handle, MPI_Errhandler *Handler) {
  ErrorScope *Scope = enterScope(__func__, Handle);
  return leave(Scope && getErrorHandler(*Scope, Handler));
}

int MPI_File_call_errhandler(MPI_File Handle, int Code) {
  ErrorScope *Scope = enterScope(__func__, Handle);
  return leave(Scope && callErrorHandler(*Scope, Code));
}
