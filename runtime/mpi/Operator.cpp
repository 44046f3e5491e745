#include "mpi/Operator.h"

namespace mpi2gpu::mpi {

using core::Operator;

namespace {

struct UserOperator : core::HeapObject {
  MPI_User_function *Function;
  bool Commutes;
};

using UserOperators = Handles<HandleKind::Operator, MPI_Op, UserOperator>;

} // namespace

Operator predefinedOperator(MPI_Op Op) {
#define CASE(Handle, Name)                                                     \
  case MPI2GPU_HANDLE_VALUE(Handle):                                           \
    return Operator::Name;
  switch (uintptr_t(Op)) {
    CASE(MPI_SUM, Sum)
    CASE(MPI_PROD, Product)
    CASE(MPI_MIN, Min)
    CASE(MPI_MAX, Max)
    CASE(MPI_BAND, BitAnd)
    CASE(MPI_BOR, BitOr)
    CASE(MPI_BXOR, BitXor)
    CASE(MPI_LAND, LogicalAnd)
    CASE(MPI_LOR, LogicalOr)
    CASE(MPI_LXOR, LogicalXor)
    CASE(MPI_MINLOC, MinLocation)
    CASE(MPI_MAXLOC, MaxLocation)
    CASE(MPI_REPLACE, Replace)
    CASE(MPI_NO_OP, Keep)
  default:
    return Operator::Custom;
  }
#undef CASE
}

static UserOperator *findUserOperator(MPI_Op Op) {
  UserOperator *Found = UserOperators::find(Op);
  if (!Found)
    rejectHandle(MPI_ERR_OP, "operator", Op, Op == MPI_OP_NULL);
  return Found;
}

const Datatype *findOperands(Operator Op, const Datatype &Type) {
  const Datatype *Basic = findPredefinedType(Type.Basic);
  if (Basic && Basic->Operators >> int(Op) & 1)
    return Basic;
  reject(MPI_ERR_OP, Basic ? "the operator does not apply to this datatype"
                           : "a predefined operator needs a datatype that is "
                             "made of one predefined type");
  return nullptr;
}

void combine(Operator Op, const Datatype &Basic, const Buffer &In,
             const Buffer &InOut) {
  constexpr size_t Batch = 8, LargestExtent = 16;
  alignas(LargestExtent) char Left[Batch * LargestExtent];
  alignas(LargestExtent) char Right[Batch * LargestExtent];
  for (size_t Done = 0; Done < InOut.Size; Done += Batch * Basic.Size) {
    size_t Count = core::min(Batch, (InOut.Size - Done) / Basic.Size);
    const Buffer Part = InOut.slice(Done, Count * Basic.Size);
    core::copy(Buffer::array(Left, Count, Basic), In.slice(Done, Part.Size));
    core::copy(Buffer::array(Right, Count, Basic), Part);
    core::combine(Op, Basic.Numbers, Left, Right, Count);
    core::copy(Part, Buffer::array(Right, Count, Basic));
  }
}

static void applyToDerived(const core::Reduction &Bound, const void *In,
                           void *InOut, size_t Count) {
  const Datatype &Type = Datatype::of(*Bound.Type);
  const Datatype &Basic = *findPredefinedType(Type.Basic);
  const Buffer Left = Buffer::array(In, Count, Type);
  const Buffer Right = Buffer::array(InOut, Count, Type);
  if (Type.IsDense && Basic.IsDense)
    core::combine(Bound.Op, Bound.Basic, Left.Address, Right.Address,
                  Left.Size / Basic.Size);
  else
    combine(Bound.Op, Basic, Left, Right);
}

static void applyUsers(const core::Reduction &Bound, const void *In,
                       void *InOut, size_t Count) {
  CallbackScope Calling;
  int Length = Count;
  MPI_Datatype Type = Datatype::of(*Bound.Type).handle();
  if (Length > 0)
    reinterpret_cast<MPI_User_function *>(Bound.Function)(
        const_cast<void *>(In), InOut, &Length, &Type);
}

bool bindOperator(core::Reduction &Bound, MPI_Op Handle, const Datatype &Type) {
  const Operator Op = predefinedOperator(Handle);
  if (Op == Operator::Custom) {
    const UserOperator *Users = findUserOperator(Handle);
    if (Users)
      Bound = {&Type,
               Op,
               {},
               applyUsers,
               reinterpret_cast<void (*)()>(Users->Function)};
    return Users;
  }
  if (Op == Operator::Replace || Op == Operator::Keep)
    return reject(MPI_ERR_OP,
                  "MPI_REPLACE and MPI_NO_OP are for one-sided calls only");
  const Datatype *Basic = findOperands(Op, Type);
  if (Basic)
    Bound = {&Type, Op, Basic->Numbers,
             Type.isDerived() ? applyToDerived : nullptr, nullptr};
  return Basic;
}

} // namespace mpi2gpu::mpi

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

int MPI_Op_create(MPI_User_function *Function, int Commutes, MPI_Op *Op) {
  if (!enter(__func__) ||
      !checkPointer(reinterpret_cast<void *>(Function), "user_fn") ||
      !checkPointer(Op, "op"))
    return raiseError();
  *Op = UserOperators::add(new UserOperator{{}, Function, Commutes != 0});
  return MPI_SUCCESS;
}

int MPI_Op_free(MPI_Op *Op) {
  if (!enter(__func__) || !checkPointer(Op, "op"))
    return raiseError();
  if (predefinedOperator(*Op) != Operator::Custom)
    return leave(reject(MPI_ERR_OP, "a predefined operator cannot be freed"));
  UserOperator *Users = findUserOperator(*Op);
  if (!Users)
    return raiseError();
  UserOperators::remove(*Op);
  delete Users;
  *Op = MPI_OP_NULL;
  return MPI_SUCCESS;
}

int MPI_Op_commutative(MPI_Op Handle, int *Commutes) {
  if (!enter(__func__))
    return raiseError();
  if (Operator Op = predefinedOperator(Handle); Op != Operator::Custom)
    return leave(give(Commutes, Op < Operator::Replace, "commute"));
  const UserOperator *Users = findUserOperator(Handle);
  return leave(Users && give(Commutes, Users->Commutes, "commute"));
}

int MPI_Reduce_local(const void *In, void *InOut, int Count,
                     MPI_Datatype Handle, MPI_Op Op) {
  const Datatype *Type = enter(__func__) ? findCommittedType(Handle) : nullptr;
  core::Reduction Combine;
  if (!Type || !checkCount(Count) || !checkAddress(In, Count, *Type) ||
      !checkAddress(InOut, Count, *Type) || !bindOperator(Combine, Op, *Type))
    return raiseError();
  Combine(In, InOut, Count);
  return MPI_SUCCESS;
}
