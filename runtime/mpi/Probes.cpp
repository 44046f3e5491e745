// Probes, and the receives of messages that a matched probe has claimed.

#include "mpi/PointToPoint.h"
#include "mpi/Whereabouts.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

struct Message : core::HeapObject {
  Communicator &Comm;
  core::Transfer &Claimed;
};

using Messages = Handles<HandleKind::Message, MPI_Message, Message>;

/// Its transfer is done before it starts.
class ClaimedRequest : public ReceiveRequest {
public:
  using ReceiveRequest::ReceiveRequest;
  bool start() override { return true; }
};

} // namespace

/// Waits unless there is a `Flag`, and claims the message if there is a
/// `Claim`.
static bool probe(Communicator &Comm, int Source, int Tag, int *Flag,
                  MPI_Message *Claim, MPI_Status *Status) {
  core::Probe Query{.Waits = !Flag, .Claims = Claim != nullptr};
  if (!describePattern(Query.Label, Comm, Source, Tag))
    return false;
  const bool IsNobody = Source == MPI_PROC_NULL;
  if (Query.Waits)
    stillAwaits(Direction::Incoming, Comm, Source, Tag);
  const bool Found = IsNobody || core::probe(Query);
  if (Flag)
    *Flag = Found;
  if (Found)
    setStatus(Status, Query.Label.Source,
              IsNobody ? MPI_ANY_TAG : Query.Label.Tag, Query.MessageSize);
  if (Claim && Query.Claimed) {
    Comm.retain();
    *Claim = Messages::add(new Message{{}, Comm, *Query.Claimed});
  } else if (Claim) {
    *Claim = Found ? MPI_MESSAGE_NO_PROC : MPI_MESSAGE_NULL;
  }
  return true;
}

/// Returns the message's communicator.
static Communicator *enterMessage(const char *Name, const MPI_Message *Handle) {
  if (!enter(Name) || !checkPointer(Handle, "message"))
    return nullptr;
  if (*Handle == MPI_MESSAGE_NO_PROC)
    return &World;
  Message *Found = Messages::find(*Handle);
  if (!Found) {
    rejectHandle(MPI_ERR_REQUEST, "message", *Handle,
                 *Handle == MPI_MESSAGE_NULL);
    return nullptr;
  }
  blame(Found->Comm.Errors);
  return &Found->Comm;
}

/// The caller holds a reference to the communicator of its own.
static bool receive(core::Transfer &Receive, void *Address, int Count,
                    MPI_Datatype Type, MPI_Message &Handle) {
  if (!checkBuffer(Receive.Data, Address, Count, Type))
    return false;
  if (Message *Found = Messages::find(Handle)) {
    core::receiveClaimed(Receive, Found->Claimed);
    Messages::remove(Handle);
    Found->Comm.release();
    delete Found;
  } else {
    completeWithNobody(Receive);
  }
  Handle = MPI_MESSAGE_NULL;
  return true;
}

int MPI_Probe(int Source, int Tag, MPI_Comm Handle, MPI_Status *Status) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && probe(*Comm, Source, Tag, nullptr, nullptr, Status));
}

int MPI_Iprobe(int Source, int Tag, MPI_Comm Handle, int *Flag,
               MPI_Status *Status) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && checkPointer(Flag, "flag") &&
               probe(*Comm, Source, Tag, Flag, nullptr, Status));
}

int MPI_Mprobe(int Source, int Tag, MPI_Comm Handle, MPI_Message *Claim,
               MPI_Status *Status) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && checkPointer(Claim, "message") &&
               probe(*Comm, Source, Tag, nullptr, Claim, Status));
}

int MPI_Improbe(int Source, int Tag, MPI_Comm Handle, int *Flag,
                MPI_Message *Claim, MPI_Status *Status) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && checkPointer(Flag, "flag") &&
               checkPointer(Claim, "message") &&
               probe(*Comm, Source, Tag, Flag, Claim, Status));
}

int MPI_Mrecv(void *Address, int Count, MPI_Datatype Type, MPI_Message *Claim,
              MPI_Status *Status) {
  Communicator *Comm = enterMessage(__func__, Claim);
  if (!Comm)
    return raiseError();
  core::Transfer Receive;
  Comm->retain();
  bool Succeeded = receive(Receive, Address, Count, Type, *Claim);
  if (Succeeded) {
    Receive.wait();
    Succeeded = reportReceive(Receive, Status);
  }
  Comm->release();
  return leave(Succeeded);
}

int MPI_Imrecv(void *Address, int Count, MPI_Datatype Type, MPI_Message *Claim,
               MPI_Request *Made) {
  Communicator *Comm = enterMessage(__func__, Claim);
  if (!Comm || !checkPointer(Made, "request"))
    return raiseError();
  auto *Receive = new ClaimedRequest(*Comm);
  return leave(Receive->launchIf(
      receive(Receive->Transfer, Address, Count, Type, *Claim), Made,
      Starts::Now));
}
