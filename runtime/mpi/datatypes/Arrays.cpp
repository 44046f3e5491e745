// The constructors that take part of an array of several dimensions.

#include "mpi/datatypes/TypeBuilder.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

static bool checkShape(int Dimensions, int Order) {
  if (Dimensions < 1)
    return reject(MPI_ERR_DIMS, "ndims is %d, and must be at least 1",
                  Dimensions);
  return Order == MPI_ORDER_C || Order == MPI_ORDER_FORTRAN ||
         reject(MPI_ERR_ARG,
                "order %d is neither MPI_ORDER_C nor MPI_ORDER_FORTRAN", Order);
}

[[gnu::noinline]] static bool checkEntry(const char *Array, int Index,
                                         int Value, int Least, int Most) {
  return (Value >= Least && Value <= Most) ||
         reject(MPI_ERR_ARG, "array_of_%s[%d] is %d, outside %d to %d", Array,
                Index, Value, Least, Most);
}

/// Builds outwards from the dimension that varies fastest. `Select` turns the
/// map of one index of a dimension into that of all the indices wanted.
template <typename Function>
static bool makeArray(TypeBuilder &New, int Dimensions, const int *Sizes,
                      int Order, const Datatype &Old, MPI_Datatype *Made,
                      Function Select) {
  New.note(Order);
  TypeMap Map = TypeBuilder::mapOf(Old);
  ptrdiff_t Stride = Old.Extent;
  for (int Done = 0; Done < Dimensions; ++Done) {
    const int Axis = Order == MPI_ORDER_C ? Dimensions - 1 - Done : Done;
    Select(Map, Axis, Stride);
    Stride = New.multiply(Stride, Sizes[Axis]);
  }
  Map.resize(0, Stride);
  return New.finish(Map, Old, Made);
}

int MPI_Type_create_subarray(int Dimensions, const int Sizes[],
                             const int Counts[], const int Starts[], int Order,
                             MPI_Datatype Handle, MPI_Datatype *Made) {
  const Datatype *Old = enter(__func__, Handle);
  if (!Old || !checkShape(Dimensions, Order) ||
      !checkPointer(Sizes, "array_of_sizes") ||
      !checkPointer(Counts, "array_of_subsizes") ||
      !checkPointer(Starts, "array_of_starts"))
    return raiseError();
  // The standard has no empty subarray, but programs rely on one.
  for (int Axis = 0; Axis < Dimensions; ++Axis)
    if (!checkEntry("sizes", Axis, Sizes[Axis], 1, INT32_MAX) ||
        !checkEntry("subsizes", Axis, Counts[Axis], 0, Sizes[Axis]) ||
        !checkEntry("starts", Axis, Starts[Axis], 0,
                    Sizes[Axis] - Counts[Axis]))
      return raiseError();

  TypeBuilder New(MPI_COMBINER_SUBARRAY);
  New.note(Dimensions);
  New.note(Sizes, Dimensions);
  New.note(Counts, Dimensions);
  New.note(Starts, Dimensions);
  return leave(makeArray(New, Dimensions, Sizes, Order, *Old, Made,
                         [&](TypeMap &Map, int Axis, ptrdiff_t Stride) {
                           New.repeat(Map, Counts[Axis], Stride);
                           New.shift(Map, New.multiply(Starts[Axis], Stride));
                         }));
}

namespace {

/// Every distribution deals blocks of indices to the processes in turn.
struct Distribution {
  const int *Sizes;
  const int *Kinds;
  const int *Arguments;
  const int *Grid;

  int64_t blockSize(int Axis) const {
    if (Kinds[Axis] == MPI_DISTRIBUTE_NONE)
      return Sizes[Axis];
    if (Arguments[Axis] != MPI_DISTRIBUTE_DFLT_DARG)
      return Arguments[Axis];
    return Kinds[Axis] == MPI_DISTRIBUTE_BLOCK ? evenShare(Axis) : 1;
  }
  int evenShare(int Axis) const { return (Sizes[Axis] - 1) / Grid[Axis] + 1; }

  bool check(int Dimensions, int Processes) const;
  void select(TypeBuilder &New, TypeMap &Map, int Axis, ptrdiff_t Stride,
              int Coordinate) const;
};

} // namespace

bool Distribution::check(int Dimensions, int Processes) const {
  if (!checkPointer(Sizes, "array_of_gsizes") ||
      !checkPointer(Kinds, "array_of_distribs") ||
      !checkPointer(Arguments, "array_of_dargs") ||
      !checkPointer(Grid, "array_of_psizes"))
    return false;
  int64_t Places = 1;
  for (int Axis = 0; Axis < Dimensions && Places <= Processes; ++Axis) {
    const int Kind = Kinds[Axis];
    if (Kind < MPI_DISTRIBUTE_NONE || Kind > MPI_DISTRIBUTE_CYCLIC)
      return reject(MPI_ERR_ARG,
                    "array_of_distribs[%d] is %d, and not MPI_DISTRIBUTE_NONE, "
                    "_BLOCK or _CYCLIC",
                    Axis, Kind);
    if (!checkEntry("gsizes", Axis, Sizes[Axis], 1, INT32_MAX) ||
        !checkEntry("psizes", Axis, Grid[Axis], 1,
                    Kind == MPI_DISTRIBUTE_NONE ? 1 : Processes) ||
        !checkEntry("dargs", Axis, blockSize(Axis),
                    Kind == MPI_DISTRIBUTE_BLOCK ? evenShare(Axis) : 1,
                    INT32_MAX))
      return false;
    Places *= Grid[Axis];
  }
  return Places == Processes ||
         reject(MPI_ERR_ARG, "the product of array_of_psizes is not size, %d",
                Processes);
}

void Distribution::select(TypeBuilder &New, TypeMap &Map, int Axis,
                          ptrdiff_t Stride, int Coordinate) const {
  const int64_t Block = blockSize(Axis), Round = Block * Grid[Axis];
  const int64_t First = core::min<int64_t>(Block * Coordinate, Sizes[Axis]);
  const int64_t WholeBlocks = (Sizes[Axis] - First + Round - Block) / Round;
  const int64_t Rest =
      core::min<int64_t>(First + WholeBlocks * Round, Sizes[Axis]);

  TypeMap Tail = Map;
  New.repeat(Map, WholeBlocks ? Block : 0, Stride);
  if (WholeBlocks > 1)
    New.repeat(Map, WholeBlocks, New.multiply(Round, Stride));
  New.shift(Map, New.multiply(First, Stride));
  New.append(Map);
  New.repeat(Tail, Sizes[Axis] - Rest, Stride);
  New.shift(Tail, New.multiply(Rest, Stride));
  New.append(Tail);
  Map = New.join();
}

int MPI_Type_create_darray(int Processes, int Rank, int Dimensions,
                           const int Sizes[], const int Kinds[],
                           const int Arguments[], const int Grid[], int Order,
                           MPI_Datatype Handle, MPI_Datatype *Made) {
  const Distribution Dealt{Sizes, Kinds, Arguments, Grid};
  const Datatype *Old = enter(__func__, Handle);
  if (!Old || !checkShape(Dimensions, Order))
    return raiseError();
  if (Processes < 1)
    return leave(
        reject(MPI_ERR_ARG, "size is %d, and must be at least 1", Processes));
  if (Rank < 0 || Rank >= Processes)
    return leave(reject(MPI_ERR_RANK, "rank %d is outside 0 to %d", Rank,
                        Processes - 1));
  if (!Dealt.check(Dimensions, Processes))
    return raiseError();

  TypeBuilder New(MPI_COMBINER_DARRAY);
  New.note(Processes);
  New.note(Rank);
  New.note(Dimensions);
  New.note(Sizes, Dimensions);
  New.note(Kinds, Dimensions);
  New.note(Arguments, Dimensions);
  New.note(Grid, Dimensions);
  return leave(makeArray(New, Dimensions, Sizes, Order, *Old, Made,
                         [&](TypeMap &Map, int Axis, ptrdiff_t Stride) {
                           // The processes are in C's order, whatever `Order`.
                           int Place = Rank;
                           for (int Later = Axis + 1; Later < Dimensions;)
                             Place /= Grid[Later++];
                           Dealt.select(New, Map, Axis, Stride,
                                        Place % Grid[Axis]);
                         }));
}
