// Atomic operations. Programs make locks of them, so each is ordered with all
// that the rank does before and after, and gives other ranks a turn.

#include "gaspi/Segments.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;

template <typename Operation>
static bool update(gaspi_segment_id_t Id, gaspi_offset_t Offset,
                   gaspi_rank_t Rank, gaspi_atomic_value_t *Former,
                   Operation Apply) {
  constexpr size_t Size = sizeof *Former;
  core::Listing Segment;
  if (!checkPointers(Former) || !findRemote(Segment, Rank, Id) ||
      !checkRange(Segment, Offset, Size, GASPI_ERR_INV_REM_OFF) ||
      !require(Offset % Size == 0, GASPI_ERR_UNALIGN_OFF))
    return false;
  core::poll();
  core::complete();
  Apply(Segment.Base + Offset);
  platform::fence(platform::Sequential);
  return true;
}

gaspi_return_t gaspi_atomic_fetch_add(gaspi_segment_id_t Id,
                                      gaspi_offset_t Offset, gaspi_rank_t Rank,
                                      gaspi_atomic_value_t Addend,
                                      gaspi_atomic_value_t *Former,
                                      gaspi_timeout_t) {
  auto Add = [&](char *Target) {
    *Former = core::updateInteger(core::Operator::Sum, Rank,
                                  reinterpret_cast<int64_t *>(Target), Addend);
  };
  return leave(enter(__func__) && update(Id, Offset, Rank, Former, Add));
}

gaspi_return_t
gaspi_atomic_compare_swap(gaspi_segment_id_t Id, gaspi_offset_t Offset,
                          gaspi_rank_t Rank, gaspi_atomic_value_t Expected,
                          gaspi_atomic_value_t Desired,
                          gaspi_atomic_value_t *Former, gaspi_timeout_t) {
  auto Swap = [&](char *Target) {
    core::compareAndSwap(Rank, Target, sizeof Desired, &Expected, &Desired,
                         Former);
  };
  return leave(enter(__func__) && update(Id, Offset, Rank, Former, Swap));
}
