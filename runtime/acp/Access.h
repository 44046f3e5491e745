// Operations on global addresses, of which the rest of ACP is made. Each has
// taken effect when it returns, and ends the job if an address is wrong.

#ifndef MPI2GPU_ACP_ACCESS_H
#define MPI2GPU_ACP_ACCESS_H

#include "acp/Segments.h"
#include "core/GlobalMemory.h"
#include "core/Refusal.h"

namespace mpi2gpu::acp {

using core::refuse;
using core::WordUpdate;

/// Like `core::openGlobalMemory`, which it includes.
void openAccess();

/// The job's rank that has the memory.
int ownerOf(acp_ga_t At);
/// Where the bytes are on their owner's device.
char *resolve(acp_ga_t First, size_t Size);

void read(void *To, acp_ga_t From, size_t Size);
void write(acp_ga_t To, const void *From, size_t Size);
/// The two may overlap.
void copy(acp_ga_t To, acp_ga_t From, size_t Size);

template <typename T> T read(acp_ga_t From) {
  T Value;
  read(&Value, From, sizeof Value);
  return Value;
}
template <typename T> void write(acp_ga_t To, const T &Value) {
  write(To, &Value, sizeof Value);
}

/// Returns the former value. It releases and acquires.
uint64_t update(acp_ga_t At, const WordUpdate &How);

/// Null if there is no room.
acp_ga_t allocate(size_t Size, int Owner, bool IsCleared = false);
acp_ga_t allocateOrRefuse(size_t Size, int Owner);
void release(acp_ga_t Block);

/// A local copy of some global memory.
class Fetched : core::Immovable {
public:
  explicit Fetched(acp_element_t From);

  const char *data() const { return Data; }
  size_t size() const { return Size; }
  bool equals(acp_element_t Other) const;

private:
  uint64_t Short[8];
  core::Scratch Long;
  char *Data;
  size_t Size;
};

} // namespace mpi2gpu::acp

#endif
