// Process creation and ports. A job's ranks are fixed when it is launched, and
// it has no way to another job.

#include "mpi/Communicator.h"

using namespace mpi2gpu::mpi;

static int unsupported(const char *Name, MPI_Comm Comm = MPI_COMM_WORLD) {
  return leave(enter(Name, Comm) &&
               reject(MPI_ERR_UNSUPPORTED_OPERATION,
                      "a job cannot start ranks or connect to another job; "
                      "start all ranks with rv1run -np"));
}

int MPI_Comm_spawn(const char *, char *[], int, MPI_Info, int, MPI_Comm Comm,
                   MPI_Comm *, int[]) {
  return unsupported(__func__, Comm);
}

int MPI_Comm_spawn_multiple(int, char *[], char **[], const int[],
                            const MPI_Info[], int, MPI_Comm Comm, MPI_Comm *,
                            int[]) {
  return unsupported(__func__, Comm);
}

int MPI_Comm_accept(const char *, MPI_Info, int, MPI_Comm Comm, MPI_Comm *) {
  return unsupported(__func__, Comm);
}

int MPI_Comm_connect(const char *, MPI_Info, int, MPI_Comm Comm, MPI_Comm *) {
  return unsupported(__func__, Comm);
}

int MPI_Comm_join(int, MPI_Comm *) { return unsupported(__func__); }

int MPI_Open_port(MPI_Info, char *) { return unsupported(__func__); }

int MPI_Close_port(const char *) { return unsupported(__func__); }

int MPI_Publish_name(const char *, MPI_Info, const char *) {
  return unsupported(__func__);
}

int MPI_Unpublish_name(const char *, MPI_Info, const char *) {
  return unsupported(__func__);
}

int MPI_Lookup_name(const char *, MPI_Info, char *) {
  return unsupported(__func__);
}

int MPI_Comm_get_parent(MPI_Comm *Parent) {
  return leave(enter(__func__) && give(Parent, MPI_COMM_NULL, "parent"));
}

int MPI_Comm_disconnect(MPI_Comm *Handle) {
  // Once all have come, the communication that they began is complete.
  if (Handle && *Handle != MPI_COMM_WORLD) {
    Communicator *Comm = enter(__func__, *Handle);
    if (!Comm)
      return raiseError();
    Comm->Team.meet({mpi2gpu::core::Agenda::Finish});
  }
  return leave(freeCommunicator(__func__, Handle));
}
