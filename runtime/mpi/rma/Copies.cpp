// Puts and gets.

#include "mpi/datatypes/Runs.h"
#include "mpi/rma/Target.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

enum class Direction : bool { Put, Get };

static void copyPart(Direction Way, int Owner, const Buffer &Remote,
                     const Buffer &Local) {
  if (Way == Direction::Put)
    core::put(Owner, Remote, Local);
  else
    core::get(Local, Owner, Remote);
}

/// A layout means nothing on another device, so there the origin walks it.
[[gnu::noinline]] static void copyByRun(Direction Way, const Target &Remote,
                                        const Buffer &Local) {
  core::far::Batch Runs;
  size_t Done = 0;
  forEachRun(Remote.Data.slice(0, core::min(Remote.Data.Size, Local.Size)),
             [&](char *Address, size_t Size) {
               copyPart(Way, Remote.Owner, Buffer::bytes(Address, Size),
                        Local.slice(Done, Size));
               Done += Size;
               return true;
             });
}

static void copyAll(Direction Way, const Target &Remote, const Buffer &Local) {
  if (Remote.Data.Shape && !platform::isNear(Remote.Owner))
    copyByRun(Way, Remote, Local);
  else
    copyPart(Way, Remote.Owner, Remote.Data, Local);
}

static bool put(Window &Win, const void *Address, int Count, MPI_Datatype Type,
                const TargetArguments &Given) {
  Buffer Local;
  Target Remote;
  if (!checkBuffer(Local, Address, Count, Type) || !reach(Remote, Win, Given) ||
      !checkFits(Remote, Remote.Data, Local))
    return false;
  copyAll(Direction::Put, Remote, Local);
  return true;
}

static bool get(Window &Win, void *Address, int Count, MPI_Datatype Type,
                const TargetArguments &Given) {
  pollSometimes();
  Buffer Local;
  Target Remote;
  if (!checkBuffer(Local, Address, Count, Type) || !reach(Remote, Win, Given) ||
      !checkFits(Remote, Local, Remote.Data))
    return false;
  copyAll(Direction::Get, Remote, Local);
  return true;
}

int MPI_Put(const void *Address, int Count, MPI_Datatype Type, int Rank,
            MPI_Aint Displacement, int TargetCount, MPI_Datatype TargetType,
            MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && put(*Win, Address, Count, Type,
                          {Rank, Displacement, TargetCount, TargetType}));
}

int MPI_Get(void *Address, int Count, MPI_Datatype Type, int Rank,
            MPI_Aint Displacement, int TargetCount, MPI_Datatype TargetType,
            MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  return leave(Win && get(*Win, Address, Count, Type,
                          {Rank, Displacement, TargetCount, TargetType}));
}

int MPI_Rput(const void *Address, int Count, MPI_Datatype Type, int Rank,
             MPI_Aint Displacement, int TargetCount, MPI_Datatype TargetType,
             MPI_Win Handle, MPI_Request *Made) {
  Window *Win = enterWithRequest(__func__, Handle, Made);
  return leave(Win &&
               put(*Win, Address, Count, Type,
                   {Rank, Displacement, TargetCount, TargetType}) &&
               giveCompleteRequest(Made));
}

int MPI_Rget(void *Address, int Count, MPI_Datatype Type, int Rank,
             MPI_Aint Displacement, int TargetCount, MPI_Datatype TargetType,
             MPI_Win Handle, MPI_Request *Made) {
  Window *Win = enterWithRequest(__func__, Handle, Made);
  return leave(Win &&
               get(*Win, Address, Count, Type,
                   {Rank, Displacement, TargetCount, TargetType}) &&
               giveCompleteRequest(Made));
}
