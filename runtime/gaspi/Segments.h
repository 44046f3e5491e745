// A segment is a listing in its owner's directory, under the segment's id.

#ifndef MPI2GPU_GASPI_SEGMENTS_H
#define MPI2GPU_GASPI_SEGMENTS_H

#include "core/Directory.h"
#include "gaspi/Call.h"

namespace mpi2gpu::gaspi {

/// Releases this rank's segments, when no rank can ask for them any more.
void closeSegments();

inline const core::Listing *findLocal(gaspi_segment_id_t Id) {
  const core::Listing *Found = core::directory::findOwn(Id);
  return require(Found, GASPI_ERR_INV_SEG) ? Found : nullptr;
}

inline bool findRemote(core::Listing &Found, gaspi_rank_t Rank,
                       gaspi_segment_id_t Id) {
  return checkRank(Rank) &&
         require(core::directory::find(Rank, Id, Found), GASPI_ERR_INV_SEG);
}

inline bool checkRange(const core::Listing &Segment, gaspi_offset_t Offset,
                       gaspi_size_t Size, gaspi_return_t BadOffset) {
  return require(Offset < Segment.Size || (Offset == Segment.Size && !Size),
                 BadOffset) &&
         require(Size <= Segment.Size - Offset, GASPI_ERR_INV_COMMSIZE);
}

/// The address of some bytes of this rank's segment, or null.
inline char *locateLocal(gaspi_segment_id_t Id, gaspi_offset_t Offset,
                         gaspi_size_t Size) {
  const core::Listing *Segment = findLocal(Id);
  return Segment && checkRange(*Segment, Offset, Size, GASPI_ERR_INV_LOC_OFF)
             ? Segment->Base + Offset
             : nullptr;
}

} // namespace mpi2gpu::gaspi

#endif
