#include "mpi/rma/Target.h"

#include "mpi/Request.h"

namespace mpi2gpu::mpi {

/// What `Count` elements touch, which is something. Fails on overflow.
static bool measure(Reach &Touched, int64_t Offset, int Count,
                    const Datatype &Type) {
  int64_t ToLast;
  return !__builtin_mul_overflow(Count - 1, Type.Extent, &ToLast) &&
         !__builtin_add_overflow(Offset, Type.TrueLower, &Offset) &&
         !__builtin_add_overflow(Offset, core::min<int64_t>(ToLast, 0),
                                 &Touched.First) &&
         !__builtin_add_overflow(Offset, Type.TrueExtent, &Offset) &&
         !__builtin_add_overflow(Offset, core::max<int64_t>(ToLast, 0),
                                 &Touched.End);
}

static bool locate(Buffer &Data, Window &Win, const TargetArguments &Given,
                   const Datatype &Type) {
  const core::Segment &Theirs = Win.Memory[Given.Rank];
  const bool IsDynamic = Win.CheckAttached;
  if (!IsDynamic &&
      !checkNotNegative(Given.Displacement, "target_disp", MPI_ERR_DISP))
    return false;
  if (Given.Count == 0 || Type.Size == 0)
    return true;

  int64_t Offset;
  Reach Touched;
  if (__builtin_mul_overflow(Given.Displacement, int64_t(Theirs.Unit),
                             &Offset) ||
      !measure(Touched, Offset, Given.Count, Type))
    return reject(MPI_ERR_RMA_RANGE,
                  "the access at target_disp %ld goes beyond any address",
                  Given.Displacement);
  Data = Buffer::array(Buffer::advance(Theirs.Base, Offset), Given.Count, Type);
  if (IsDynamic)
    return Win.CheckAttached(Win, Given.Rank, Data, Touched);
  return (Touched.First >= 0 && size_t(Touched.End) <= Theirs.Size) ||
         reject(MPI_ERR_RMA_RANGE,
                "the access at target_disp %ld reaches from byte %ld to %ld, "
                "and the window of target rank %d has %zu bytes",
                Given.Displacement, Touched.First, Touched.End - 1, Given.Rank,
                Theirs.Size);
}

[[gnu::noinline]] bool reach(Target &Remote, Window &Win,
                             const TargetArguments &Given) {
  Remote = {{},
            findCommittedType(Given.Type),
            Given.Rank == MPI_PROC_NULL,
            platform::rank()};
  if (!Remote.Type || !checkCount(Given.Count, "target_count") ||
      !checkTarget(Win, Given.Rank))
    return false;
  if (Remote.IsNobody)
    return true;
  if (!checkEpochReaches(Win, Given.Rank))
    return false;
  if (Win.AwaitPosts)
    Win.AwaitPosts(Win);
  Remote.Owner = Win.Memory[Given.Rank].Owner;
  return locate(Remote.Data, Win, Given, *Remote.Type);
}

bool checkFits(const Target &Remote, const Buffer &To, const Buffer &From) {
  return From.Size <= To.Size || Remote.IsNobody ||
         reject(MPI_ERR_TRUNCATE,
                "%zu bytes do not fit the %zu that the receiving count and "
                "datatype describe",
                From.Size, To.Size);
}

Window *enterWithRequest(const char *Name, MPI_Win Handle,
                         const MPI_Request *Made) {
  Window *Win = enter(Name, Handle);
  return Win && checkPointer(Made, "request") && checkPassive(*Win) ? Win
                                                                    : nullptr;
}

bool giveCompleteRequest(MPI_Request *Made) {
  // What the program does after its Wait must come after a read.
  platform::fence(platform::Sequential);
  return launch(new Request, Made);
}

} // namespace mpi2gpu::mpi
