#include "mpi/AttributeValues.h"

#include "core/Memory.h"

namespace mpi2gpu::mpi {

namespace {

struct Box : core::HeapObject {
  /// C may also read its low half, as the `int` of MPI_ATTR_PUT.
  MPI_Aint Integer;
  Box *Earlier;
  uint32_t References = 0;
};

} // namespace

static Box *Latest;

/// The link to the value's box, or the null one at the end.
[[gnu::noinline]] static Box *&linkTo(void *Value) {
  Box **Link = &Latest;
  while (*Link && &(*Link)->Integer != Value)
    Link = &(*Link)->Earlier;
  return *Link;
}

void *valueForInteger(MPI_Aint Integer) {
  Latest = new Box{{}, Integer, Latest};
  return &Latest->Integer;
}

MPI_Aint integerOfValue(void *Value) {
  const Box *Found = linkTo(Value);
  return Found ? Found->Integer : MPI_Aint(Value);
}

void retainValue(void *Value) {
  if (Box *Found = linkTo(Value))
    ++Found->References;
}

void releaseValue(void *Value) {
  Box *&Link = linkTo(Value);
  Box *Found = Link;
  if (!Found || --Found->References > 0)
    return;
  Link = Found->Earlier;
  delete Found;
}

} // namespace mpi2gpu::mpi
