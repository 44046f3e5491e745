// Partitioned communication. A sender's first word is a header, which matches
// its request with a receiver's once and for all. From then on each of its
// partitions is a message in a context of their own, with its number for a tag.
// So it is copied straight to its place by whichever side comes second, and
// the receiver's partitions are only a way of looking at the sender's.

#include "mpi/Abandonment.h"
#include "mpi/PointToPoint.h"
#include "plan/Activity.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

struct Terms {
  uint64_t Context;
  size_t PartitionBytes;
  int Partitions;
};

/// It must be matched even if its request is freed first, or every later one
/// would be matched with the wrong peer's.
struct Header : core::HeapObject {
  bool isComplete() const { return Message.isDone(); }

  core::Transfer Message;
  Terms Content;
  Header *NextAbandoned;
};

/// The arguments that both kinds of request are made from.
struct Partitioning {
  const void *Address;
  int Partitions;
  MPI_Count Count;
  MPI_Datatype Type;
  int Peer;
  int Tag;
};

class PartitionedRequest : public Request {
public:
  PartitionedRequest(Role Kind, Communicator &Comm, const Partitioning &Given,
                     const Datatype &Type)
      : Comm(Comm), Peer(Given.Peer), Partitions(Given.Partitions),
        PartitionBytes(Given.Count * Type.Size),
        Data(Buffer::array(Given.Address, Partitions * Given.Count, Type)) {
    Partitioned = Kind;
    Comm.retain();
    retain(Data.Shape);
    Opening->Message.Data = Buffer::of(Opening->Content);
    if (Peer == MPI_PROC_NULL)
      completeWithNobody(Opening->Message);
  }
  ~PartitionedRequest() override {
    abandon(Opening);
    release(Data.Shape);
    Comm.release();
  }

  bool cancel() override {
    blame(Comm.Errors);
    return reject(MPI_ERR_REQUEST,
                  "a partitioned operation cannot be cancelled");
  }

  bool checkPartition(int Index) const {
    blame(Comm.Errors);
    return unsigned(Index) < unsigned(Partitions) ||
           reject(MPI_ERR_ARG, "partition %d is outside 0 to %d", Index,
                  Partitions - 1);
  }

protected:
  /// Whether all that are in `Parts` are done.
  bool finishParts() {
    while (Finished < Parts.size() && Parts[Finished].isDone())
      ++Finished;
    return Finished == Parts.size();
  }

  Communicator &Comm;
  const int Peer;
  const int Partitions;
  const size_t PartitionBytes;
  const Buffer Data;
  Header *const Opening = new Header();
  /// One for each of the sender's partitions.
  core::Vector<core::Transfer> Parts;
  size_t Finished = 0;
};

class PartitionedSend : public PartitionedRequest {
public:
  static constexpr Role OwnRole = Role::Sends;

  PartitionedSend(Communicator &Comm, const Partitioning &Given,
                  const Datatype &Type)
      : PartitionedRequest(OwnRole, Comm, Given, Type) {
    // No communicator's context has the top bit.
    static uint64_t LastContext = uint64_t(1) << 63;
    Opening->Content = {++LastContext, PartitionBytes, Partitions};
    Parts.resize(Partitions);
    IsReady.resize(Partitions);
    if (Peer == MPI_PROC_NULL)
      return;
    Opening->Message.Label = {Comm.context(Traffic::Partitions), Comm.rank(),
                              Given.Tag};
    core::startSend(Opening->Message, Comm.jobRankOfPeer(Peer));
  }

  bool start() override {
    platform::clear(IsReady.begin(), Partitions);
    Unready = Partitions;
    Finished = 0;
    return true;
  }
  bool isComplete() override { return Unready == 0 && finishParts(); }

  /// Readies all the partitions or, if one of them is wrong, none.
  template <typename Function> bool ready(int Count, Function Partition) {
    blame(Comm.Errors);
    if (!IsActive)
      return reject(MPI_ERR_REQUEST, "the request has not been started");
    for (int Marked = 0; Marked < Count; ++Marked)
      if (!mark(Partition(Marked))) {
        while (Marked > 0)
          IsReady[Partition(--Marked)] = false;
        return false;
      }
    for (int Index = 0; Index < Count; ++Index)
      send(Partition(Index));
    return true;
  }

private:
  bool mark(int Index) {
    if (!checkPartition(Index))
      return false;
    if (IsReady[Index])
      return reject(MPI_ERR_ARG, "partition %d is already ready", Index);
    return IsReady[Index] = true;
  }

  [[gnu::noinline]] void send(int Index) {
    core::Transfer &Part = Parts[Index];
    --Unready;
    if (Peer == MPI_PROC_NULL)
      return completeWithNobody(Part);
    Part.Label = {Opening->Content.Context, platform::rank(), Index};
    Part.Data = Data.slice(Index * PartitionBytes, PartitionBytes);
    core::startSend(Part, Comm.jobRankOfPeer(Peer));
  }

  core::Vector<bool> IsReady;
  int Unready = 0;
};

/// As an activity it posts the receives, which may have to wait for the header.
class PartitionedReceive final : public PartitionedRequest, plan::Activity {
public:
  static constexpr Role OwnRole = Role::Receives;

  PartitionedReceive(Communicator &Comm, const Partitioning &Given,
                     const Datatype &Type)
      : PartitionedRequest(OwnRole, Comm, Given, Type) {
    if (Peer == MPI_PROC_NULL)
      return;
    Opening->Message.Label = {Comm.context(Traffic::Partitions), Peer,
                              Given.Tag};
    core::startReceive(Opening->Message);
  }

  bool start() override {
    Finished = 0;
    Activity::start();
    return true;
  }
  bool isComplete() override { return isDone() && finishParts(); }

  bool report(MPI_Status *Status) override {
    blame(Comm.Errors);
    const size_t Sent = Theirs.Partitions * Theirs.PartitionBytes;
    const core::Envelope &Label = Opening->Message.Label;
    setStatus(Status, Label.Source, Label.Tag, core::min(Sent, Data.Size));
    // Programs look at this field, though only some calls need set it.
    if (Status)
      Status->MPI_ERROR = Sent <= Data.Size ? MPI_SUCCESS : MPI_ERR_TRUNCATE;
    return Sent <= Data.Size ||
           reject(MPI_ERR_TRUNCATE,
                  "%zu bytes were sent to partitions with room for %zu", Sent,
                  Data.Size);
  }

  bool hasArrived(int Index) const {
    if (!IsActive || !isDone())
      return !IsActive;
    if (PartitionBytes == 0 || Theirs.PartitionBytes == 0)
      return true;
    const size_t End = (Index + 1) * PartitionBytes;
    for (size_t Part = Index * PartitionBytes / Theirs.PartitionBytes;
         Part < Parts.size() && Part * Theirs.PartitionBytes < End; ++Part)
      if (!Parts[Part].isDone())
        return false;
    return true;
  }

private:
  bool advance() override {
    if (!hasEnded(Opening->Message))
      return false;
    Parts.resize(Theirs.Partitions);
    for (int Index = 0; Index < Theirs.Partitions; ++Index) {
      const size_t First = core::min(Index * Theirs.PartitionBytes, Data.Size);
      Parts[Index].Label = {Theirs.Context, Comm.jobRankOfPeer(Peer), Index};
      Parts[Index].Data = Data.slice(
          First, core::min(Theirs.PartitionBytes, Data.Size - First));
      core::startReceive(Parts[Index]);
    }
    return true;
  }

  const Terms &Theirs = Opening->Content;
};

} // namespace

static bool checkSizes(const Partitioning &Given, const Datatype &Type) {
  if (!checkNotNegative(Given.Partitions, "partitions"))
    return false;
  int64_t Bytes = 0;
  return (Given.Count >= 0 &&
          !__builtin_mul_overflow(Given.Count, Given.Partitions, &Bytes) &&
          !__builtin_mul_overflow(Bytes, int64_t(Type.Size), &Bytes)) ||
         reject(MPI_ERR_COUNT, "count is %ld, which is negative or too large",
                long(Given.Count));
}

template <typename Kind>
static int create(const char *Name, const Partitioning &Given, MPI_Comm Handle,
                  MPI_Info Hints, MPI_Request *Made) {
  Communicator *Comm = enter(Name, Handle);
  const Datatype *Type =
      Comm ? findTypeFor(Given.Count != 0, Given.Type) : nullptr;
  const bool Sends = Kind::OwnRole == Request::Role::Sends;
  return leave(
      Type && checkSizes(Given, *Type) &&
      checkAddress(Given.Address, Given.Partitions * Given.Count, *Type) &&
      checkPeer(*Comm, Given.Peer, Sends ? "destination" : "source") &&
      checkTag(Given.Tag) && checkHints(Hints) &&
      checkPointer(Made, "request") &&
      launch(new Kind(*Comm, Given, *Type), Made, Starts::OnDemand));
}

template <typename Kind> static Kind *find(MPI_Request Handle) {
  Request *Found = findRequest(Handle);
  if (!Found || Found->Partitioned == Kind::OwnRole)
    return static_cast<Kind *>(Found);
  reject(MPI_ERR_REQUEST, "the request was not made by %s",
         Kind::OwnRole == Request::Role::Sends ? "MPI_Psend_init"
                                               : "MPI_Precv_init");
  return nullptr;
}

static PartitionedSend *enterSend(const char *Name, MPI_Request Handle) {
  return enter(Name) ? find<PartitionedSend>(Handle) : nullptr;
}

int MPI_Psend_init(const void *Address, int Partitions, MPI_Count Count,
                   MPI_Datatype Type, int Destination, int Tag, MPI_Comm Comm,
                   MPI_Info Hints, MPI_Request *Made) {
  return create<PartitionedSend>(
      __func__, {Address, Partitions, Count, Type, Destination, Tag}, Comm,
      Hints, Made);
}

int MPI_Precv_init(void *Address, int Partitions, MPI_Count Count,
                   MPI_Datatype Type, int Source, int Tag, MPI_Comm Comm,
                   MPI_Info Hints, MPI_Request *Made) {
  return create<PartitionedReceive>(
      __func__, {Address, Partitions, Count, Type, Source, Tag}, Comm, Hints,
      Made);
}

int MPI_Pready(int Partition, MPI_Request Handle) {
  PartitionedSend *Send = enterSend(__func__, Handle);
  return leave(Send && Send->ready(1, [&](int) { return Partition; }));
}

int MPI_Pready_range(int Low, int High, MPI_Request Handle) {
  PartitionedSend *Send = enterSend(__func__, Handle);
  return leave(
      Send && Send->checkPartition(Low) && Send->checkPartition(High) &&
      (Low <= High ||
       reject(MPI_ERR_ARG, "partition_low %d is above partition_high %d", Low,
              High)) &&
      Send->ready(High - Low + 1, [&](int Index) { return Low + Index; }));
}

int MPI_Pready_list(int Length, const int Partitions[], MPI_Request Handle) {
  PartitionedSend *Send = enterSend(__func__, Handle);
  return leave(
      Send && checkCount(Length, "length") &&
      checkArray(Partitions, Length, "array_of_partitions") &&
      Send->ready(Length, [&](int Index) { return Partitions[Index]; }));
}

int MPI_Parrived(MPI_Request Handle, int Partition, int *Flag) {
  if (!enter(__func__))
    return raiseError();
  if (Handle == MPI_REQUEST_NULL)
    return leave(give(Flag, true, "flag"));
  const auto *Receive = find<PartitionedReceive>(Handle);
  if (!Receive || !Receive->checkPartition(Partition))
    return raiseError();
  core::poll();
  return leave(give(Flag, Receive->hasArrived(Partition), "flag"));
}
