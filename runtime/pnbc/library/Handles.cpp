#include "pnbc/library/Handles.h"

#include <cstdio>
#include <dlfcn.h>
#include <unordered_map>

namespace mpi2gpu::pnbc {

/// Owns the requests. Those that a program never frees cannot be destroyed once
/// the MPI has gone, so this never is.
static auto &Requests =
    *new std::unordered_map<MPI_Request, std::unique_ptr<Request>>;
static std::atomic<size_t> RequestCount = 0;

bool haveHandles() {
  return RequestCount.load(std::memory_order_relaxed) && Engine::Instance;
}

MPI_Request makeHandle(std::unique_ptr<Request> Operation) {
  MPI_Request Handle;
  PMPI_Recv_init(nullptr, 0, MPI_BYTE, 0, 0, MPI_COMM_SELF, &Handle);
  const std::lock_guard Guard(engine().Lock);
  Requests[Handle] = std::move(Operation);
  ++RequestCount;
  return Handle;
}

Request *findRequestLocked(MPI_Request Handle) {
  const auto Found = Requests.find(Handle);
  return Found == Requests.end() ? nullptr : Found->second.get();
}

Request *findRequest(MPI_Request Handle) {
  if (!haveHandles())
    return nullptr;
  const std::lock_guard Guard(engine().Lock);
  return findRequestLocked(Handle);
}

void *findBeneath(const char *Symbol, const char *OtherSymbol) {
  void *Found = dlsym(RTLD_DEFAULT, Symbol);
  return Found || !OtherSymbol ? Found : dlsym(RTLD_DEFAULT, OtherSymbol);
}

int refuse(const char *Call, MPI_Comm Comm) {
  fprintf(stderr,
          "pnbc: error: this MPI has no %s, and libpnbc cannot do it %s\n",
          Call,
          Engine::Instance ? "with these arguments"
                           : "unless MPI_Init was called from C or C++");
  PMPI_Comm_call_errhandler(Comm, MPI_ERR_UNSUPPORTED_OPERATION);
  return MPI_ERR_UNSUPPORTED_OPERATION;
}

PNBC_ENTRY(MPI_Start, MPI_Request *Handle) {
  if (!Handle || !haveHandles())
    return PMPI_Start(Handle);
  std::unique_lock Guard(engine().Lock);
  Request *Operation = findRequestLocked(*Handle);
  if (Operation && Operation->state() == Request::Inactive) {
    engine().start(*Operation);
    return MPI_SUCCESS;
  }
  Guard.unlock();
  return Operation ? Operation->Comm->raise(MPI_ERR_REQUEST)
                   : PMPI_Start(Handle);
}

PNBC_ENTRY(MPI_Startall, int Count, MPI_Request *Handles) {
  if (Count <= 0 || !Handles || !haveHandles())
    return PMPI_Startall(Count, Handles);
  for (MPI_Request &Handle : std::span(Handles, Count))
    if (const int Error = entry_MPI_Start(&Handle))
      return Error;
  return MPI_SUCCESS;
}

PNBC_ENTRY(MPI_Request_free, MPI_Request *Handle) {
  if (const Request *Operation = Handle ? findRequest(*Handle) : nullptr) {
    if (Operation->state() != Request::Inactive)
      return Operation->Comm->raise(MPI_ERR_REQUEST);
    const std::lock_guard Guard(engine().Lock);
    Requests.erase(*Handle);
    --RequestCount;
    engine().tidy();
  }
  return PMPI_Request_free(Handle);
}

PNBC_ENTRY(MPI_Cancel, MPI_Request *Handle) {
  const Request *Operation = Handle ? findRequest(*Handle) : nullptr;
  return Operation ? Operation->Comm->raise(MPI_ERR_REQUEST)
                   : PMPI_Cancel(Handle);
}

} // namespace mpi2gpu::pnbc
