// What the files on sending, receiving and probing share.

#ifndef MPI2GPU_MPI_POINTTOPOINT_H
#define MPI2GPU_MPI_POINTTOPOINT_H

#include "mpi/Communicator.h"
#include "mpi/Datatype.h"
#include "mpi/Request.h"

namespace mpi2gpu::mpi {

static_assert(core::Envelope::AnySource == MPI_ANY_SOURCE &&
              core::Envelope::AnyTag == MPI_ANY_TAG);

/// Checks the arguments of a send, and readies `Send` for starting.
inline bool describeSend(core::Transfer &Send, const Communicator &Comm,
                         const void *Address, int Count, MPI_Datatype Type,
                         int Destination, int Tag) {
  Send.Label = {Comm.context(Traffic::User), Comm.rank(), Tag};
  return checkBuffer(Send.Data, Address, Count, Type) &&
         checkPeer(Comm, Destination, "destination") && checkTag(Tag);
}

/// Checks what a receive or a probe asks for, and sets `Label`.
inline bool describePattern(core::Envelope &Label, const Communicator &Comm,
                            int Source, int Tag) {
  Label = {Comm.context(Traffic::User), Source, Tag};
  return (Source == MPI_ANY_SOURCE || checkPeer(Comm, Source, "source")) &&
         (Tag == MPI_ANY_TAG || checkTag(Tag));
}

/// Makes `Transfer` one that is done, and whose peer was MPI_PROC_NULL.
void completeWithNobody(core::Transfer &Transfer);

/// Gives the status of a receive that is done, and rejects a truncated one.
bool reportReceive(const core::Transfer &Receive, MPI_Status *Status);

/// A request for one transfer, which holds on to what that needs.
class TransferRequest : public Request {
public:
  explicit TransferRequest(Communicator &Comm) : Comm(Comm) {
    Comm.retain();
    Transfer.Data.Shape = nullptr;
  }
  ~TransferRequest() override;

  /// Launches this request if its arguments were good, and else deletes it.
  bool launchIf(bool IsDescribed, MPI_Request *Handle, Starts When);

  core::Transfer Transfer;

protected:
  Communicator &Comm;
  bool IsCancelled = false;
};

class SendRequest : public TransferRequest {
public:
  SendRequest(Communicator &Comm, int Destination, core::Completes When)
      : TransferRequest(Comm), Destination(Destination), When(When) {}

  bool start() override;
  bool isComplete() override;
  bool report(MPI_Status *Status) override;
  bool cancel() override;

protected:
  int Destination;
  core::Completes When;
};

class ReceiveRequest : public TransferRequest {
public:
  using TransferRequest::TransferRequest;

  bool start() override;
  bool isComplete() override;
  bool report(MPI_Status *Status) override;
  bool cancel() override;

  core::Envelope Pattern;
};

} // namespace mpi2gpu::mpi

#endif
