// Partitioned sends and receives, over one link each. Ready partitions leave in
// runs, each behind a note of where it belongs. The receiver counts bytes, so
// the two ends may divide the message differently.

#ifndef MPI2GPU_PNBC_PARTITIONED_H
#define MPI2GPU_PNBC_PARTITIONED_H

#include "pnbc/Datatype.h"
#include "pnbc/Request.h"
#include "pnbc/links/Link.h"

namespace mpi2gpu::pnbc {

/// What both ends are given.
struct Stream {
  char *Buffer;
  int Partitions;
  /// Of a partition.
  MPI_Count Count;
  MPI_Datatype Type;
  int Peer;
  int Tag;
};

class Partitioned : public Request {
public:
  bool hasPartition(int Index) const {
    return Index >= 0 && Index < Given.Partitions;
  }

protected:
  struct Note {
    size_t Offset, Bytes;
    bool IsLast;
  };

  Partitioned(std::shared_ptr<Communicator> Team, const Stream &Given);

  size_t totalBytes() const { return PartitionBytes * Given.Partitions; }
  char *elements(int Partition) const {
    return Given.Buffer + Partition * Given.Count * Type.extent();
  }
  /// The whole message as bytes.
  char *data() const { return Type.isDense() ? Given.Buffer : Packed.get(); }

  const Stream Given;
  const Datatype Type;
  const size_t PartitionBytes;
  std::unique_ptr<char[]> Packed;
  /// The run under way, and whether its note is through.
  Note Run = {};
  bool IsAnnounced = false;
};

class PartitionedSend final : public Partitioned {
public:
  PartitionedSend(std::shared_ptr<Communicator> Team, const Stream &Given);

  /// Returns an error code, and then marks none. Calls no MPI.
  int markReady(std::span<const int> Indices);
  bool callsMpi() const override {
    return !Type.isDense() || (Link && Link->callsMpi());
  }

private:
  void begin() override;
  bool advance() override;
  void takeRun();

  /// None for MPI_PROC_NULL.
  std::optional<Sender> Link;
  std::vector<bool> IsReady;
  /// The partitions in the order of their readiness, and how many of those have
  /// been made into runs.
  std::vector<int> Queue;
  size_t Taken = 0;
  bool HasRun = false;
};

class PartitionedReceive final : public Partitioned {
public:
  PartitionedReceive(std::shared_ptr<Communicator> Team, const Stream &Given);

  bool hasArrived(int Partition) const {
    return state() != Running || (PartitionBytes && !Missing[Partition]);
  }
  void describe(MPI_Status &Status) const override;
  bool callsMpi() const override {
    return !Type.isDense() || (Link && Link->callsMpi());
  }

private:
  void begin() override;
  bool advance() override;
  void credit(size_t Offset, size_t Bytes);

  /// Null for MPI_PROC_NULL.
  std::unique_ptr<Inlet> Link;
  /// The bytes that each partition still lacks.
  std::vector<size_t> Missing;
  size_t Received = 0;
};

} // namespace mpi2gpu::pnbc

#endif
