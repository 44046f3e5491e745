// Sends through the buffer that the user attaches. Each message there is a
// header and its data, in the first gap that is large enough.

#include "mpi/PointToPoint.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

struct alignas(16) Parcel {
  /// The next in order of address.
  Parcel *Next;
  /// Tells a request whether its parcel is still the one in this place.
  uint64_t Serial;
  core::Transfer Send;

  uintptr_t end() const { return uintptr_t(this + 1) + Send.Data.Size; }
};
static_assert(sizeof(Parcel) + 2 * alignof(Parcel) <= MPI_BSEND_OVERHEAD);

} // namespace

static char *Attached;
static int AttachedSize;
static bool IsAttached;
static Parcel *Parcels;
static uint64_t LastSerial;

/// Takes back the room of the parcels that have left, as far as it looks.
static Parcel *place(size_t Size) {
  uintptr_t Free = uintptr_t(Attached);
  for (Parcel **Link = &Parcels;; Link = &(*Link)->Next) {
    while (*Link && (*Link)->Send.isDone())
      *Link = (*Link)->Next;
    Free = (Free + alignof(Parcel) - 1) & -alignof(Parcel);
    uintptr_t End =
        *Link ? uintptr_t(*Link) : uintptr_t(Attached) + AttachedSize;
    if (Free + sizeof(Parcel) + Size <= End) {
      auto *Placed = reinterpret_cast<Parcel *>(Free);
      Placed->Next = *Link;
      Placed->Serial = ++LastSerial;
      return *Link = Placed;
    }
    if (!*Link)
      return nullptr;
    Free = (*Link)->end();
  }
}

static bool sendBuffered(const core::Transfer &Message,
                         const Communicator &Comm, int Destination) {
  if (Destination == MPI_PROC_NULL)
    return true;
  const size_t Size = Message.Data.Size;
  Parcel *Placed = place(Size);
  if (!Placed)
    return reject(
        MPI_ERR_BUFFER,
        "the attached buffer of %d bytes has no room for %zu more and "
        "MPI_BSEND_OVERHEAD; give MPI_Buffer_attach a larger one",
        AttachedSize, Size);
  Placed->Send.Label = Message.Label;
  Placed->Send.Data = Buffer::bytes(Placed + 1, Size);
  core::copy(Placed->Send.Data, Message.Data);
  core::startSend(Placed->Send, Comm.jobRankOfPeer(Destination),
                  {core::Agenda::Message});
  return true;
}

namespace {

class BufferedSendRequest : public SendRequest {
public:
  using SendRequest::SendRequest;

  bool start() override {
    IsCancelled = false;
    blame(Comm.Errors);
    Serial = LastSerial + 1;
    return sendBuffered(Transfer, Comm, Destination);
  }

  bool isComplete() override { return true; }

  bool cancel() override {
    if (Destination == MPI_PROC_NULL)
      return true;
    for (Parcel *Placed = Parcels; Placed; Placed = Placed->Next)
      if (Placed->Serial == Serial)
        IsCancelled |=
            core::cancelSend(Placed->Send, Comm.jobRankOfPeer(Destination));
    return true;
  }

private:
  uint64_t Serial = 0;
};

} // namespace

static int requestBuffered(const char *Name, const void *Data, int Count,
                           MPI_Datatype Type, int To, int Tag, MPI_Comm Handle,
                           MPI_Request *Made, Starts When) {
  Communicator *Comm = enter(Name, Handle);
  if (!Comm)
    return raiseError();
  auto *Send = new BufferedSendRequest(*Comm, To, core::Completes::WhenSent);
  return leave(Send->launchIf(
      describeSend(Send->Transfer, *Comm, Data, Count, Type, To, Tag), Made,
      When));
}

int MPI_Bsend(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
              MPI_Comm Handle) {
  Communicator *Comm = enter(__func__, Handle);
  core::Transfer Message;
  return leave(Comm &&
               describeSend(Message, *Comm, Data, Count, Type, To, Tag) &&
               sendBuffered(Message, *Comm, To));
}

int MPI_Ibsend(const void *Data, int Count, MPI_Datatype Type, int To, int Tag,
               MPI_Comm Comm, MPI_Request *Made) {
  return requestBuffered(__func__, Data, Count, Type, To, Tag, Comm, Made,
                         Starts::Now);
}

int MPI_Bsend_init(const void *Data, int Count, MPI_Datatype Type, int To,
                   int Tag, MPI_Comm Comm, MPI_Request *Made) {
  return requestBuffered(__func__, Data, Count, Type, To, Tag, Comm, Made,
                         Starts::OnDemand);
}

int MPI_Buffer_attach(void *Address, int Size) {
  if (!enter(__func__))
    return raiseError();
  if (IsAttached)
    return leave(reject(MPI_ERR_BUFFER, "a buffer is already attached"));
  if (Size < 0 || (Size > 0 && !Address))
    return leave(
        reject(MPI_ERR_BUFFER, "%d bytes at %p are no buffer", Size, Address));
  Attached = static_cast<char *>(Address);
  AttachedSize = Size;
  IsAttached = true;
  return MPI_SUCCESS;
}

int MPI_Buffer_detach(void *Address, int *Size) {
  if (!enter(__func__) ||
      !give(static_cast<void **>(Address), Attached, "buffer_addr") ||
      !give(Size, AttachedSize, "size"))
    return raiseError();
  for (; Parcels; Parcels = Parcels->Next)
    Parcels->Send.wait();
  Attached = nullptr;
  AttachedSize = 0;
  IsAttached = false;
  return MPI_SUCCESS;
}
