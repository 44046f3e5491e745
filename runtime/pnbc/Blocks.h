// The send or the receive side of a collective call: where each block's stream
// of bytes lies, in the program's buffer or in a packed copy.

#ifndef MPI2GPU_PNBC_BLOCKS_H
#define MPI2GPU_PNBC_BLOCKS_H

#include "plan/planner/Problem.h"
#include "pnbc/Datatype.h"

#include <map>
#include <memory>
#include <vector>

namespace mpi2gpu::pnbc {

class Blocks {
public:
  struct Block {
    /// Null if the block is in the buffer as it is.
    const Datatype *PackedType;
    size_t Count;
    /// From the start of the buffer.
    ptrdiff_t Displacement;
    /// The same, or from the start of the packed copy.
    ptrdiff_t Offset;
  };

  /// `Number` blocks, one after the other.
  void addEqual(int Number, int Count, MPI_Datatype Type);
  /// `Number` blocks that are all the same data.
  void addRepeated(int Number, int Count, MPI_Datatype Type);
  /// Displacements are in elements.
  void addVaried(int Number, const int *Counts, const int *Displacements,
                 MPI_Datatype Type);
  /// Displacements are in bytes.
  template <typename T>
  void addMixed(int Number, const int *Counts, const T *Displacements,
                const MPI_Datatype *Types) {
    IsVaried = true;
    for (int Index = 0; Index < Number; ++Index)
      add(Counts[Index], Types[Index], Displacements[Index], /*InBytes=*/true);
  }
  /// The array of a reduction, gaps in its elements included.
  void addArray(size_t Bytes);
  /// Tells the planner of shares of that array.
  void divide(std::vector<size_t> Shares, bool DoTheyVary);
  /// Makes the blocks those of a neighbour exchange.
  void address(std::vector<int> Members) { Neighbours = std::move(Members); }
  /// Exchanges blocks 0 and 1, 2 and 3, and so on.
  void swapPairs();

  bool isValid() const { return IsValid; }
  size_t longest() const;
  plan::Side side() const;
  const Block &operator[](int Index) const { return List[Index]; }

  size_t packedBytes() const { return PackedBytes; }
  // These return an error code.
  int pack(const char *Buffer, char *Packed) const;
  int unpack(const char *Packed, char *Buffer) const;

private:
  void add(int Count, MPI_Datatype Handle, ptrdiff_t Displacement,
           bool InBytes = false);
  template <typename Function> int forEachPacked(Function Move) const;

  std::vector<Block> List;
  std::vector<size_t> Sizes;
  std::vector<int> Neighbours;
  std::map<MPI_Datatype, Datatype> Types;
  size_t PackedBytes = 0;
  bool IsValid = true, IsVaried = false;
};

} // namespace mpi2gpu::pnbc

#endif
