// The Wait and Test calls, for any mixture of our requests and the MPI's. To
// the MPI ours are inactive, so it gets the whole array, and we add to what it
// finds.

#include "pnbc/library/Handles.h"

#include <algorithm>

namespace mpi2gpu::pnbc {

namespace {

/// Those of an array that are ours, and active.
class Ours {
public:
  struct Entry {
    int Index;
    Request *Operation;

    bool isComplete() const { return Operation->state() == Request::Complete; }
  };

  Ours(int Count, const MPI_Request *Handles) {
    if (!Handles || !haveHandles())
      return;
    const std::lock_guard Guard(engine().Lock);
    for (int Index = 0; Index < Count; ++Index)
      if (Request *Operation = findRequestLocked(Handles[Index]);
          Operation && Operation->state() != Request::Inactive)
        Entries.push_back({Index, Operation});
  }

  /// Whether the MPI can be left to do the call alone.
  bool areNone() const { return Entries.empty(); }
  bool areComplete() const {
    return std::ranges::all_of(Entries, &Entry::isComplete);
  }
  auto begin() const { return Entries.begin(); }
  auto end() const { return Entries.end(); }
  int size() const { return Entries.size(); }

private:
  std::vector<Entry> Entries;
};

/// The result of a call that has an array of statuses.
class Outcome {
public:
  Outcome(MPI_Status *Statuses, int Count, int ErrorOfMpi)
      : Statuses(Statuses), Count(Count), Result(ErrorOfMpi) {}

  /// Retires a request, whose status is at `Position`.
  void add(Request &Operation, int Position);
  int raise() const { return Failed ? Failed->raise(Result) : Result; }

private:
  MPI_Status *Statuses;
  /// How many statuses are in use.
  int Count;
  int Result;
  std::shared_ptr<Communicator> Failed;
};

} // namespace

static void fillStatus(const Request &Operation, MPI_Status *Status) {
  if (Status == MPI_STATUS_IGNORE)
    return;
  Status->MPI_SOURCE = MPI_ANY_SOURCE;
  Status->MPI_TAG = MPI_ANY_TAG;
  // The standard does not ask for it, but MPICH's programs count on it.
  Status->MPI_ERROR = MPI_SUCCESS;
  PMPI_Status_set_cancelled(Status, false);
  PMPI_Status_set_elements(Status, MPI_BYTE, 0);
  Operation.describe(*Status);
}

static int finish(Request &Operation, MPI_Status *Status) {
  fillStatus(Operation, Status);
  return Operation.Comm->raise(Operation.retire());
}

void Outcome::add(Request &Operation, int Position) {
  const bool HasStatuses = Statuses != MPI_STATUSES_IGNORE;
  fillStatus(Operation, HasStatuses ? &Statuses[Position] : MPI_STATUS_IGNORE);
  const int Error = Operation.retire();
  Count = std::max(Count, Position + 1);
  // The error fields are to be written only if one of them tells of an error.
  if (Error && !Result) {
    Result = MPI_ERR_IN_STATUS;
    Failed = Operation.Comm;
    for (int Index = 0; HasStatuses && Index < Count; ++Index)
      Statuses[Index].MPI_ERROR = MPI_SUCCESS;
  }
  if (Result && HasStatuses)
    Statuses[Position].MPI_ERROR = Error;
}

static int finishAll(const Ours &Own, int Count, MPI_Status *Statuses,
                     int ErrorOfMpi) {
  Outcome Result(Statuses, Count, ErrorOfMpi);
  for (const Ours::Entry &Next : Own)
    Result.add(*Next.Operation, Next.Index);
  return Result.raise();
}

static int testAny(const Ours &Own, int Count, MPI_Request *Handles, int *Index,
                   int *IsDone, MPI_Status *Status) {
  if (const auto First = std::ranges::find_if(Own, &Ours::Entry::isComplete);
      First != Own.end()) {
    *Index = First->Index;
    *IsDone = true;
    return finish(*First->Operation, Status);
  }
  const int Error = PMPI_Testany(Count, Handles, Index, IsDone, Status);
  *IsDone = *IsDone && *Index != MPI_UNDEFINED;
  return Error;
}

static int testSome(const Ours &Own, int Count, MPI_Request *Handles,
                    int *Found, int *Indices, MPI_Status *Statuses) {
  const int Error = PMPI_Testsome(Count, Handles, Found, Indices, Statuses);
  if (*Found == MPI_UNDEFINED)
    *Found = 0;
  Outcome Result(Statuses, *Found, Error);
  for (const Ours::Entry &Next : Own)
    if (Next.isComplete()) {
      Indices[*Found] = Next.Index;
      Result.add(*Next.Operation, (*Found)++);
    }
  return Result.raise();
}

/// Null unless the request is ours, and active.
static Request *findActive(const MPI_Request *Handle) {
  Request *Operation = Handle ? findRequest(*Handle) : nullptr;
  return Operation && Operation->state() != Request::Inactive ? Operation
                                                              : nullptr;
}

/// For a Test call, whichever requests it is about.
static void progressOnce() {
  if (haveHandles())
    engine().progressOnce();
}

/// Spares running requests the wait for the background, while the program waits
/// for the MPI's own. Returns once those have ended, or ours have.
static void progressWhileAwaiting(int Count, const MPI_Request *Handles) {
  if (!Handles || !haveHandles())
    return;
  for (int Index = 0; Index < Count; ++Index)
    engine().waitUntil([&] {
      int IsDone = true;
      return !engine().isBusy() ||
             PMPI_Request_get_status(Handles[Index], &IsDone,
                                     MPI_STATUS_IGNORE) ||
             IsDone;
    });
}

PNBC_ENTRY(MPI_Wait, MPI_Request *Handle, MPI_Status *Status) {
  Request *Operation = findActive(Handle);
  if (!Operation) {
    progressWhileAwaiting(1, Handle);
    return PMPI_Wait(Handle, Status);
  }
  engine().waitUntil([&] { return Operation->state() == Request::Complete; });
  return finish(*Operation, Status);
}

PNBC_ENTRY(MPI_Test, MPI_Request *Handle, int *IsDone, MPI_Status *Status) {
  progressOnce();
  Request *Operation = findActive(Handle);
  if (!Operation)
    return PMPI_Test(Handle, IsDone, Status);
  *IsDone = Operation->state() == Request::Complete;
  return *IsDone ? finish(*Operation, Status) : MPI_SUCCESS;
}

PNBC_ENTRY(MPI_Request_get_status, MPI_Request Handle, int *IsDone,
           MPI_Status *Status) {
  progressOnce();
  const Request *Operation = findActive(&Handle);
  if (!Operation)
    return PMPI_Request_get_status(Handle, IsDone, Status);
  *IsDone = Operation->state() == Request::Complete;
  if (*IsDone)
    fillStatus(*Operation, Status);
  return MPI_SUCCESS;
}

PNBC_ENTRY(MPI_Waitall, int Count, MPI_Request *Handles, MPI_Status *Statuses) {
  const Ours Own(Count, Handles);
  if (!Own.areNone())
    engine().waitUntil([&] { return Own.areComplete(); });
  if (Own.size() == Count && Count)
    return finishAll(Own, Count, Statuses, MPI_SUCCESS);
  progressWhileAwaiting(Count, Handles);
  return finishAll(Own, Count, Statuses,
                   PMPI_Waitall(Count, Handles, Statuses));
}

PNBC_ENTRY(MPI_Testall, int Count, MPI_Request *Handles, int *IsDone,
           MPI_Status *Statuses) {
  progressOnce();
  const Ours Own(Count, Handles);
  if (!Own.areComplete()) {
    *IsDone = false;
    return MPI_SUCCESS;
  }
  const int Error = PMPI_Testall(Count, Handles, IsDone, Statuses);
  return !Own.areNone() && *IsDone ? finishAll(Own, Count, Statuses, Error)
                                   : Error;
}

PNBC_ENTRY(MPI_Waitany, int Count, MPI_Request *Handles, int *Index,
           MPI_Status *Status) {
  const Ours Own(Count, Handles);
  if (Own.areNone())
    return PMPI_Waitany(Count, Handles, Index, Status);
  int Error, IsDone;
  engine().waitUntil([&] {
    Error = testAny(Own, Count, Handles, Index, &IsDone, Status);
    return Error || IsDone;
  });
  return Error;
}

PNBC_ENTRY(MPI_Testany, int Count, MPI_Request *Handles, int *Index,
           int *IsDone, MPI_Status *Status) {
  progressOnce();
  const Ours Own(Count, Handles);
  return Own.areNone() ? PMPI_Testany(Count, Handles, Index, IsDone, Status)
                       : testAny(Own, Count, Handles, Index, IsDone, Status);
}

PNBC_ENTRY(MPI_Waitsome, int Count, MPI_Request *Handles, int *Found,
           int *Indices, MPI_Status *Statuses) {
  const Ours Own(Count, Handles);
  if (Own.areNone())
    return PMPI_Waitsome(Count, Handles, Found, Indices, Statuses);
  int Error;
  engine().waitUntil([&] {
    Error = testSome(Own, Count, Handles, Found, Indices, Statuses);
    return Error || *Found;
  });
  return Error;
}

PNBC_ENTRY(MPI_Testsome, int Count, MPI_Request *Handles, int *Found,
           int *Indices, MPI_Status *Statuses) {
  progressOnce();
  const Ours Own(Count, Handles);
  return Own.areNone()
             ? PMPI_Testsome(Count, Handles, Found, Indices, Statuses)
             : testSome(Own, Count, Handles, Found, Indices, Statuses);
}

} // namespace mpi2gpu::pnbc
