// Puts and gets.

#include "mpi/rma/Target.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

static bool put(Window &Win, const void *Address, int Count, MPI_Datatype Type,
                const TargetArguments &Given) {
  Buffer Local;
  Target Remote;
  if (!checkBuffer(Local, Address, Count, Type) || !reach(Remote, Win, Given) ||
      !checkFits(Remote, Remote.Data, Local))
    return false;
  core::put(Remote.Data, Local);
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
  core::get(Local, Remote.Data);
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
