// Turns Fortran's arguments into C's. The classes are for temporaries, and
// write results back when the call is over.

#ifndef MPI2GPU_MPI_FORTRAN_ARGUMENTS_H
#define MPI2GPU_MPI_FORTRAN_ARGUMENTS_H

#include "mpi2gpu/mpi_functions.h"

#include <stddef.h>
#include <stdint.h>

/// The COMMON blocks of mpif.h.
extern "C" int mpi2gpu_bottom_, mpi2gpu_in_place_, mpi2gpu_status_ignore_,
    mpi2gpu_statuses_ignore_, mpi2gpu_unweighted_, mpi2gpu_weights_empty_;

namespace mpi2gpu::mpi::fortran {

inline void *bufferIn(void *Given) {
  return Given == &mpi2gpu_in_place_ ? MPI_IN_PLACE
         : Given == &mpi2gpu_bottom_ ? MPI_BOTTOM
                                     : Given;
}

inline MPI_Status *statusIn(int *Given) {
  return Given == &mpi2gpu_status_ignore_ || Given == &mpi2gpu_statuses_ignore_
             ? MPI_STATUS_IGNORE
             : reinterpret_cast<MPI_Status *>(Given);
}

inline int *weightsIn(int *Given) {
  return Given == &mpi2gpu_unweighted_      ? MPI_UNWEIGHTED
         : Given == &mpi2gpu_weights_empty_ ? MPI_WEIGHTS_EMPTY
                                            : Given;
}

template <typename Handle> Handle handle(int Given) {
  return Handle(uintptr_t(Given));
}

inline int numberOf(const void *Handle) { return int(uintptr_t(Handle)); }

/// Reads a variable that may have no value yet. If the optimiser saw that, it
/// would take a comparison with it for a path that is never reached.
inline int peek(const volatile int *Variable) { return *Variable; }

/// What is unchanged may be a constant.
inline void update(int *Variable, int Value) {
  if (peek(Variable) != Value)
    *Variable = Value;
}

/// How many blocks a collective on the communicator has.
int peers(int Comm);
int sources(int Comm);
int destinations(int Comm);

template <typename Handle> class HandleVariable {
public:
  explicit HandleVariable(int *Given)
      : Given(Given), Value(handle<Handle>(peek(Given))) {}
  HandleVariable(const HandleVariable &) = delete;
  ~HandleVariable() { update(Given, numberOf(Value)); }

  operator Handle *() { return &Value; }

private:
  int *Given;
  Handle Value;
};

/// Default integers as 64-bit ones, which handles and addresses are in C.
class WideArray {
public:
  WideArray(int *Given, int Count);
  WideArray(const WideArray &) = delete;
  ~WideArray();

  operator MPI_Aint *() { return Values; }

protected:
  MPI_Aint *Values;

private:
  static constexpr int FewCount = 8;
  int *Given;
  int Count;
  MPI_Aint Few[FewCount];
};

template <typename Handle> struct HandleArray : WideArray {
  using WideArray::WideArray;
  operator Handle *() { return reinterpret_cast<Handle *>(Values); }
};

/// Without the blanks around it.
class InText {
public:
  InText(const char *Given, size_t Length);
  InText(const InText &) = delete;
  ~InText();

  operator const char *() const { return Text; }

private:
  char *Text;
};

class OutText {
public:
  OutText(char *Given, size_t Length);
  OutText(const OutText &) = delete;
  ~OutText();

  operator char *() const { return Text; }

private:
  char *Given;
  size_t Length;
  char *Text;
};

} // namespace mpi2gpu::mpi::fortran

#endif
