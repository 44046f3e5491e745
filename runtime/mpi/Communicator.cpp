// The life of a communicator, and the questions that can be asked of one.

#include "mpi/Communicator.h"

#include "mpi/ErrorHandler.h"

namespace mpi2gpu::mpi {

using Communicators = Handles<HandleKind::Communicator, MPI_Comm, Communicator>;

Communicator World;
Communicator Self;

Communicator *lookUpCommunicator(MPI_Comm Handle) {
  if (Handle == MPI_COMM_WORLD)
    return &World;
  if (Handle == MPI_COMM_SELF)
    return &Self;
  return Communicators::find(Handle);
}

Communicator *findCommunicator(MPI_Comm Handle) {
  Communicator *Comm = lookUpCommunicator(Handle);
  if (!Comm)
    rejectHandle(MPI_ERR_COMM, "communicator", Handle, Handle == MPI_COMM_NULL);
  return Comm;
}

[[gnu::noinline]] Communicator *enterSlowly(MPI_Comm Handle) {
  if (CurrentPhase != Phase::Running) {
    rejectPhase();
    return nullptr;
  }
  Communicator *Comm = findCommunicator(Handle);
  if (Comm)
    blame(Comm->Errors);
  return Comm;
}

bool checkIntra(const Communicator &Comm) {
  return !Comm.isInter() ||
         reject(MPI_ERR_COMM, "this call cannot take an intercommunicator");
}

[[gnu::noinline, gnu::cold]] void rejectRank(int Code, const char *Role,
                                             int Rank, int Size) {
  recordError(Code, "%s %d is outside 0 to %d, for communicator size %d", Role,
              Rank, Size - 1, Size);
}

Communicator *createCommunicator(const Communicator &Parent) {
  auto *Comm = new Communicator();
  Comm->Errors = {mpi::retain(Parent.Errors.Handler), MPI_COMM_NULL};
  Comm->References = 1;
  return Comm;
}

void castRoles(Communicator &Comm, int Index, int Size, int FirstGroupSize) {
  const plan::Span First{0, FirstGroupSize};
  const plan::Span Second{FirstGroupSize, Size - FirstGroupSize};
  if (Index >= FirstGroupSize)
    Comm.Roles = {Index, Second, First};
  else
    Comm.Roles = {Index, First, Second.Size ? Second : First};
}

MPI_Comm publish(Communicator *Comm) {
  if (!Comm)
    return MPI_COMM_NULL;
  Comm->Errors.Handle = Communicators::add(Comm);
  return Comm->handle();
}

[[gnu::noinline]] static void destroy(Communicator *Comm) {
  if (CurrentScope == &Comm->Errors)
    CurrentScope = nullptr;
  for (Extension *Kept : Comm->Extensions)
    delete Kept;
  Comm->Team.leave();
  release(Comm->Errors.Handler);
  delete Comm;
}

void Communicator::release() {
  if (--References == 0)
    destroy(this);
}

bool detachExtensions(Communicator &Comm) {
#pragma clang loop unroll(disable)
  for (Extension *Kept : Comm.Extensions)
    if (Kept && !Kept->detach(Comm))
      return false;
  return true;
}

bool freeCommunicator(const char *Name, MPI_Comm *Handle) {
  if (!enter(Name) || !checkPointer(Handle, "comm"))
    return false;
  Communicator *Comm = enterSlowly(*Handle);
  if (Comm == &World || Comm == &Self)
    return reject(MPI_ERR_COMM, "a predefined communicator cannot be freed");
  if (!Comm || !detachExtensions(*Comm))
    return false;
  Communicators::remove(Comm->handle());
  Comm->release();
  *Handle = MPI_COMM_NULL;
  return true;
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu::mpi;

int MPI_Comm_rank(MPI_Comm Handle, int *Rank) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && give(Rank, Comm->rank(), "rank"));
}

int MPI_Comm_size(MPI_Comm Handle, int *Size) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && give(Size, Comm->size(), "size"));
}

int MPI_Comm_test_inter(MPI_Comm Handle, int *Flag) {
  Communicator *Comm = enter(__func__, Handle);
  return leave(Comm && give(Flag, Comm->isInter(), "flag"));
}

int MPI_Comm_free(MPI_Comm *Handle) {
  return leave(freeCommunicator(__func__, Handle));
}
