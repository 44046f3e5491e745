// The Wait and Test families. Each Test form is its Wait form that looks once.

#include "core/Lingering.h"
#include "mpi/Request.h"
#include "mpi/Whereabouts.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

/// Null for a request with nothing to wait for.
static Request *findActive(MPI_Request Handle) {
  Request *Found = Requests::find(Handle);
  return Found && Found->IsActive ? Found : nullptr;
}

static bool isComplete(Request &Pending) {
  forgetAwaited();
  return Pending.isComplete();
}

static bool isReady(MPI_Request Handle) {
  Request *Pending = findActive(Handle);
  return !Pending || isComplete(*Pending);
}

static bool setEmpty(MPI_Status *Status) {
  setStatus(Status, MPI_ANY_SOURCE, MPI_ANY_TAG, 0);
  if (Status)
    Status->MPI_ERROR = MPI_SUCCESS;
  return true;
}

/// Waits for an active request, and ends it.
[[gnu::noinline]] static bool finish(Request *Pending, MPI_Request &Handle,
                                     MPI_Status *Status) {
  const plan::Activity *Work = Pending->QuietWork;
  forgetAwaited();
  core::await([&] { return Work ? Work->isDone() : Pending->isComplete(); });
  const bool Succeeded =
      Work ? Pending->Request::report(Status) : Pending->report(Status);
  Pending->IsActive = false;
  if (Pending->IsPersistent)
    return Succeeded;
  Requests::remove(Handle);
  Handle = MPI_REQUEST_NULL;
  return dispose(Pending) && Succeeded;
}

static bool finish(MPI_Request &Handle, MPI_Status *Status) {
  Request *Pending = findActive(Handle);
  return Pending ? finish(Pending, Handle, Status) : setEmpty(Status);
}

[[gnu::noinline]] static bool enterWith(const char *Name, int Count,
                                        const MPI_Request *Handles) {
  if (!enter(Name) || !checkCount(Count) ||
      !checkArray(Handles, Count, "the request argument"))
    return false;
  for (int Index = 0; Index < Count; ++Index)
    if (Handles[Index] != MPI_REQUEST_NULL && !findRequest(Handles[Index]))
      return false;
  return true;
}

namespace {

/// Finishes several requests. The standard gives their statuses error codes
/// only if one fails, but Open MPI always does, and programs read them.
class Batch {
public:
  explicit Batch(MPI_Status *Statuses) : Statuses(Statuses) {}

  void add(MPI_Request &Handle) {
    const bool Succeeded =
        finish(Handle, Statuses ? Statuses + Count : nullptr);
    HasFailed |= !Succeeded;
    ++Count;
    if (Statuses)
      Statuses[Count - 1].MPI_ERROR = Succeeded ? MPI_SUCCESS : rejectedCode();
  }

  int size() const { return Count; }

  bool succeeded() const {
    if (HasFailed)
      rejectedCode() = MPI_ERR_IN_STATUS;
    return !HasFailed;
  }

private:
  MPI_Status *Statuses;
  int Count = 0;
  bool HasFailed = false;
};

constexpr int NoneYet = -1;

} // namespace

[[gnu::noinline]] static void awaitAllTogether(int Count,
                                               const MPI_Request *Handles) {
  int Ready = 0;
  core::awaitTogether(core::Company::now(), [&] {
    while (Ready < Count && isReady(Handles[Ready]))
      ++Ready;
    return Ready == Count;
  });
}

/// Ranks that come in step wait here, so that they go on in step.
static void keepCompany(int Count, const MPI_Request *Handles) {
  if (!core::Company::now().isAlone())
    awaitAllTogether(Count, Handles);
}

static bool finishAll(int Count, MPI_Request *Handles, MPI_Status *Statuses) {
  Batch Finished(Statuses);
  for (int Index = 0; Index < Count; ++Index)
    Finished.add(Handles[Index]);
  return Finished.succeeded();
}

/// The first complete request, `NoneYet`, or MPI_UNDEFINED if none is active.
[[gnu::noinline]] static int findComplete(int Count,
                                          const MPI_Request *Handles) {
  int Found = MPI_UNDEFINED;
  for (int Index = 0; Index < Count; ++Index) {
    if (Request *Pending = findActive(Handles[Index])) {
      if (isComplete(*Pending))
        return Index;
      Found = NoneYet;
    }
  }
  return Found;
}

static int awaitComplete(int Count, const MPI_Request *Handles) {
  int Found;
  core::await(
      [&] { return (Found = findComplete(Count, Handles)) != NoneYet; });
  return Found;
}

static int pollComplete(int Count, const MPI_Request *Handles) {
  core::poll();
  return findComplete(Count, Handles);
}

static bool finishAny(int Found, MPI_Request *Handles, int *Index,
                      MPI_Status *Status) {
  *Index = Found == NoneYet ? MPI_UNDEFINED : Found;
  if (Found == MPI_UNDEFINED)
    return setEmpty(Status);
  return Found == NoneYet || finish(Handles[Found], Status);
}

static bool finishSome(int Found, int Count, MPI_Request *Handles,
                       int *FinishedCount, int *Indices, MPI_Status *Statuses) {
  Batch Finished(Statuses);
  for (int Index = Found; Index >= 0 && Index < Count; ++Index) {
    if (findActive(Handles[Index]) && isReady(Handles[Index])) {
      Indices[Finished.size()] = Index;
      Finished.add(Handles[Index]);
    }
  }
  *FinishedCount = Found == MPI_UNDEFINED ? MPI_UNDEFINED : Finished.size();
  return Finished.succeeded();
}

static bool checkSome(int Count, const int *FinishedCount, const int *Indices) {
  return checkPointer(FinishedCount, "outcount") &&
         checkArray(Indices, Count, "array_of_indices");
}

int MPI_Wait(MPI_Request *Handle, MPI_Status *Status) {
  if (!enter(__func__))
    return raiseError();
  keepCompany(Handle ? 1 : 0, Handle);
  if (Request *Pending = Handle ? findActive(*Handle) : nullptr)
    return leave(finish(Pending, *Handle, Status));
  return leave(enterWith(__func__, 1, Handle) && setEmpty(Status));
}

int MPI_Test(MPI_Request *Handle, int *Flag, MPI_Status *Status) {
  if (!enterWith(__func__, 1, Handle) || !checkPointer(Flag, "flag"))
    return raiseError();
  core::poll();
  *Flag = isReady(*Handle);
  return leave(!*Flag || finish(*Handle, Status));
}

int MPI_Request_get_status(MPI_Request Handle, int *Flag, MPI_Status *Status) {
  if (!enter(__func__) ||
      (Handle != MPI_REQUEST_NULL && !findRequest(Handle)) ||
      !checkPointer(Flag, "flag"))
    return raiseError();
  core::poll();
  *Flag = isReady(Handle);
  Request *Pending = findActive(Handle);
  return leave(!*Flag ||
               (Pending ? Pending->report(Status) : setEmpty(Status)));
}

int MPI_Waitall(int Count, MPI_Request Handles[], MPI_Status *Statuses) {
  if (!enterWith(__func__, Count, Handles))
    return raiseError();
  keepCompany(Count, Handles);
  return leave(finishAll(Count, Handles, Statuses));
}

int MPI_Testall(int Count, MPI_Request Handles[], int *Flag,
                MPI_Status *Statuses) {
  if (!enterWith(__func__, Count, Handles) || !give(Flag, false, "flag"))
    return raiseError();
  core::poll();
  for (int Index = 0; Index < Count; ++Index)
    if (!isReady(Handles[Index]))
      return MPI_SUCCESS;
  *Flag = true;
  return leave(finishAll(Count, Handles, Statuses));
}

int MPI_Waitany(int Count, MPI_Request Handles[], int *Index,
                MPI_Status *Status) {
  return leave(
      enterWith(__func__, Count, Handles) && checkPointer(Index, "index") &&
      finishAny(awaitComplete(Count, Handles), Handles, Index, Status));
}

int MPI_Testany(int Count, MPI_Request Handles[], int *Index, int *Flag,
                MPI_Status *Status) {
  if (!enterWith(__func__, Count, Handles) || !checkPointer(Index, "index") ||
      !checkPointer(Flag, "flag"))
    return raiseError();
  const int Found = pollComplete(Count, Handles);
  *Flag = Found != NoneYet;
  return leave(finishAny(Found, Handles, Index, Status));
}

int MPI_Waitsome(int Count, MPI_Request Handles[], int *FinishedCount,
                 int Indices[], MPI_Status *Statuses) {
  return leave(enterWith(__func__, Count, Handles) &&
               checkSome(Count, FinishedCount, Indices) &&
               finishSome(awaitComplete(Count, Handles), Count, Handles,
                          FinishedCount, Indices, Statuses));
}

int MPI_Testsome(int Count, MPI_Request Handles[], int *FinishedCount,
                 int Indices[], MPI_Status *Statuses) {
  return leave(enterWith(__func__, Count, Handles) &&
               checkSome(Count, FinishedCount, Indices) &&
               finishSome(pollComplete(Count, Handles), Count, Handles,
                          FinishedCount, Indices, Statuses));
}
