#include "pnbc/Survey.h"

#include "pnbc/Engine.h"

#include <algorithm>

namespace mpi2gpu::pnbc {

/// As the counts of blocks, sizes and neighbours, the common size, and the two
/// lists.
static void writeSide(const plan::Side &Blocks, std::vector<int64_t> &Words) {
  const int Sizes = Blocks.Sizes ? Blocks.Count : 0;
  const int Neighbours = Blocks.Neighbours ? Blocks.Count : 0;
  Words.insert(Words.end(),
               {Blocks.Count, Sizes, Neighbours, int64_t(Blocks.Bytes)});
  Words.insert(Words.end(), Blocks.Sizes, Blocks.Sizes + Sizes);
  Words.insert(Words.end(), Blocks.Neighbours, Blocks.Neighbours + Neighbours);
}

Mail::Body Survey::Answers::readSide(Mail::Body Words, size_t Index,
                                     plan::Side &Result) {
  const Mail::Body Sizes = Words.subspan(4, Words[1]);
  const Mail::Body Neighbours = Words.subspan(4 + Words[1], Words[2]);
  Side &Kept = Sides[Index];
  Kept = {{Sizes.begin(), Sizes.end()}, {Neighbours.begin(), Neighbours.end()}};
  Result = {size_t(Words[3]), Sizes.empty() ? nullptr : Kept.Sizes.data(),
            Neighbours.empty() ? nullptr : Kept.Neighbours.data(),
            int(Words[0])};
  return Words.subspan(4 + Sizes.size() + Neighbours.size());
}

Survey::Survey(const plan::Problem &Task, MPI_Comm Comm,
               const std::vector<int> &WorldRanks, Name Subject) {
  const plan::Side &Out = Task.InPlace ? Task.Receive : Task.Send;
  for (int Block = 0; Block < Out.Count; ++Block) {
    Found->Largest[0] = std::max<uint64_t>(Found->Largest[0], Out.size(Block));
    Found->Largest[1] += Out.Neighbours && Out.Neighbours[Block] >= 0;
  }
  PMPI_Recv_init(nullptr, 0, MPI_BYTE, Task.Self, 0, Comm, &Found->Anchor);
  PMPI_Iallreduce(MPI_IN_PLACE, Found->Largest, 2, MPI_UINT64_T, MPI_MAX, Comm,
                  &Maximum);

  std::vector<int64_t> Own;
  writeSide(Task.Send, Own);
  writeSide(Task.Receive, Own);
  const plan::Span Node = Task.Machine[Task.Machine.find(Task.Self)];
  Found->Sides.resize(2 * Node.Size);
  Found->Patterns.resize(Node.Size);
  Found->Missing = Node.Size;
  Mail &Letters = engine().Letters;
  for (int Index = 0; Index < Node.Size; ++Index) {
    auto Read = [Index, Found = Found](Mail::Body Words) {
      plan::Pattern &Theirs = Found->Patterns[Index];
      Words = Found->readSide(Words, 2 * Index, Theirs.Send);
      Found->readSide(Words, 2 * Index + 1, Theirs.Receive);
      --Found->Missing;
    };
    if (Node.First + Index == Task.Self) {
      Read(Own);
      continue;
    }
    Letters.send(WorldRanks[Node.First + Index], Subject, Own);
    Letters.expect(WorldRanks[Node.First + Index], Subject, Read);
  }
}

Survey::~Survey() {
  if (Maximum != MPI_REQUEST_NULL)
    engine().Letters.finishLater(Maximum, Found);
}

bool Survey::complete(plan::Problem &Task) {
  engine().Letters.poll();
  int IsKnown;
  PMPI_Test(&Maximum, &IsKnown, MPI_STATUS_IGNORE);
  if (!IsKnown || Found->Missing)
    return false;
  Task.Scale = Found->Largest[0];
  Task.Degree = Found->Largest[1];
  Task.Mates = Found->Patterns.data();
  return true;
}

} // namespace mpi2gpu::pnbc
