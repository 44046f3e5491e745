#include "mpi/fortran/Arguments.h"

#include "core/Memory.h"

/// For programs that do not include mpif.h anywhere.
int mpi2gpu_bottom_, mpi2gpu_in_place_, mpi2gpu_status_ignore_,
    mpi2gpu_statuses_ignore_, mpi2gpu_unweighted_, mpi2gpu_weights_empty_;

namespace mpi2gpu::mpi::fortran {

int peers(int Comm) {
  auto Handle = handle<MPI_Comm>(Comm);
  int IsInter = 0, Count = 0;
  if (MPI_Comm_test_inter(Handle, &IsInter) == MPI_SUCCESS)
    IsInter ? MPI_Comm_remote_size(Handle, &Count)
            : MPI_Comm_size(Handle, &Count);
  return Count;
}

static int neighbours(int Comm, bool Incoming) {
  auto Handle = handle<MPI_Comm>(Comm);
  int Topology = MPI_UNDEFINED, In = 0, Out = 0, Other = 0;
  MPI_Topo_test(Handle, &Topology);
  if (Topology == MPI_CART) {
    MPI_Cartdim_get(Handle, &Other);
    return 2 * Other;
  }
  if (Topology == MPI_GRAPH) {
    MPI_Comm_rank(Handle, &Other);
    MPI_Graph_neighbors_count(Handle, Other, &In);
    return In;
  }
  if (Topology == MPI_DIST_GRAPH)
    MPI_Dist_graph_neighbors_count(Handle, &In, &Out, &Other);
  return Incoming ? In : Out;
}

int sources(int Comm) { return neighbours(Comm, true); }
int destinations(int Comm) { return neighbours(Comm, false); }

[[gnu::noinline]] WideArray::WideArray(int *Given, int Count)
    : Values(Few), Given(Given), Count(Count) {
  if (Count > FewCount)
    Values = core::allocateArray<MPI_Aint>(Count);
  for (int Index = 0; Index < Count; ++Index)
    Values[Index] = peek(&Given[Index]);
}

[[gnu::noinline]] WideArray::~WideArray() {
  for (int Index = 0; Index < Count; ++Index)
    update(&Given[Index], Values[Index]);
  if (Values != Few)
    platform::release(Values);
}

[[gnu::noinline]] InText::InText(const char *Given, size_t Length) {
  while (Length && Given[Length - 1] == ' ')
    --Length;
  for (; Length && *Given == ' '; --Length)
    ++Given;
  Text = core::allocateArray<char>(Length + 1);
  __builtin_memcpy(Text, Given, Length);
  Text[Length] = '\0';
}

InText::~InText() { platform::release(Text); }

/// No text of MPI's is longer, or begins with the byte that UTF-8 never has.
static constexpr size_t Longest = MPI_MAX_LIBRARY_VERSION_STRING;
static constexpr char Unwritten = '\xff';

OutText::OutText(char *Given, size_t Length)
    : Given(Given), Length(Length), Text(core::allocateArray<char>(Longest)) {
  *Text = Unwritten;
}

[[gnu::noinline]] OutText::~OutText() {
  const char *Next = Text;
  for (size_t Index = 0; Index < Length && *Text != Unwritten; ++Index)
    Given[Index] = *Next ? *Next++ : ' ';
  platform::release(Text);
}

} // namespace mpi2gpu::mpi::fortran
