/* The collectives that have a persistent form, each as
 * X(Name, name, (parameters), (arguments)), up to the communicator. */

#ifndef PNBC_COLLECTIVES_H
#define PNBC_COLLECTIVES_H

/* Takes the brackets off a list. */
#define PNBC_LIST(...) __VA_ARGS__

/* clang-format off */
#define PNBC_COLLECTIVES(X)                                                    \
  X(Barrier, barrier,                                                          \
    (MPI_Comm comm),                                                           \
    (comm))                                                                    \
  X(Bcast, bcast,                                                              \
    (void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm),     \
    (buffer, count, type, root, comm))                                         \
  X(Gather, gather,                                                            \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),           \
    (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm))  \
  X(Gatherv, gatherv,                                                          \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     const int *recvcounts, const int *rdispls, MPI_Datatype recvtype,         \
     int root, MPI_Comm comm),                                                 \
    (sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype,     \
     root, comm))                                                              \
  X(Scatter, scatter,                                                          \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     int recvcount, MPI_Datatype recvtype, int root, MPI_Comm comm),           \
    (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm))  \
  X(Scatterv, scatterv,                                                        \
    (const void *sendbuf, const int *sendcounts, const int *sdispls,           \
     MPI_Datatype sendtype, void *recvbuf, int recvcount,                      \
     MPI_Datatype recvtype, int root, MPI_Comm comm),                          \
    (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcount, recvtype,     \
     root, comm))                                                              \
  X(Allgather, allgather,                                                      \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     int recvcount, MPI_Datatype recvtype, MPI_Comm comm),                     \
    (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm))        \
  X(Allgatherv, allgatherv,                                                    \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     const int *recvcounts, const int *rdispls, MPI_Datatype recvtype,         \
     MPI_Comm comm),                                                           \
    (sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype,     \
     comm))                                                                    \
  X(Alltoall, alltoall,                                                        \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     int recvcount, MPI_Datatype recvtype, MPI_Comm comm),                     \
    (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm))        \
  X(Alltoallv, alltoallv,                                                      \
    (const void *sendbuf, const int *sendcounts, const int *sdispls,           \
     MPI_Datatype sendtype, void *recvbuf, const int *recvcounts,              \
     const int *rdispls, MPI_Datatype recvtype, MPI_Comm comm),                \
    (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls,     \
     recvtype, comm))                                                          \
  X(Alltoallw, alltoallw,                                                      \
    (const void *sendbuf, const int *sendcounts, const int *sdispls,           \
     const MPI_Datatype *sendtypes, void *recvbuf, const int *recvcounts,      \
     const int *rdispls, const MPI_Datatype *recvtypes, MPI_Comm comm),        \
    (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls,    \
     recvtypes, comm))                                                         \
  X(Reduce, reduce,                                                            \
    (const void *sendbuf, void *recvbuf, int count, MPI_Datatype type,         \
     MPI_Op op, int root, MPI_Comm comm),                                      \
    (sendbuf, recvbuf, count, type, op, root, comm))                           \
  X(Allreduce, allreduce,                                                      \
    (const void *sendbuf, void *recvbuf, int count, MPI_Datatype type,         \
     MPI_Op op, MPI_Comm comm),                                                \
    (sendbuf, recvbuf, count, type, op, comm))                                 \
  X(Reduce_scatter_block, reduce_scatter_block,                                \
    (const void *sendbuf, void *recvbuf, int count, MPI_Datatype type,         \
     MPI_Op op, MPI_Comm comm),                                                \
    (sendbuf, recvbuf, count, type, op, comm))                                 \
  X(Reduce_scatter, reduce_scatter,                                            \
    (const void *sendbuf, void *recvbuf, const int *recvcounts,                \
     MPI_Datatype type, MPI_Op op, MPI_Comm comm),                             \
    (sendbuf, recvbuf, recvcounts, type, op, comm))                            \
  X(Scan, scan,                                                                \
    (const void *sendbuf, void *recvbuf, int count, MPI_Datatype type,         \
     MPI_Op op, MPI_Comm comm),                                                \
    (sendbuf, recvbuf, count, type, op, comm))                                 \
  X(Exscan, exscan,                                                            \
    (const void *sendbuf, void *recvbuf, int count, MPI_Datatype type,         \
     MPI_Op op, MPI_Comm comm),                                                \
    (sendbuf, recvbuf, count, type, op, comm))                                 \
  X(Neighbor_allgather, neighbor_allgather,                                    \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     int recvcount, MPI_Datatype recvtype, MPI_Comm comm),                     \
    (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm))        \
  X(Neighbor_allgatherv, neighbor_allgatherv,                                  \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     const int *recvcounts, const int *rdispls, MPI_Datatype recvtype,         \
     MPI_Comm comm),                                                           \
    (sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype,     \
     comm))                                                                    \
  X(Neighbor_alltoall, neighbor_alltoall,                                      \
    (const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, \
     int recvcount, MPI_Datatype recvtype, MPI_Comm comm),                     \
    (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm))        \
  X(Neighbor_alltoallv, neighbor_alltoallv,                                    \
    (const void *sendbuf, const int *sendcounts, const int *sdispls,           \
     MPI_Datatype sendtype, void *recvbuf, const int *recvcounts,              \
     const int *rdispls, MPI_Datatype recvtype, MPI_Comm comm),                \
    (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls,     \
     recvtype, comm))                                                          \
  X(Neighbor_alltoallw, neighbor_alltoallw,                                    \
    (const void *sendbuf, const int *sendcounts, const MPI_Aint *sdispls,      \
     const MPI_Datatype *sendtypes, void *recvbuf, const int *recvcounts,      \
     const MPI_Aint *rdispls, const MPI_Datatype *recvtypes, MPI_Comm comm),   \
    (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls,    \
     recvtypes, comm))
/* clang-format on */

#endif
