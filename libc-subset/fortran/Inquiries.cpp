// Questions about an array's shape.

#include "fortran/Line.h"

namespace mpi2gpu::fortran {

static const Dimension &dimension(const Descriptor &Array, int Number,
                                  Place At) {
  checkDimension(Array, Number, At);
  return Array.Dims[Number - 1];
}

static int64_t extentOf(const Dimension &Of) { return Of.Extent; }
static int64_t lowerOf(const Dimension &Of) { return Of.Extent ? Of.Lower : 1; }
static int64_t upperOf(const Dimension &Of) {
  return lowerOf(Of) + Of.Extent - 1;
}

extern "C" {

#define OF_EACH_DIMENSION(Name, Answer)                                        \
  void ENTRY(Name)(char *Result, const Descriptor &Array, int Kind,            \
                   const char *, int) {                                        \
    for (int Index = 0; Index < Array.Rank; ++Index, Result += Kind)           \
      storeInteger(Result, Kind, Answer(Array.Dims[Index]));                   \
  }
OF_EACH_DIMENSION(Shape, extentOf)
OF_EACH_DIMENSION(Lbound, lowerOf)
OF_EACH_DIMENSION(Ubound, upperOf)

int64_t ENTRY(Size)(const Descriptor &Array, const char *, int) {
  return Array.count();
}

int64_t ENTRY(SizeDim)(const Descriptor &Array, int Number, const char *File,
                       int Line) {
  return dimension(Array, Number, {File, Line}).Extent;
}

int64_t ENTRY(LboundDim)(const Descriptor &Array, int Number, const char *File,
                         int Line) {
  return lowerOf(dimension(Array, Number, {File, Line}));
}

bool ENTRY(IsContiguous)(const Descriptor &Array) {
  return Array.isContiguous();
}

bool ENTRY(IsContiguousUpTo)(const Descriptor &Array, int Dimensions) {
  return Array.isContiguous(Dimensions);
}

bool ENTRY(IsAssumedSize)(const Descriptor &Array) {
  return Array.Rank && Array.Dims[Array.Rank - 1].Extent == -1;
}
}

} // namespace mpi2gpu::fortran
