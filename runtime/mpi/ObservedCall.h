// What the functions that tools/observed_calls.py writes are made of. Each
// stands in for an MPI function under --stats and --trace:
//
//   uint64_t Bytes = bytesOf(count, type);
//   ObservedCall Call = beginCall(Number, comm, dest, tag, Bytes);
//   int Result = MPI_Send(buf, count, type, dest, tag, comm);
//   return Call.end(Number, Bytes, Result);
//
// MPI has yet to check the arguments, so what is wrong with them counts as
// nothing here.

#ifndef MPI2GPU_MPI_OBSERVEDCALL_H
#define MPI2GPU_MPI_OBSERVEDCALL_H

#include "mpi2gpu/mpi_functions.h"
#include "platform/Observation.h"

namespace mpi2gpu::observation {

/// The tag of a call that has none. MPI_PROC_NULL is the same for a peer.
constexpr int NoTag = abi::TraceEvent::Nothing;

struct ObservedCall {
  uint64_t Ordinal;
  uint64_t Begun;

  /// It does not look at the result, so MPI still need not give one to a
  /// program that ignores it.
  int end(uint32_t Number, uint64_t Bytes, int Result) const {
    endCall(Number, Ordinal, Begun, Bytes);
    return Result;
  }
};

ObservedCall beginCall(uint32_t Number, MPI_Comm Comm, int Peer, int Tag,
                       uint64_t Bytes);

uint64_t bytesOf(int64_t Count, MPI_Datatype Type);
/// Of so many blocks. `Counts` and `Types` have an entry for each.
uint64_t bytesOf(int Blocks, const int *Counts, MPI_Datatype Type);
uint64_t bytesOf(int Blocks, const int *Counts, const MPI_Datatype *Types);
/// Of this rank's block.
uint64_t ownBytesOf(MPI_Comm Comm, const int *Counts, MPI_Datatype Type);

int sizeOf(MPI_Comm Comm);
int peersOf(MPI_Comm Comm);
int destinationsOf(MPI_Comm Comm);

/// The data of a persistent request counts each time that it is started.
int keepBytes(uint64_t Bytes, const MPI_Request *Made, int Result);
uint64_t keptBytes(int Count, const MPI_Request *Handles);

} // namespace mpi2gpu::observation

#endif
