// The algorithms of the collectives that run as schedules. Each serves one
// group and two, except the scans.

#ifndef MPI2GPU_PLAN_ALGORITHMS_H
#define MPI2GPU_PLAN_ALGORITHMS_H

#include "plan/Schedule.h"

namespace mpi2gpu::plan {

/// The most temporary memory that one of a schedule's rooms takes, unless a
/// single element is larger.
constexpr size_t SegmentBytes = 64 << 10;

// Binomial.cpp
Algorithm barrier, broadcast, reduce, allreduce, reduceScatter;
/// The steps that take `Data` from member `Root` to all of `Among`.
void spread(Schedule &Plan, Span Among, int Root, const Buffer &Data);

// Direct.cpp
Algorithm gather, scatter, allgather;

// Pairwise.cpp
Algorithm alltoall, allgatherPairwise;

// RecursiveDoubling.cpp
Algorithm scan, exclusiveScan;

/// How many peers one stage deals with, where a member deals with them all.
constexpr size_t Window = 16;

} // namespace mpi2gpu::plan

#endif
