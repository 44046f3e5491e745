// The collectives that compute.

#include "mpi/Collective.h"
#include "mpi/Operator.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;
using core::Agenda;

namespace {

struct Operands {
  const void *Input;
  void *Output;
  MPI_Datatype Type;
  MPI_Op Op;
};

struct ReductionCall : CollectiveCall {
  using CollectiveCall::CollectiveCall;

  bool reduce(Operands Given, int Count, int GivenRoot) {
    if (!Comm || !describeRoot(GivenRoot))
      return false;
    if (Root == plan::Cast::Bystander)
      return true;
    if (!isLeaf())
      Given.Input = nullptr;
    if (!isRoot())
      Given.Output = nullptr;
    return checkCount(Count) &&
           describe(Given, isLeaf() ? Count : 0, isRoot() ? Count : 0);
  }

  bool allreduce(Operands Given, int Count) {
    return Comm && checkCount(Count) && describe(Given, Count, Count);
  }

  bool scan(Operands Given, int Count) {
    return Comm && checkIntra(*Comm) && allreduce(Given, Count);
  }

  bool exclusiveScan(Operands Given, int Count) {
    return Comm && checkIntra(*Comm) && checkCount(Count) &&
           describe(Given, Count, Comm->rank() == 0 ? 0 : Count);
  }

  bool reduceScatter(Operands Given, int Count) {
    if (!Comm || !checkCount(Count, "recvcount"))
      return false;
    ResultStart = size_t(Count) * Comm->rank();
    return describe(Given, size_t(Count) * Comm->size(), Count);
  }

  bool reduceScatter(Operands Given, const int *Counts) {
    if (!Comm || !checkPointer(Counts, "recvcounts"))
      return false;
    IsVaried = true;
    Shares = Counts;
    size_t Total = 0;
    for (int Rank = 0; Rank < Comm->size(); ++Rank) {
      if (!checkCount(Counts[Rank], "one of the counts"))
        return false;
      if (Rank == Comm->rank())
        ResultStart = Total;
      Total += Counts[Rank];
    }
    return describe(Given, Total, Counts[Comm->rank()]);
  }

private:
  bool describe(Operands Given, size_t InputCount, size_t OutputCount) {
    const Datatype *Type = findCommittedType(Given.Type);
    if (!Type)
      return false;
    const void *Input = takesInPlace(Given.Input) ? Given.Output : Given.Input;
    Send = {.Address = Input, .Type = Type, .Count = InputCount};
    Receive = {.Address = Given.Output, .Type = Type, .Count = OutputCount};
    return checkAddress(Input, InputCount, *Type) &&
           checkAddress(Given.Output, OutputCount, *Type) &&
           bindOperator(Combine, Given.Op, *Type);
  }
};

} // namespace

int MPI_Reduce(const void *Input, void *Output, int Count, MPI_Datatype Type,
               MPI_Op Op, int Root, MPI_Comm Comm) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduce({Input, Output, Type, Op}, Count, Root) &&
               Call.run(Agenda::Reduce, core::reduce));
}

int MPI_Ireduce(const void *Input, void *Output, int Count, MPI_Datatype Type,
                MPI_Op Op, int Root, MPI_Comm Comm, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduce({Input, Output, Type, Op}, Count, Root) &&
               Call.start(Agenda::Reduce, Made));
}

int MPI_Reduce_init(const void *Input, void *Output, int Count,
                    MPI_Datatype Type, MPI_Op Op, int Root, MPI_Comm Comm,
                    MPI_Info Hints, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduce({Input, Output, Type, Op}, Count, Root) &&
               Call.prepare(Agenda::Reduce, Hints, Made));
}

int MPI_Allreduce(const void *Input, void *Output, int Count, MPI_Datatype Type,
                  MPI_Op Op, MPI_Comm Comm) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.allreduce({Input, Output, Type, Op}, Count) &&
               Call.run(Agenda::Allreduce, core::allreduce));
}

int MPI_Iallreduce(const void *Input, void *Output, int Count,
                   MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm,
                   MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.allreduce({Input, Output, Type, Op}, Count) &&
               Call.start(Agenda::Allreduce, Made));
}

int MPI_Allreduce_init(const void *Input, void *Output, int Count,
                       MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm,
                       MPI_Info Hints, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.allreduce({Input, Output, Type, Op}, Count) &&
               Call.prepare(Agenda::Allreduce, Hints, Made));
}

int MPI_Reduce_scatter_block(const void *Input, void *Output, int Count,
                             MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduceScatter({Input, Output, Type, Op}, Count) &&
               Call.run(Agenda::ReduceScatter, core::reduceScatter));
}

int MPI_Ireduce_scatter_block(const void *Input, void *Output, int Count,
                              MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm,
                              MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduceScatter({Input, Output, Type, Op}, Count) &&
               Call.start(Agenda::ReduceScatter, Made));
}

int MPI_Reduce_scatter_block_init(const void *Input, void *Output, int Count,
                                  MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm,
                                  MPI_Info Hints, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduceScatter({Input, Output, Type, Op}, Count) &&
               Call.prepare(Agenda::ReduceScatter, Hints, Made));
}

int MPI_Reduce_scatter(const void *Input, void *Output, const int Counts[],
                       MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduceScatter({Input, Output, Type, Op}, Counts) &&
               Call.run(Agenda::ReduceScatter, core::reduceScatter));
}

int MPI_Ireduce_scatter(const void *Input, void *Output, const int Counts[],
                        MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm,
                        MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduceScatter({Input, Output, Type, Op}, Counts) &&
               Call.start(Agenda::ReduceScatter, Made));
}

int MPI_Reduce_scatter_init(const void *Input, void *Output, const int Counts[],
                            MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm,
                            MPI_Info Hints, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.reduceScatter({Input, Output, Type, Op}, Counts) &&
               Call.prepare(Agenda::ReduceScatter, Hints, Made));
}

int MPI_Scan(const void *Input, void *Output, int Count, MPI_Datatype Type,
             MPI_Op Op, MPI_Comm Comm) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.scan({Input, Output, Type, Op}, Count) &&
               Call.run(Agenda::Scan));
}

int MPI_Iscan(const void *Input, void *Output, int Count, MPI_Datatype Type,
              MPI_Op Op, MPI_Comm Comm, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.scan({Input, Output, Type, Op}, Count) &&
               Call.start(Agenda::Scan, Made));
}

int MPI_Scan_init(const void *Input, void *Output, int Count, MPI_Datatype Type,
                  MPI_Op Op, MPI_Comm Comm, MPI_Info Hints, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.scan({Input, Output, Type, Op}, Count) &&
               Call.prepare(Agenda::Scan, Hints, Made));
}

int MPI_Exscan(const void *Input, void *Output, int Count, MPI_Datatype Type,
               MPI_Op Op, MPI_Comm Comm) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.exclusiveScan({Input, Output, Type, Op}, Count) &&
               Call.run(Agenda::ExclusiveScan));
}

int MPI_Iexscan(const void *Input, void *Output, int Count, MPI_Datatype Type,
                MPI_Op Op, MPI_Comm Comm, MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.exclusiveScan({Input, Output, Type, Op}, Count) &&
               Call.start(Agenda::ExclusiveScan, Made));
}

int MPI_Exscan_init(const void *Input, void *Output, int Count,
                    MPI_Datatype Type, MPI_Op Op, MPI_Comm Comm, MPI_Info Hints,
                    MPI_Request *Made) {
  ReductionCall Call(__func__, Comm);
  return leave(Call.exclusiveScan({Input, Output, Type, Op}, Count) &&
               Call.prepare(Agenda::ExclusiveScan, Hints, Made));
}
