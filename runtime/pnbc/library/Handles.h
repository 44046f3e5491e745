// The program knows one of our requests by the handle of a persistent request
// of the MPI's own, which is never started. So the handle is like no other, and
// the MPI's Wait and Test calls pass over it in an array.

#ifndef MPI2GPU_PNBC_LIBRARY_HANDLES_H
#define MPI2GPU_PNBC_LIBRARY_HANDLES_H

#include "pnbc/Engine.h"

/// Declares and begins the function that programs call as `Symbol`. MPIs differ
/// in the `const`s of some prototypes, so it has another name here.
#define PNBC_ENTRY(Symbol, ...)                                                \
  [[gnu::visibility("default")]] int entry_##Symbol(__VA_ARGS__) __asm__(      \
      #Symbol);                                                                \
  int entry_##Symbol(__VA_ARGS__)

namespace mpi2gpu::pnbc {

MPI_Request makeHandle(std::unique_ptr<Request> Operation);
/// Null if the handle is the MPI's own.
Request *findRequest(MPI_Request Handle);
/// The same, under the engine's lock.
Request *findRequestLocked(MPI_Request Handle);
/// Whether any handle is ours. False outside MPI_Init and MPI_Finalize.
bool haveHandles();

/// What the MPI itself has under a name, or else under a second. Null if none.
void *findBeneath(const char *Symbol, const char *OtherSymbol = nullptr);
/// Says that neither we nor the MPI can do the call, and raises an error.
int refuse(const char *Call, MPI_Comm Comm);

template <typename... Types>
int callBeneath(void *Function, const char *Call, MPI_Comm Comm,
                Types... Arguments) {
  return Function ? reinterpret_cast<int (*)(Types...)>(Function)(Arguments...)
                  : refuse(Call, Comm);
}

} // namespace mpi2gpu::pnbc

#endif
