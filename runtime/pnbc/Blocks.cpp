#include "pnbc/Blocks.h"

#include <algorithm>

namespace mpi2gpu::pnbc {

void Blocks::add(int Count, MPI_Datatype Handle, ptrdiff_t Displacement,
                 bool InBytes) {
  if (Count <= 0 || Handle == MPI_DATATYPE_NULL) {
    IsValid = IsValid && Count == 0;
    addArray(0);
    return;
  }
  const Datatype &Type = Types.try_emplace(Handle, Handle).first->second;
  IsValid = IsValid && Type.isUsable();
  if (!InBytes)
    Displacement *= Type.extent();
  Sizes.push_back(Count * Type.size());
  if (Type.isDense()) {
    List.push_back({nullptr, size_t(Count), Displacement, Displacement});
    return;
  }
  List.push_back({&Type, size_t(Count), Displacement, ptrdiff_t(PackedBytes)});
  PackedBytes += Sizes.back();
}

void Blocks::addEqual(int Number, int Count, MPI_Datatype Type) {
  for (int Index = 0; Index < Number; ++Index)
    add(Count, Type, ptrdiff_t(Index) * Count);
}

void Blocks::addRepeated(int Number, int Count, MPI_Datatype Type) {
  for (int Index = 0; Index < Number; ++Index)
    add(Count, Type, 0);
}

void Blocks::addVaried(int Number, const int *Counts, const int *Displacements,
                       MPI_Datatype Type) {
  IsVaried = true;
  if (Number && (!Counts || !Displacements))
    IsValid = false;
  for (int Index = 0; Index < Number && IsValid; ++Index)
    add(Counts[Index], Type, Displacements[Index]);
}

void Blocks::addArray(size_t Bytes) {
  List.push_back({nullptr, Bytes, 0, 0});
  Sizes.push_back(Bytes);
}

void Blocks::divide(std::vector<size_t> Shares, bool DoTheyVary) {
  Sizes = std::move(Shares);
  IsVaried = DoTheyVary;
}

void Blocks::swapPairs() {
  for (size_t Index = 0; Index + 1 < List.size(); Index += 2) {
    std::swap(List[Index], List[Index + 1]);
    std::swap(Sizes[Index], Sizes[Index + 1]);
    std::swap(Neighbours[Index], Neighbours[Index + 1]);
  }
}

size_t Blocks::longest() const {
  return Sizes.empty() ? 0 : std::ranges::max(Sizes);
}

plan::Side Blocks::side() const {
  return {.Bytes = IsVaried ? 0 : longest(),
          .Sizes = IsVaried ? Sizes.data() : nullptr,
          .Neighbours = Neighbours.empty() ? nullptr : Neighbours.data(),
          .Count = int(Sizes.size())};
}

template <typename Function> int Blocks::forEachPacked(Function Move) const {
  for (size_t Index = 0; Index < List.size(); ++Index)
    if (List[Index].PackedType &&
        (Neighbours.empty() || Neighbours[Index] >= 0))
      if (const int Error = Move(List[Index]))
        return Error;
  return MPI_SUCCESS;
}

int Blocks::pack(const char *Buffer, char *Packed) const {
  return forEachPacked([&](const Block &Next) {
    return Next.PackedType->pack(Buffer + Next.Displacement, Next.Count,
                                 Packed + Next.Offset);
  });
}

int Blocks::unpack(const char *Packed, char *Buffer) const {
  return forEachPacked([&](const Block &Next) {
    return Next.PackedType->unpack(Packed + Next.Offset,
                                   Buffer + Next.Displacement, Next.Count);
  });
}

} // namespace mpi2gpu::pnbc
