// Sends and receives. A ready send is a standard one.

#include "mpi/PointToPoint.h"

#include "core/Lingering.h"
#include "mpi/Whereabouts.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;
using core::Company;
using core::Completes;
using core::Transfer;

/// Of the blocking call in hand. On a GPU a global is cheaper than a local that
/// other ranks can reach.
static Transfer Blocking;

static void noteNoMessage(core::Envelope Pattern) {
  Awaited = {core::CurrentCall, nullptr, Direction::Incoming, Pattern.Source,
             Pattern.Tag};
}

static bool isSent(const Transfer &Send, const Communicator &Comm, int To) {
  return Send.isDone() ||
         stillAwaits(Direction::Outgoing, Comm, To, Send.Label.Tag);
}

/// The sender writes the transfer's own label, so `Pattern` is a copy.
static bool isReceived(const Transfer &Receive, const Communicator &Comm,
                       const core::Envelope &Pattern) {
  return Receive.isDone() ||
         stillAwaits(Direction::Incoming, Comm, Pattern.Source, Pattern.Tag);
}

void mpi::completeWithNobody(core::Transfer &Transfer) {
  Transfer.Label.Source = MPI_PROC_NULL;
  Transfer.Label.Tag = MPI_ANY_TAG;
  Transfer.MessageSize = 0;
  Transfer.IsQueued = false;
  Transfer.Done.store(1, core::Relaxed);
}

[[gnu::noinline, gnu::cold]] static void rejectCut(const Transfer &Receive) {
  recordError(MPI_ERR_TRUNCATE,
              "the message from rank %d with tag %d has %zu bytes, and the "
              "buffer has room for %zu",
              Receive.Label.Source, Receive.Label.Tag, Receive.MessageSize,
              Receive.Data.Size);
}

bool mpi::reportReceive(const Transfer &Receive, MPI_Status *Status) {
  setStatus(Status, Receive.Label.Source, Receive.Label.Tag,
            core::min(Receive.MessageSize, Receive.Data.Size));
  if (!Receive.isTruncated()) [[likely]]
    return true;
  rejectCut(Receive);
  return false;
}

[[gnu::always_inline]] static void beginSend(Transfer &Send,
                                             const Communicator &Comm,
                                             int Destination, Completes When) {
  if (Destination == MPI_PROC_NULL) [[unlikely]]
    completeWithNobody(Send);
  else
    core::startSend(Send, Comm.jobRankOfPeer(Destination),
                    {core::Agenda::Message}, When);
}

static void beginReceive(Transfer &Receive) {
  if (Receive.Label.Source == MPI_PROC_NULL)
    completeWithNobody(Receive);
  else
    core::startReceive(Receive);
}

[[gnu::noinline]] TransferRequest::~TransferRequest() {
  release(Transfer.Data.Shape);
  Comm.release();
}

bool TransferRequest::launchIf(bool IsDescribed, MPI_Request *Handle,
                               Starts When) {
  retain(Transfer.Data.Shape);
  if (IsDescribed)
    return launch(this, Handle, When);
  delete this;
  return false;
}

bool SendRequest::start() {
  IsCancelled = false;
  beginSend(Transfer, Comm, Destination, When);
  return true;
}

bool SendRequest::isComplete() { return isSent(Transfer, Comm, Destination); }

bool SendRequest::report(MPI_Status *Status) {
  setStatus(Status, MPI_ANY_SOURCE, MPI_ANY_TAG, 0, IsCancelled);
  return true;
}

bool SendRequest::cancel() {
  if (Destination != MPI_PROC_NULL)
    IsCancelled |= core::cancelSend(Transfer, Comm.jobRankOfPeer(Destination));
  return true;
}

bool ReceiveRequest::start() {
  IsCancelled = false;
  Transfer.Label = Pattern;
  beginReceive(Transfer);
  return true;
}

bool ReceiveRequest::isComplete() {
  return isReceived(Transfer, Comm, Pattern);
}

bool ReceiveRequest::report(MPI_Status *Status) {
  if (IsCancelled) {
    setStatus(Status, MPI_ANY_SOURCE, MPI_ANY_TAG, 0, IsCancelled);
    return true;
  }
  blame(Comm.Errors);
  return reportReceive(Transfer, Status);
}

bool ReceiveRequest::cancel() {
  IsCancelled |= core::cancelReceive(Transfer);
  return true;
}

/// Starts and finishes a send, a receive or both, and leaves with the ranks
/// that came with this one.
[[gnu::noinline]] static void transferTogether(const Communicator &Comm,
                                               Transfer *Send, int Destination,
                                               Completes When,
                                               Transfer *Receive) {
  const Company With = Company::now();
  const core::Envelope Pattern = Receive ? Receive->Label : core::Envelope{};
  const int Peer = Receive ? Pattern.Source : Destination;
  if (Receive)
    beginReceive(*Receive);
  if (Send)
    beginSend(*Send, Comm, Destination, When);
  // Ranks that all send, or all receive, cannot serve each other. One that
  // waits for anyone may well be waiting for those.
  const bool NeedsCompany = !With.isAlone() && !(Send && Receive) &&
                            (Peer < 0 || With.holds(Comm.jobRankOfPeer(Peer)));
  core::awaitTogether(
      With,
      [&] {
        return (!Receive || isReceived(*Receive, Comm, Pattern)) &&
               (!Send || isSent(*Send, Comm, Destination));
      },
      NeedsCompany);
}

[[gnu::always_inline]] static int send(const char *Name, const void *Address,
                                       int Count, MPI_Datatype Type,
                                       int Destination, int Tag,
                                       MPI_Comm Handle, Completes When) {
  Communicator *Comm = enter(Name, Handle);
  Transfer &Send = Blocking;
  if (!Comm ||
      !describeSend(Send, *Comm, Address, Count, Type, Destination, Tag))
    return raiseError();
  if (Company::now().isAlone()) [[likely]] {
    beginSend(Send, *Comm, Destination, When);
    if (!isSent(Send, *Comm, Destination))
      core::awaitValueSlowly(Send.Done, 1);
  } else {
    transferTogether(*Comm, &Send, Destination, When, nullptr);
  }
  return MPI_SUCCESS;
}

static int requestSend(const char *Name, const void *Address, int Count,
                       MPI_Datatype Type, int Destination, int Tag,
                       MPI_Comm Handle, MPI_Request *Made, Completes Mode,
                       Starts When) {
  Communicator *Comm = enter(Name, Handle);
  if (!Comm)
    return raiseError();
  auto *Send = new SendRequest(*Comm, Destination, Mode);
  return leave(Send->launchIf(describeSend(Send->Transfer, *Comm, Address,
                                           Count, Type, Destination, Tag),
                              Made, When));
}

static int requestReceive(const char *Name, void *Address, int Count,
                          MPI_Datatype Type, int Source, int Tag,
                          MPI_Comm Handle, MPI_Request *Made, Starts When) {
  Communicator *Comm = enter(Name, Handle);
  if (!Comm)
    return raiseError();
  auto *Receive = new ReceiveRequest(*Comm);
  return leave(Receive->launchIf(
      checkBuffer(Receive->Transfer.Data, Address, Count, Type) &&
          describePattern(Receive->Pattern, *Comm, Source, Tag),
      Made, When));
}

static bool exchange(const Communicator &Comm, Transfer &Send, int Destination,
                     Transfer &Receive, MPI_Status *Status) {
  transferTogether(Comm, &Send, Destination, Completes::WhenSent, &Receive);
  return reportReceive(Receive, Status);
}

int MPI_Recv(void *Address, int Count, MPI_Datatype Type, int Source, int Tag,
             MPI_Comm Handle, MPI_Status *Status) {
  Communicator *Comm = enter(__func__, Handle);
  Transfer &Receive = Blocking;
  if (!Comm || !checkBuffer(Receive.Data, Address, Count, Type) ||
      !describePattern(Receive.Label, *Comm, Source, Tag))
    return raiseError();
  if (!Company::now().isAlone()) [[unlikely]]
    transferTogether(*Comm, nullptr, 0, Completes::WhenSent, &Receive);
  else if (Source == MPI_PROC_NULL) [[unlikely]]
    completeWithNobody(Receive);
  else
    core::receive(Receive, noteNoMessage);
  return leave(reportReceive(Receive, Status));
}

int MPI_Sendrecv(const void *From, int SendCount, MPI_Datatype SendType,
                 int Destination, int SendTag, void *To, int ReceiveCount,
                 MPI_Datatype ReceiveType, int Source, int ReceiveTag,
                 MPI_Comm Handle, MPI_Status *Status) {
  Communicator *Comm = enter(__func__, Handle);
  Transfer Send, Receive;
  return leave(Comm &&
               describeSend(Send, *Comm, From, SendCount, SendType, Destination,
                            SendTag) &&
               checkBuffer(Receive.Data, To, ReceiveCount, ReceiveType) &&
               describePattern(Receive.Label, *Comm, Source, ReceiveTag) &&
               exchange(*Comm, Send, Destination, Receive, Status));
}

int MPI_Sendrecv_replace(void *Address, int Count, MPI_Datatype Type,
                         int Destination, int SendTag, int Source,
                         int ReceiveTag, MPI_Comm Handle, MPI_Status *Status) {
  Communicator *Comm = enter(__func__, Handle);
  Transfer Send, Receive;
  if (!Comm ||
      !describeSend(Send, *Comm, Address, Count, Type, Destination, SendTag) ||
      !describePattern(Receive.Label, *Comm, Source, ReceiveTag))
    return raiseError();
  Receive.Data = Send.Data;
  core::Scratch Room;
  if (Destination != MPI_PROC_NULL && Source != MPI_PROC_NULL) {
    Send.Data = Room.bytes(Send.Data.Size);
    core::copy(Send.Data, Receive.Data);
  }
  return leave(exchange(*Comm, Send, Destination, Receive, Status));
}

int MPI_Irecv(void *Address, int Count, MPI_Datatype Type, int Source, int Tag,
              MPI_Comm Comm, MPI_Request *Made) {
  return requestReceive(__func__, Address, Count, Type, Source, Tag, Comm, Made,
                        Starts::Now);
}

int MPI_Recv_init(void *Address, int Count, MPI_Datatype Type, int Source,
                  int Tag, MPI_Comm Comm, MPI_Request *Made) {
  return requestReceive(__func__, Address, Count, Type, Source, Tag, Comm, Made,
                        Starts::OnDemand);
}

int MPI_Send(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
             MPI_Comm Comm) {
  return send(__func__, Data, Count, Type, To, Tag, Comm, Completes::WhenSent);
}

int MPI_Rsend(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
              MPI_Comm Comm) {
  return send(__func__, Data, Count, Type, To, Tag, Comm, Completes::WhenSent);
}

int MPI_Ssend(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
              MPI_Comm Comm) {
  return send(__func__, Data, Count, Type, To, Tag, Comm,
              Completes::WhenReceived);
}

int MPI_Isend(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
              MPI_Comm Comm, MPI_Request *Made) {
  return requestSend(__func__, Data, Count, Type, To, Tag, Comm, Made,
                     Completes::WhenSent, Starts::Now);
}

int MPI_Irsend(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
               MPI_Comm Comm, MPI_Request *Made) {
  return requestSend(__func__, Data, Count, Type, To, Tag, Comm, Made,
                     Completes::WhenSent, Starts::Now);
}

int MPI_Issend(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
               MPI_Comm Comm, MPI_Request *Made) {
  return requestSend(__func__, Data, Count, Type, To, Tag, Comm, Made,
                     Completes::WhenReceived, Starts::Now);
}

int MPI_Send_init(const void *Data, int Count, MPI_Datatype Type, int To,
                  int Tag, MPI_Comm Comm, MPI_Request *Made) {
  return requestSend(__func__, Data, Count, Type, To, Tag, Comm, Made,
                     Completes::WhenSent, Starts::OnDemand);
}

int MPI_Rsend_init(const void *Data, int Count, MPI_Datatype Type, int To,
                   int Tag, MPI_Comm Comm, MPI_Request *Made) {
  return requestSend(__func__, Data, Count, Type, To, Tag, Comm, Made,
                     Completes::WhenSent, Starts::OnDemand);
}

int MPI_Ssend_init(const void *Data, int Count, MPI_Datatype Type, int To,
                   int Tag, MPI_Comm Comm, MPI_Request *Made) {
  return requestSend(__func__, Data, Count, Type, To, Tag, Comm, Made,
                     Completes::WhenReceived, Starts::OnDemand);
}
