#include "mpi/ObservedCall.h"

#include "mpi/Datatype.h"
#include "mpi/Request.h"
#include "mpi/topology/Topology.h"
#include "platform/Company.h"

namespace mpi2gpu::observation {

using namespace mpi;
using abi::TraceEvent;

[[gnu::noinline]] ObservedCall beginCall(uint32_t Number, MPI_Comm Handle,
                                         int Peer, int Tag, uint64_t Bytes) {
  const platform::Company With = platform::Company::now();
  ObservedCall Call{/*Ordinal=*/0, platform::clock()};
  if (isTraced()) {
    const Communicator *Comm = lookUpCommunicator(Handle);
    Call.Ordinal = traceCall(
        Number, Comm ? recordText(nameOf(*Comm)) : abi::NoText,
        Peer == MPI_ANY_SOURCE ? TraceEvent::Any
        : Peer < 0             ? TraceEvent::Nothing
                               : Peer,
        Tag == MPI_ANY_TAG ? TraceEvent::Any : Tag, Bytes, Call.Begun);
  }
  With.rejoin();
  return Call;
}

[[gnu::noinline]] uint64_t bytesOf(int64_t Count, MPI_Datatype Handle) {
  const Datatype *Type = findPredefinedType(uintptr_t(Handle));
  if (!Type)
    Type = DerivedTypes::find(Handle);
  return Type && Count > 0 ? Count * Type->Size : 0;
}

[[gnu::noinline]] uint64_t bytesOf(int Blocks, const int *Counts,
                                   MPI_Datatype Type) {
  int64_t Count = 0;
  for (int Block = 0; Counts && Block < Blocks; ++Block)
    Count += Counts[Block];
  return bytesOf(Count, Type);
}

[[gnu::noinline]] uint64_t bytesOf(int Blocks, const int *Counts,
                                   const MPI_Datatype *Types) {
  uint64_t Bytes = 0;
  for (int Block = 0; Counts && Types && Block < Blocks; ++Block)
    Bytes += bytesOf(Counts[Block], Types[Block]);
  return Bytes;
}

uint64_t ownBytesOf(MPI_Comm Handle, const int *Counts, MPI_Datatype Type) {
  const Communicator *Comm = lookUpCommunicator(Handle);
  return Comm && Counts ? bytesOf(Counts[Comm->rank()], Type) : 0;
}

int sizeOf(MPI_Comm Handle) {
  const Communicator *Comm = lookUpCommunicator(Handle);
  return Comm ? Comm->size() : 0;
}

int peersOf(MPI_Comm Handle) {
  const Communicator *Comm = lookUpCommunicator(Handle);
  return Comm ? Comm->peerCount() : 0;
}

int destinationsOf(MPI_Comm Handle) {
  const Communicator *Comm = lookUpCommunicator(Handle);
  const Extension *Shape =
      Comm ? Comm->Extensions[Extension::Topology] : nullptr;
  return Shape ? static_cast<const Topology *>(Shape)->Destinations.size() : 0;
}

[[gnu::noinline]] int keepBytes(uint64_t Bytes, const MPI_Request *Made,
                                int Result) {
  if (Result == MPI_SUCCESS)
    Requests::find(*Made)->ObservedBytes = Bytes;
  return Result;
}

[[gnu::noinline]] uint64_t keptBytes(int Count, const MPI_Request *Handles) {
  uint64_t Bytes = 0;
  for (int Index = 0; Handles && Index < Count; ++Index)
    if (const Request *Found = Requests::find(Handles[Index]))
      Bytes += Found->ObservedBytes;
  return Bytes;
}

} // namespace mpi2gpu::observation
