// Operations that outlast their call. Each kind is a subclass, and the Wait and
// Test families know only this interface.

#ifndef MPI2GPU_MPI_REQUEST_H
#define MPI2GPU_MPI_REQUEST_H

#include "mpi/Call.h"
#include "mpi/Status.h"
#include "plan/Activity.h"
#include "platform/CallSite.h"

namespace mpi2gpu::mpi {

/// As it stands, an operation that is complete as soon as it starts. A function
/// that fails first calls `blame` for the object that the request belongs to.
class Request : public core::HeapObject, core::Immovable {
public:
  virtual ~Request() = default;

  /// Called once, or by each MPI_Start if the request is persistent.
  virtual bool start() { return true; }
  /// Must not wait. Whoever else makes it true must wake this rank.
  virtual bool isComplete() { return true; }
  /// Says how the complete operation went, perhaps more than once. `Status` may
  /// be null.
  virtual bool report(MPI_Status *Status) {
    setStatus(Status, MPI_ANY_SOURCE, MPI_ANY_TAG, 0);
    return true;
  }
  /// Succeeds also if it is too late to cancel.
  virtual bool cancel() { return true; }
  /// Called once it is complete and has no handle, just before it is deleted.
  virtual bool retire() { return true; }

  /// Of a partitioned request.
  enum class Role : uint8_t { None, Sends, Receives };

  /// If set, it stands for `isComplete`, and `report` would do what it does
  /// here. That spares the shortest operations their virtual calls.
  const plan::Activity *QuietWork = nullptr;
  Role Partitioned = Role::None;
  bool IsPersistent = false;
  /// From its start until a Wait or Test has seen it complete.
  bool IsActive = false;
  /// While this is set, MPI_Request_free only sets `IsFreed`, and leaves it to
  /// the subclass to remove the handle and dispose of the request.
  bool NeedsHandle = false;
  bool IsFreed = false;
  /// Links those whose handle was freed while they were under way.
  Request *NextAbandoned = nullptr;
  /// The call that made it, and that call's line.
  const char *Call = core::CurrentCall;
  const char *Site = platform::callSite();
  /// For --stats: the data that each start of a persistent request moves.
  uint64_t ObservedBytes = 0;
};

using Requests = Handles<HandleKind::Request, MPI_Request, Request>;

/// Rejects what it cannot find, MPI_REQUEST_NULL included.
Request *findRequest(MPI_Request Handle);

enum class Starts : bool { Now, OnDemand };

/// Gives a new request its handle, or deletes it on failure. One that starts on
/// demand is persistent.
bool launch(Request *Made, MPI_Request *Handle, Starts When = Starts::Now);

/// Retires and deletes a request that has lost its handle.
bool dispose(Request *Complete);

} // namespace mpi2gpu::mpi

#endif
