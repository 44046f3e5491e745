// The error classes, in the order of their values from 1.

#ifndef MPI2GPU_MPI_ERRORCLASSES_H
#define MPI2GPU_MPI_ERRORCLASSES_H

/// CLASS(name after MPI_ERR_, meaning)
#define MPI2GPU_ERROR_CLASSES(CLASS)                                           \
  CLASS(BUFFER, "invalid buffer")                                              \
  CLASS(COUNT, "invalid count")                                                \
  CLASS(TYPE, "invalid datatype")                                              \
  CLASS(TAG, "invalid tag")                                                    \
  CLASS(COMM, "invalid communicator")                                          \
  CLASS(RANK, "invalid rank")                                                  \
  CLASS(REQUEST, "invalid request")                                            \
  CLASS(ROOT, "invalid root")                                                  \
  CLASS(GROUP, "invalid group")                                                \
  CLASS(OP, "invalid operator")                                                \
  CLASS(TOPOLOGY, "invalid topology")                                          \
  CLASS(DIMS, "invalid dimensions")                                            \
  CLASS(ARG, "invalid argument")                                               \
  CLASS(UNKNOWN, "unknown error")                                              \
  CLASS(TRUNCATE, "message longer than the receive buffer")                    \
  CLASS(OTHER, "error of no other class")                                      \
  CLASS(INTERN, "internal error")                                              \
  CLASS(PENDING, "request still pending")                                      \
  CLASS(IN_STATUS, "the statuses hold the errors")                             \
  CLASS(ACCESS, "permission denied")                                           \
  CLASS(AMODE, "invalid access mode")                                          \
  CLASS(ASSERT, "invalid assertion")                                           \
  CLASS(BAD_FILE, "invalid file name")                                         \
  CLASS(BASE, "invalid base address")                                          \
  CLASS(CONVERSION, "data conversion failed")                                  \
  CLASS(DISP, "invalid displacement")                                          \
  CLASS(DUP_DATAREP, "data representation already registered")                 \
  CLASS(FILE_EXISTS, "file exists")                                            \
  CLASS(FILE_IN_USE, "file in use")                                            \
  CLASS(FILE, "invalid file handle")                                           \
  CLASS(INFO_KEY, "invalid info key")                                          \
  CLASS(INFO_NOKEY, "no such info key")                                        \
  CLASS(INFO_VALUE, "invalid info value")                                      \
  CLASS(INFO, "invalid info object")                                           \
  CLASS(IO, "input or output failed")                                          \
  CLASS(KEYVAL, "invalid attribute key")                                       \
  CLASS(LOCKTYPE, "invalid lock type")                                         \
  CLASS(NAME, "no such service name")                                          \
  CLASS(NO_MEM, "out of memory")                                               \
  CLASS(NOT_SAME, "arguments differ between ranks")                            \
  CLASS(NO_SPACE, "no space left")                                             \
  CLASS(NO_SUCH_FILE, "no such file")                                          \
  CLASS(PORT, "invalid port")                                                  \
  CLASS(QUOTA, "quota exceeded")                                               \
  CLASS(READ_ONLY, "read-only file")                                           \
  CLASS(RMA_ATTACH, "memory cannot be attached")                               \
  CLASS(RMA_CONFLICT, "conflicting accesses to a window")                      \
  CLASS(RMA_RANGE, "access outside the window")                                \
  CLASS(RMA_SHARED, "memory cannot be shared")                                 \
  CLASS(RMA_SYNC, "wrong synchronisation of a window")                         \
  CLASS(SERVICE, "invalid service name")                                       \
  CLASS(SIZE, "invalid size")                                                  \
  CLASS(SPAWN, "processes cannot be spawned")                                  \
  CLASS(UNSUPPORTED_DATAREP, "unsupported data representation")                \
  CLASS(UNSUPPORTED_OPERATION, "unsupported operation")                        \
  CLASS(WIN, "invalid window")                                                 \
  CLASS(RMA_FLAVOR, "wrong kind of window")

namespace mpi2gpu::mpi {

constexpr int LastErrorClass = 57;

} // namespace mpi2gpu::mpi

#endif
