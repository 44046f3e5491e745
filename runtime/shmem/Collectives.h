// The collectives, which run on the core's teams and so need no work arrays.

#ifndef MPI2GPU_SHMEM_COLLECTIVES_H
#define MPI2GPU_SHMEM_COLLECTIVES_H

#include "shmem/Access.h"

namespace mpi2gpu::shmem {

using core::Operator;

/// The team of an active set, which is made when it is first used.
core::Team &teamOf(int First, int LogStride, int Size);

void synchronize(core::Team &All);
void barrier(core::Team &All);

// `Data` is one member's block.
void broadcast(core::Team &All, const Arrays &Data, int Root);
void collect(core::Team &All, const Arrays &Data);
void collectEqual(core::Team &All, const Arrays &Data);
void alltoall(core::Team &All, const Arrays &Data);

void reduce(core::Team &All, Operator Op, core::Element Type, void *Target,
            const void *Source, int Count);

template <typename T>
constexpr core::Element ElementOf{
    {__is_integral(T) ? core::Number::Signed : core::Number::Real, sizeof(T)}};
template <>
inline constexpr core::Element ElementOf<float _Complex>{
    ElementOf<float>.First, ElementOf<float>.First};
template <>
inline constexpr core::Element ElementOf<double _Complex>{
    ElementOf<double>.First, ElementOf<double>.First};

template <typename T>
void reduce(core::Team &All, Operator Op, T *Target, const T *Source,
            int Count) {
  reduce(All, Op, ElementOf<T>, Target, Source, Count);
}

} // namespace mpi2gpu::shmem

#endif
