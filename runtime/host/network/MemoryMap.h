// Tells whether the process may use a range of addresses, before MPI is given
// a rank's buffer. That may lie anywhere, even in a native library's memory.

#ifndef MPI2GPU_HOST_NETWORK_MEMORYMAP_H
#define MPI2GPU_HOST_NETWORK_MEMORYMAP_H

#include <cstdint>
#include <vector>

namespace mpi2gpu::host {

/// Asks the system only about a range that it does not know to be good. Without
/// /proc, every range passes that does not wrap round.
class MemoryMap {
public:
  bool isReadable(const void *Start, uint64_t Length) {
    return allows(Readable, Start, Length);
  }
  bool isWritable(const void *Start, uint64_t Length) {
    return allows(Writable, Start, Length);
  }

private:
  struct Range {
    uintptr_t Start, End;
  };
  /// Ascending, and with gaps between them.
  using Ranges = std::vector<Range>;

  bool allows(const Ranges &Known, const void *Start, uint64_t Length);
  void refresh();

  Ranges Readable, Writable;
};

} // namespace mpi2gpu::host

#endif
