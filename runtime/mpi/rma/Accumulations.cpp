// The accumulate family, and compare-and-swap.

#include "mpi/Operator.h"
#include "mpi/datatypes/Runs.h"
#include "mpi/rma/Target.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

using core::Operator;

namespace {

/// The arguments that describe one of the origin's buffers.
struct LocalArguments {
  const void *Address;
  int Count;
  MPI_Datatype Type;
};

} // namespace

/// Also checks that the buffer is made of what the target is made of.
[[gnu::noinline]] static bool
checkLocal(Buffer &Data, const LocalArguments &Given, const Target &Remote) {
  if (!checkBuffer(Data, Given.Address, Given.Count, Given.Type))
    return false;
  if (Given.Type == Remote.Type->handle() || !Data.Size || !Remote.Data.Size)
    return true;
  const Datatype *Ours = findPredefinedType(findType(Given.Type)->Basic);
  const Datatype *Theirs = findPredefinedType(Remote.Type->Basic);
  return !Theirs ||
         (Ours && Ours->Numbers.First == Theirs->Numbers.First &&
          Ours->Numbers.Second == Theirs->Numbers.Second) ||
         reject(MPI_ERR_TYPE, "the datatypes of the origin and the target must "
                              "be made of the same predefined type");
}

/// `Operands` and `Former` are as long as `Remote`, or empty.
[[gnu::noinline]] static void update(const core::Update &How, int Owner,
                                     const Buffer &Remote,
                                     const Buffer &Operands,
                                     const Buffer &Former) {
  const size_t Size = How.Type->Size;
  core::far::Batch Runs;
  size_t Done = 0;
  forEachRun(Remote, [&](char *Address, size_t Length) {
    // A pair with padding may start anywhere in a run, and end in the next.
    const size_t Step = How.Type->IsDense ? Length : Size;
    for (size_t At = How.Type->IsDense ? 0 : (Size - Done % Size) % Size;
         At < Length; At += Step) {
      auto PartOf = [&](const Buffer &All) {
        return All.Size ? All.slice(Done + At, Step) : All;
      };
      core::accumulate(How, Owner, Address + At, Step / Size, PartOf(Operands),
                       PartOf(Former));
    }
    Done += Length;
    return true;
  });
}

static bool checkOperator(Operator Op, bool Fetches) {
  return (Op != Operator::Custom && (Op != Operator::Keep || Fetches)) ||
         reject(MPI_ERR_OP, "the operator must be a predefined reduction or "
                            "MPI_REPLACE, or MPI_NO_OP in a call that fetches");
}

/// `Result` is null if the call fetches nothing.
[[gnu::noinline]] static bool accumulate(Window &Win,
                                         const LocalArguments &Origin,
                                         const LocalArguments *Result,
                                         const TargetArguments &Given,
                                         MPI_Op OpHandle) {
  const Operator Op = predefinedOperator(OpHandle);
  if (!checkOperator(Op, Result))
    return false;
  if (Result)
    pollSometimes();
  Target Remote;
  Buffer Operands{}, Former{};
  if (!reach(Remote, Win, Given) ||
      (Op != Operator::Keep && !checkLocal(Operands, Origin, Remote)) ||
      (Result && (!checkLocal(Former, *Result, Remote) ||
                  !checkFits(Remote, Former, Remote.Data))) ||
      !checkFits(Remote, Remote.Data, Operands))
    return false;
  if (Remote.Data.Size == 0)
    return true;
  const Datatype *Basic = findOperands(Op, *Remote.Type);
  if (!Basic)
    return false;

  core::Update How{Op, Basic->Numbers, Basic, size_t(Given.Count)};
  const size_t Size = Remote.Data.Size, Changed = Operands.Size;
  if (Basic == Remote.Type && (Changed == Size || Op == Operator::Keep)) {
    core::accumulate(How, Remote.Owner, Remote.Data.Address, Given.Count,
                     Operands, Former);
    return true;
  }
  How.Total = Size / Basic->Size;
  if (Changed > 0)
    update(How, Remote.Owner, Remote.Data.slice(0, Changed), Operands, Former);
  How.Op = Operator::Keep;
  if (Result && Changed < Size)
    update(How, Remote.Owner, Remote.Data.slice(Changed, Size - Changed), {},
           Former.slice(Changed, Size - Changed));
  return true;
}

int MPI_Accumulate(const void *Address, int Count, MPI_Datatype Type, int Rank,
                   MPI_Aint Displacement, int TargetCount,
                   MPI_Datatype TargetType, MPI_Op Op, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  return leave(Win &&
               accumulate(*Win, {Address, Count, Type}, nullptr,
                          {Rank, Displacement, TargetCount, TargetType}, Op));
}

int MPI_Raccumulate(const void *Address, int Count, MPI_Datatype Type, int Rank,
                    MPI_Aint Displacement, int TargetCount,
                    MPI_Datatype TargetType, MPI_Op Op, MPI_Win Handle,
                    MPI_Request *Made) {
  Window *Win = enterWithRequest(__func__, Handle, Made);
  return leave(Win &&
               accumulate(*Win, {Address, Count, Type}, nullptr,
                          {Rank, Displacement, TargetCount, TargetType}, Op) &&
               giveCompleteRequest(Made));
}

int MPI_Get_accumulate(const void *Address, int Count, MPI_Datatype Type,
                       void *ResultAddress, int ResultCount,
                       MPI_Datatype ResultType, int Rank, MPI_Aint Displacement,
                       int TargetCount, MPI_Datatype TargetType, MPI_Op Op,
                       MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  const LocalArguments Result{ResultAddress, ResultCount, ResultType};
  return leave(Win &&
               accumulate(*Win, {Address, Count, Type}, &Result,
                          {Rank, Displacement, TargetCount, TargetType}, Op));
}

int MPI_Rget_accumulate(const void *Address, int Count, MPI_Datatype Type,
                        void *ResultAddress, int ResultCount,
                        MPI_Datatype ResultType, int Rank,
                        MPI_Aint Displacement, int TargetCount,
                        MPI_Datatype TargetType, MPI_Op Op, MPI_Win Handle,
                        MPI_Request *Made) {
  Window *Win = enterWithRequest(__func__, Handle, Made);
  const LocalArguments Result{ResultAddress, ResultCount, ResultType};
  return leave(Win &&
               accumulate(*Win, {Address, Count, Type}, &Result,
                          {Rank, Displacement, TargetCount, TargetType}, Op) &&
               giveCompleteRequest(Made));
}

/// Like `reach`, for the calls on one element.
static bool reachOne(Target &Remote, Window &Win, MPI_Datatype Type, int Rank,
                     MPI_Aint Displacement) {
  pollSometimes();
  return reach(Remote, Win, {Rank, Displacement, 1, Type}) &&
         ((!Remote.Type->isDerived() && Remote.Type->Size > 0) ||
          reject(MPI_ERR_TYPE, "the datatype must be a predefined one"));
}

int MPI_Fetch_and_op(const void *Operand, void *Former, MPI_Datatype Type,
                     int Rank, MPI_Aint Displacement, MPI_Op OpHandle,
                     MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  const Operator Op = predefinedOperator(OpHandle);
  const bool Keeps = Op == Operator::Keep;
  Target Remote;
  if (!Win || !checkOperator(Op, /*Fetches=*/true) ||
      !reachOne(Remote, *Win, Type, Rank, Displacement) ||
      !findOperands(Op, *Remote.Type) ||
      (!Keeps && !checkAddress(Operand, 1, *Remote.Type)) ||
      !checkAddress(Former, 1, *Remote.Type))
    return raiseError();
  if (!Remote.IsNobody)
    core::fetchAndUpdate({Op, Remote.Type->Numbers, Remote.Type, 1},
                         Remote.Owner, Remote.Data.Address,
                         Keeps ? nullptr : Operand, Former);
  return MPI_SUCCESS;
}

static bool checkComparable(const Datatype &Type) {
  return Type.Operators >> int(Operator::LogicalOr) & 1 ||
         reject(MPI_ERR_TYPE,
                "the datatype must be an integer, a logical or MPI_BYTE");
}

int MPI_Compare_and_swap(const void *Desired, const void *Expected,
                         void *Former, MPI_Datatype Type, int Rank,
                         MPI_Aint Displacement, MPI_Win Handle) {
  Window *Win = enter(__func__, Handle);
  Target Remote;
  if (!Win || !reachOne(Remote, *Win, Type, Rank, Displacement) ||
      !checkComparable(*Remote.Type) ||
      !checkAddress(Desired, 1, *Remote.Type) ||
      !checkAddress(Expected, 1, *Remote.Type) ||
      !checkAddress(Former, 1, *Remote.Type))
    return raiseError();
  if (!Remote.IsNobody)
    core::compareAndSwap(Remote.Owner, Remote.Data.Address, Remote.Type->Size,
                         Expected, Desired, Former);
  return MPI_SUCCESS;
}
