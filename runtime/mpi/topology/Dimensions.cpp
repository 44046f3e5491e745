// MPI_Dims_create. Of all ways to write a number as a product of factors that
// do not increase, it takes one whose first and last are closest. Of those it
// takes, like MPICH, the one whose smaller factors are largest.

#include "mpi/topology/Topology.h"

using namespace mpi2gpu;
using namespace mpi2gpu::mpi;

/// An int has no more prime factors.
constexpr int MostFactors = 30;

static int countPrimeFactors(int Number) {
  int Count = 0;
  for (int Trial = 2; Trial <= Number / Trial; ++Trial)
    for (; Number % Trial == 0; Number /= Trial)
      ++Count;
  return Count + (Number > 1);
}

/// In increasing order.
static void listDivisors(int Number, core::Vector<int> &Divisors) {
  for (int Trial = 1; Trial <= Number / Trial; ++Trial)
    if (Number % Trial == 0)
      Divisors.append(Trial);
  for (size_t Index = Divisors.size(); Index-- > 0;)
    if (const int Partner = Number / Divisors[Index]; Partner > Divisors.back())
      Divisors.append(Partner);
}

/// Exact unless it is more than an int holds.
static int64_t power(int Base, int Exponent) {
  int64_t Result = 1;
  for (; Exponent > 0 && Result <= INT32_MAX; --Exponent)
    Result *= Base;
  return Result;
}

/// A search with backtracking, for `Count` factors that are all at least 2.
static void balance(int Number, int Count, int *Best) {
  core::Vector<int> Divisors;
  listDivisors(Number, Divisors);
  // Which divisor each factor is; those before `Level` are out of `Rest`.
  int Chosen[MostFactors];
  int Rest = Number, Spread = Number;
  Chosen[0] = 0;
  for (int Level = 0; Level >= 0;) {
    const int Last = Level ? Chosen[Level - 1] : Divisors.size() - 1;
    if (++Chosen[Level] > Last) {
      if (--Level >= 0)
        Rest *= Divisors[Chosen[Level]];
      continue;
    }
    const int Factor = Divisors[Chosen[Level]], After = Count - Level - 1;
    const int First = Divisors[Chosen[0]];
    const int Least = core::max(First - Spread, 2);
    if (Factor < Least || Rest % Factor != 0 ||
        Rest / Factor > power(Factor, After) ||
        Rest / Factor < power(Least, After))
      continue;
    if (After > 0) {
      Rest /= Factor;
      Chosen[++Level] = 0;
      continue;
    }
    if (First - Factor == Spread) {
      int Index = Level;
      while (Divisors[Chosen[Index]] == Best[Index])
        --Index;
      if (Divisors[Chosen[Index]] < Best[Index])
        continue;
    }
    Spread = First - Factor;
    for (int Index = 0; Index < Count; ++Index)
      Best[Index] = Divisors[Chosen[Index]];
  }
}

int MPI_Dims_create(int Ranks, int Dimensions, int Sizes[]) {
  if (!enter(__func__))
    return raiseError();
  if (Ranks < 1)
    return leave(
        reject(MPI_ERR_ARG, "nnodes is %d, and must be at least 1", Ranks));
  if (!checkNotNegative(Dimensions, "ndims", MPI_ERR_DIMS) ||
      !checkArray(Sizes, Dimensions, "dims"))
    return raiseError();

  int Rest = Ranks, Open = 0;
  for (int Index = 0; Index < Dimensions; ++Index) {
    const int Size = Sizes[Index];
    if (Size == 0)
      ++Open;
    else if (Size > 0 && Rest % Size == 0)
      Rest /= Size;
    else
      return leave(reject(MPI_ERR_DIMS,
                          "dims[%d] is %d, and must be 0 or a divisor of %d, "
                          "which is what remains of nnodes",
                          Index, Size, Rest));
  }
  if (Open == 0 && Rest > 1)
    return leave(reject(MPI_ERR_DIMS,
                        "no entry of dims is 0, and their product is %d, not "
                        "nnodes, %d",
                        Ranks / Rest, Ranks));

  int Factors[MostFactors];
  const int Count = core::min(Open, countPrimeFactors(Rest));
  if (Count > 0)
    balance(Rest, Count, Factors);
  for (int Index = 0, Used = 0; Index < Dimensions; ++Index)
    if (Sizes[Index] == 0)
      Sizes[Index] = Used < Count ? Factors[Used++] : 1;
  return MPI_SUCCESS;
}
