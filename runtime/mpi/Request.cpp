// Starting, cancelling and freeing requests.

#include "mpi/Request.h"

#include "mpi/Abandonment.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

Request *mpi::findRequest(MPI_Request Handle) {
  Request *Found = Requests::find(Handle);
  if (!Found)
    rejectHandle(MPI_ERR_REQUEST, "request", Handle,
                 Handle == MPI_REQUEST_NULL);
  return Found;
}

[[gnu::noinline]] bool mpi::launch(Request *Made, MPI_Request *Handle,
                                   Starts When) {
  Made->IsPersistent = When == Starts::OnDemand;
  Made->IsActive = When == Starts::Now;
  if (!checkPointer(Handle, "request") || (Made->IsActive && !Made->start())) {
    delete Made;
    return false;
  }
  *Handle = Requests::add(Made);
  return true;
}

bool mpi::dispose(Request *Complete) {
  bool Succeeded = Complete->retire();
  delete Complete;
  return Succeeded;
}

static Request *enterRequest(const char *Name, const MPI_Request *Handle) {
  return enter(Name) && checkPointer(Handle, "request") ? findRequest(*Handle)
                                                        : nullptr;
}

static bool start(Request &Pending) {
  if (!Pending.IsPersistent || Pending.IsActive)
    return reject(MPI_ERR_REQUEST, Pending.IsPersistent
                                       ? "the request is already active"
                                       : "the request is not persistent");
  Pending.IsActive = Pending.start();
  return Pending.IsActive;
}

int MPI_Start(MPI_Request *Handle) {
  Request *Pending = enterRequest(__func__, Handle);
  return leave(Pending && start(*Pending));
}

int MPI_Startall(int Count, MPI_Request Handles[]) {
  if (!enter(__func__) || !checkCount(Count) ||
      !checkArray(Handles, Count, "array_of_requests"))
    return raiseError();
  for (int Index = 0; Index < Count; ++Index)
    if (Request *Pending = findRequest(Handles[Index]);
        !Pending || !start(*Pending))
      return raiseError();
  return MPI_SUCCESS;
}

int MPI_Cancel(MPI_Request *Handle) {
  Request *Pending = enterRequest(__func__, Handle);
  return leave(Pending &&
               (Pending->IsActive ||
                reject(MPI_ERR_REQUEST, "the request has not been started")) &&
               Pending->cancel());
}

int MPI_Request_free(MPI_Request *Handle) {
  Request *Pending = enterRequest(__func__, Handle);
  if (!Pending)
    return raiseError();
  const MPI_Request Freed = *Handle;
  *Handle = MPI_REQUEST_NULL;
  if (Pending->NeedsHandle) {
    Pending->IsFreed = true;
    return MPI_SUCCESS;
  }
  Requests::remove(Freed);
  if (!Pending->IsActive || Pending->isComplete())
    return leave(dispose(Pending));
  abandon(Pending);
  return MPI_SUCCESS;
}
