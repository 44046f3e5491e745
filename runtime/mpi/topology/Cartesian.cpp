// Grids. Ranks are in row-major order.

#include "mpi/topology/Topology.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

namespace {

struct Axis {
  int Size;
  bool IsPeriodic;
  /// How far apart the ranks of neighbours along it are.
  int Stride;

  int coordinateOf(int Rank) const { return Rank / Stride % Size; }
  /// Negative beyond an edge.
  int wrap(int64_t Coordinate) const {
    if (Coordinate >= 0 && Coordinate < Size)
      return Coordinate;
    return IsPeriodic ? (Coordinate % Size + Size) % Size : -1;
  }
  [[gnu::noinline]] int shift(int Rank, int64_t Steps) const {
    const int From = coordinateOf(Rank), To = wrap(From + Steps);
    return To < 0 ? MPI_PROC_NULL : Rank + (To - From) * Stride;
  }
};

struct Grid final : Topology {
  static constexpr int OwnKind = MPI_CART;

  explicit Grid(int Rank) : Topology(OwnKind), Rank(Rank) {}

  bool duplicate(Communicator &, Extension *&Copy) override {
    auto *Made = new Grid(Rank);
    Made->Axes.assign(Axes);
    Made->Size = Size;
    Copy = Made->linkLike(*this);
    return true;
  }

  /// Works out the rest, once the axes have their sizes and periods.
  Grid *connect() {
    for (size_t Index = Axes.size(); Index-- > 0; Size *= Axes[Index].Size)
      Axes[Index].Stride = Size;
    for (const Axis &Along : Axes) {
      Sources.append(Along.shift(Rank, -1));
      Sources.append(Along.shift(Rank, 1));
    }
    Destinations.assign(Sources);
    return this;
  }

  int dimensions() const { return Axes.size(); }
  bool checkRoom(const int *Array, int Room, const char *Name) const {
    if (Room < dimensions())
      return reject(MPI_ERR_ARG,
                    "maxdims is %d, and the grid has %d dimensions", Room,
                    dimensions());
    return checkArray(Array, dimensions(), Name);
  }

  const int Rank;
  int Size = 1;
  core::Vector<Axis> Axes;
};

} // namespace

/// Returns how many ranks the grid takes, or 0 after a rejection.
static int measureGrid(const Communicator &Comm, int Dimensions,
                       const int *Sizes, const int *Periods) {
  if (!checkNotNegative(Dimensions, "ndims", MPI_ERR_DIMS) ||
      !checkIntra(Comm) || !checkArray(Sizes, Dimensions, "dims") ||
      !checkArray(Periods, Dimensions, "periods"))
    return 0;
  int64_t Count = 1;
  for (int Index = 0; Index < Dimensions; ++Index) {
    if (Sizes[Index] < 1)
      return reject(MPI_ERR_DIMS, "dims[%d] is %d, and must be at least 1",
                    Index, Sizes[Index]);
    Count *= Sizes[Index];
    if (Count > Comm.size())
      return reject(MPI_ERR_ARG,
                    "the grid has %ld places or more, and the communicator "
                    "only %d ranks",
                    long(Count), Comm.size());
  }
  return Count;
}

int MPI_Cart_create(MPI_Comm Handle, int Dimensions, const int Sizes[],
                    const int Periods[], int /*Reorder*/, MPI_Comm *Made) {
  Communicator *Comm = enter(__func__, Handle);
  const int Count = Comm ? measureGrid(*Comm, Dimensions, Sizes, Periods) : 0;
  if (!Count || !give(Made, MPI_COMM_NULL, "comm_cart"))
    return raiseError();
  if (Communicator *Part = takeFirst(*Comm, Count)) {
    auto *Shape = new Grid(Part->rank());
    for (int Index = 0; Index < Dimensions; ++Index)
      Shape->Axes.append({Sizes[Index], Periods[Index] != 0});
    *Made = publish(*Part, Shape->connect());
  }
  return MPI_SUCCESS;
}

int MPI_Cart_map(MPI_Comm Handle, int Dimensions, const int Sizes[],
                 const int Periods[], int *Rank) {
  const Communicator *Comm = enter(__func__, Handle);
  const int Count = Comm ? measureGrid(*Comm, Dimensions, Sizes, Periods) : 0;
  return leave(Count &&
               give(Rank, Comm->rank() < Count ? Comm->rank() : MPI_UNDEFINED,
                    "newrank"));
}

int MPI_Cart_sub(MPI_Comm Handle, const int Remains[], MPI_Comm *Made) {
  const Grid *Whole = enterTopology<Grid>(__func__, Handle);
  if (!Whole || !checkArray(Remains, Whole->dimensions(), "remain_dims") ||
      !checkPointer(Made, "newcomm"))
    return raiseError();
  int Corner = 0;
  for (int Index = 0; Index < Whole->dimensions(); ++Index)
    if (const Axis &Along = Whole->Axes[Index]; !Remains[Index])
      Corner += Along.coordinateOf(Whole->Rank) * Along.Stride;

  Communicator &Part = *split(*findCommunicator(Handle), Corner, 0);
  auto *Shape = new Grid(Part.rank());
  for (int Index = 0; Index < Whole->dimensions(); ++Index)
    if (Remains[Index])
      Shape->Axes.append(Whole->Axes[Index]);
  *Made = publish(Part, Shape->connect());
  return MPI_SUCCESS;
}

int MPI_Cartdim_get(MPI_Comm Handle, int *Dimensions) {
  const Grid *Shape = enterTopology<Grid>(__func__, Handle);
  return leave(Shape && give(Dimensions, Shape->dimensions(), "ndims"));
}

int MPI_Cart_get(MPI_Comm Handle, int Room, int Sizes[], int Periods[],
                 int Coordinates[]) {
  const Grid *Shape = enterTopology<Grid>(__func__, Handle);
  if (!Shape || !Shape->checkRoom(Sizes, Room, "dims") ||
      !Shape->checkRoom(Periods, Room, "periods") ||
      !Shape->checkRoom(Coordinates, Room, "coords"))
    return raiseError();
  for (const Axis &Along : Shape->Axes) {
    *Sizes++ = Along.Size;
    *Periods++ = Along.IsPeriodic;
    *Coordinates++ = Along.coordinateOf(Shape->Rank);
  }
  return MPI_SUCCESS;
}

int MPI_Cart_coords(MPI_Comm Handle, int Rank, int Room, int Coordinates[]) {
  const Grid *Shape = enterTopology<Grid>(__func__, Handle);
  if (!Shape || !checkRank(Rank, Shape->Size, "rank") ||
      !Shape->checkRoom(Coordinates, Room, "coords"))
    return raiseError();
  for (const Axis &Along : Shape->Axes)
    *Coordinates++ = Along.coordinateOf(Rank);
  return MPI_SUCCESS;
}

int MPI_Cart_rank(MPI_Comm Handle, const int Coordinates[], int *Rank) {
  const Grid *Shape = enterTopology<Grid>(__func__, Handle);
  if (!Shape || !checkArray(Coordinates, Shape->dimensions(), "coords"))
    return raiseError();
  int Sum = 0;
  for (int Index = 0; Index < Shape->dimensions(); ++Index) {
    const Axis &Along = Shape->Axes[Index];
    const int Wrapped = Along.wrap(Coordinates[Index]);
    if (Wrapped < 0)
      return leave(reject(MPI_ERR_ARG,
                          "coords[%d] is %d, outside 0 to %d, and that "
                          "dimension is not periodic",
                          Index, Coordinates[Index], Along.Size - 1));
    Sum += Wrapped * Along.Stride;
  }
  return leave(give(Rank, Sum, "rank"));
}

int MPI_Cart_shift(MPI_Comm Handle, int Direction, int Steps, int *Source,
                   int *Destination) {
  const Grid *Shape = enterTopology<Grid>(__func__, Handle);
  if (!Shape)
    return raiseError();
  if (Direction < 0 || Direction >= Shape->dimensions())
    return leave(reject(MPI_ERR_DIMS,
                        "direction is %d, and the grid has %d dimensions",
                        Direction, Shape->dimensions()));
  const Axis &Along = Shape->Axes[Direction];
  return leave(
      give(Source, Along.shift(Shape->Rank, -int64_t(Steps)), "rank_source") &&
      give(Destination, Along.shift(Shape->Rank, Steps), "rank_dest"));
}
