// The barrier and the reductions.

#include "core/Arithmetic.h"
#include "gaspi/Groups.h"

using namespace mpi2gpu;
using namespace mpi2gpu::gaspi;
using core::Number;
using core::Operator;

namespace {

struct PredefinedReduction : Operands {
  Operator Op;
  Number Type;

  static gaspi_return_t apply(const Operands &Base, void *Left, void *Right,
                              void *Result) {
    const auto &Self = static_cast<const PredefinedReduction &>(Base);
    platform::copy(Result, Right, Self.Size);
    core::combine(Self.Op, {Self.Type}, Left, Result,
                  Self.Size / Self.Type.Size);
    return GASPI_SUCCESS;
  }
};

struct UserReduction : Operands {
  gaspi_reduce_operation_t Function;
  gaspi_reduce_state_t State;
  gaspi_number_t Count;
  gaspi_timeout_t Timeout;

  static gaspi_return_t apply(const Operands &Base, void *Left, void *Right,
                              void *Result) {
    const auto &Self = static_cast<const UserReduction &>(Base);
    return Self.Function(Left, Right, Result, Self.State, Self.Count,
                         Self.Size / Self.Count, Self.Timeout);
  }
};

// By gaspi_operation_t, and by gaspi_datatype_t.
constexpr Operator Operators[] = {Operator::Min, Operator::Max, Operator::Sum};
constexpr Number Types[] = {{Number::Signed, 4}, {Number::Unsigned, 4},
                            {Number::Real, 4},   {Number::Real, 8},
                            {Number::Signed, 8}, {Number::Unsigned, 8}};

} // namespace

static bool meet(gaspi_group_t Group, Business Purpose, gaspi_timeout_t Timeout,
                 const Operands &Data = {}) {
  Meeting *Members = meetingOf(Group);
  return Members && Members->attend(Purpose, Timeout, Data);
}

gaspi_return_t gaspi_barrier(gaspi_group_t Group, gaspi_timeout_t Timeout) {
  return leave(enter(__func__) && meet(Group, Business::Barrier, Timeout));
}

gaspi_return_t gaspi_allreduce(const void *Send, void *Receive,
                               gaspi_number_t Count, gaspi_operation_t Op,
                               gaspi_datatype_t Type, gaspi_group_t Group,
                               gaspi_timeout_t Timeout) {
  if (!enter(__func__) || !checkPointers(Send, Receive) ||
      !require(Count > 0 && Count <= Config.allreduce_elem_max,
               GASPI_ERR_INV_NUM) ||
      !require(unsigned(Op) <= GASPI_OP_SUM &&
                   unsigned(Type) <= GASPI_TYPE_ULONG,
               GASPI_ERROR))
    return LastFailure;
  const PredefinedReduction Data{{Send, Receive,
                                  size_t(Count) * Types[Type].Size,
                                  PredefinedReduction::apply},
                                 Operators[Op],
                                 Types[Type]};
  return leave(meet(Group, Business::Allreduce, Timeout, Data));
}

gaspi_return_t gaspi_allreduce_user(const void *Send, void *Receive,
                                    gaspi_number_t Count, gaspi_size_t Size,
                                    gaspi_reduce_operation_t Function,
                                    gaspi_reduce_state_t State,
                                    gaspi_group_t Group,
                                    gaspi_timeout_t Timeout) {
  if (!enter(__func__) || !checkPointers(Send, Receive, Function) ||
      !require(Count > 0, GASPI_ERR_INV_NUM) ||
      !require(Size > 0 && Size <= Config.allreduce_buf_size / Count,
               GASPI_ERR_INV_SIZE))
    return LastFailure;
  const UserReduction Data{{Send, Receive, Count * Size, UserReduction::apply},
                           Function,
                           State,
                           Count,
                           Timeout};
  return leave(meet(Group, Business::Allreduce, Timeout, Data));
}
