// Requests for operations that the user's program carries out.

#include "mpi/Request.h"

using namespace mpi2gpu::mpi;

namespace {

class GeneralizedRequest : public Request {
public:
  GeneralizedRequest(MPI_Grequest_query_function *Query,
                     MPI_Grequest_free_function *Free,
                     MPI_Grequest_cancel_function *Cancel, void *State)
      : Query(Query), Free(Free), Cancel(Cancel), State(State) {
    // The user completes it by its handle, and no other request is like that.
    NeedsHandle = true;
  }

  bool isComplete() override { return !NeedsHandle; }

  bool report(MPI_Status *Status) override {
    MPI_Status Ignored;
    MPI_Status *Given = Status ? Status : &Ignored;
    setStatus(Given, MPI_ANY_SOURCE, MPI_ANY_TAG, 0);
    return call("query", Query, Given);
  }
  bool cancel() override { return call("cancel", Cancel, isComplete()); }
  bool retire() override { return call("free", Free); }

private:
  template <typename Function, typename... Ts>
  bool call(const char *Name, Function *Callback, Ts... Arguments) {
    int Code = MPI_SUCCESS;
    if (Callback) {
      CallbackScope Calling;
      Code = Callback(State, Arguments...);
    }
    CurrentScope = nullptr;
    return Code == MPI_SUCCESS ||
           reject(Code, "the request's %s function returned %d", Name, Code);
  }

  MPI_Grequest_query_function *Query;
  MPI_Grequest_free_function *Free;
  MPI_Grequest_cancel_function *Cancel;
  void *State;
};

} // namespace

int MPI_Grequest_start(MPI_Grequest_query_function *Query,
                       MPI_Grequest_free_function *Free,
                       MPI_Grequest_cancel_function *Cancel, void *State,
                       MPI_Request *Handle) {
  return leave(
      enter(__func__) &&
      launch(new GeneralizedRequest(Query, Free, Cancel, State), Handle));
}

int MPI_Grequest_complete(MPI_Request Handle) {
  Request *Pending = enter(__func__) ? findRequest(Handle) : nullptr;
  if (!Pending)
    return raiseError();
  if (!Pending->NeedsHandle)
    return leave(reject(MPI_ERR_REQUEST, "the request is already complete, or "
                                         "is not from MPI_Grequest_start"));
  Pending->NeedsHandle = false;
  if (!Pending->IsFreed)
    return MPI_SUCCESS;
  Requests::remove(Handle);
  return leave(dispose(Pending));
}
