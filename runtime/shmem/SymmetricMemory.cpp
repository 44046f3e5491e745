// There is no heap of a fixed size. For each allocation, the first rank of each
// device takes one slab from the device's heap, with a part for each rank.

#include "shmem/SymmetricMemory.h"

#include "core/Leaders.h"
#include "core/SortedVector.h"
#include "core/WatchedMemory.h"
#include "core/far/Devices.h"

namespace mpi2gpu::shmem {
namespace {

using core::Agenda;

constexpr Agenda Allocating{Agenda::Window}, Releasing{Agenda::Finish};
/// Ranks do not share cache lines.
constexpr size_t LeastAlignment = 64;

/// One rank's part of an allocation, or its globals.
struct Part {
  uintptr_t First;
  size_t Size;
  size_t Stride;
  /// The slab on each device, in a table that near ranks share. Null for the
  /// globals.
  char **Slabs;
  bool IsReserved;

  uintptr_t key() const { return First; }
  bool holds(uintptr_t Address, size_t Length) const {
    return Address - First <= Size && Length <= Size - (Address - First);
  }
};

[[clang::no_destroy]] core::SortedVector<Part> Parts;

constexpr core::Layout Word = core::Layout::dense(sizeof(uint64_t));
constexpr core::Reduction Largest{
    &Word, core::Operator::Max, {{core::Number::Unsigned, sizeof(uint64_t)}}};

} // namespace

static size_t slot() { return platform::rank() - platform::launch().FirstRank; }

/// The only part that can hold `Address`.
[[gnu::always_inline]] static Part partAround(uintptr_t Address) {
  const abi::Launch &Launch = platform::launch();
  const Part Globals{uintptr_t(Launch.Globals + slot() * Launch.GlobalsStride),
                     Launch.ArgumentsOffset, Launch.GlobalsStride};
  if (Globals.holds(Address, 1))
    return Globals;
  const size_t Next = Parts.countBelow(Address + 1);
  return Next ? Parts[Next - 1] : Globals;
}

[[gnu::noinline]] static char *farStartOf(char **Slabs, size_t Stride,
                                          int Rank) {
  const uint32_t Number = core::far::deviceOf(Rank);
  const abi::Device &Device = core::far::device(Number);
  return (Slabs ? Slabs[Number] : Device.Globals) +
         (Rank - Device.FirstRank) * Stride;
}

Counterpart locate(const volatile void *Own, size_t Size, int Rank) {
  checkRunning();
  checkRank(Rank);
  const auto Address = uintptr_t(Own);
  const Part Found = partAround(Address);
  if (!Found.holds(Address, Size))
    refuse("the %zu bytes at %p are not symmetric: they must lie in a global "
           "or static variable that is not const, or in one block from "
           "shmem_malloc",
           Size, const_cast<void *>(Own));
  if (!platform::isNear(Rank))
    return {farStartOf(Found.Slabs, Found.Stride, Rank) +
                (Address - Found.First),
            Found.IsReserved};
  return {reinterpret_cast<char *>(Address + int64_t(Rank - platform::rank()) *
                                                 Found.Stride),
          Found.IsReserved};
}

Counterpart locateNumber(const volatile void *Own, size_t Size, int Rank) {
  if (uintptr_t(Own) & (Size - 1))
    refuse("%p is not aligned to its %zu bytes", const_cast<void *>(Own), Size);
  return locate(Own, Size, Rank);
}

bool isAccessible(const void *Own, int Rank) {
  return isRank(Rank) && partAround(uintptr_t(Own)).holds(uintptr_t(Own), 1);
}

void *pointerTo(const void *Own, int Rank) {
  if (!isAccessible(Own, Rank) || !platform::isNear(Rank))
    return nullptr;
  if (Rank != platform::rank())
    core::watched::expose(Rank);
  return locate(Own, 1, Rank).Address;
}

static uint64_t largestOfAll(uint64_t Own) {
  core::Team &All = everyone();
  All.near().nextPost().as<uint64_t>() = Own;
  return *reinterpret_cast<const uint64_t *>(
      All.meetAndReduce(Allocating, Largest, 1));
}

/// For the first rank of each device. A device with no room has a null slab.
static char **makeSlabs(size_t Stride, size_t Alignment) {
  const abi::Launch &Launch = platform::launch();
  char **Slabs = core::allocateArray<char *>(Launch.DeviceCount);
  platform::clear(Slabs, Launch.DeviceCount * sizeof *Slabs);
  if (size_t Size;
      !__builtin_mul_overflow(Stride, Launch.DeviceRankCount, &Size))
    Slabs[Launch.ThisDevice] =
        static_cast<char *>(platform::allocate(Size, Alignment));
  if (everyone().isSpread())
    core::Leaders(everyone(), Allocating)
        .allreduce(&Largest, reinterpret_cast<char *>(Slabs),
                   Launch.DeviceCount);
  return Slabs;
}

/// No rank may be using them any more.
static void releaseSlabs(char **Slabs) {
  if (slot() != 0)
    return;
  platform::release(Slabs[platform::launch().ThisDevice]);
  platform::release(Slabs);
}

[[gnu::noinline]] void *allocate(Wanted Block) {
  if (__builtin_popcountl(Block.Alignment) != 1)
    refuse("the alignment is %zu, and must be a power of two", Block.Alignment);
  core::complete();
  // Programs from before OpenSHMEM 1.2 may ask for different sizes.
  const size_t Size = largestOfAll(Block.Size);
  const size_t Alignment =
      largestOfAll(core::max(Block.Alignment, LeastAlignment));
  const size_t Stride = (Size + Alignment - 1) & -Alignment;
  if (Stride == 0 || Stride < Size)
    return nullptr;

  char **Slabs = everyone().near().share(
      Allocating, 0, slot() == 0 ? makeSlabs(Stride, Alignment) : nullptr);
  char *Slab = Slabs[platform::launch().ThisDevice];
  char *Own = Slab ? Slab + slot() * Stride : nullptr;
  const bool IsReserved = Block.Hints & SHMEM_MALLOC_ATOMICS_REMOTE;
  // Programs count on a fresh heap, or on the same leftovers in all ranks.
  if (Own)
    platform::clear(Own, Size);
  if (Own && IsReserved)
    core::reserveForWords(Own, Size);
  // 0 if all have reserved their parts, and 2 if any has no room.
  const uint64_t Worst = largestOfAll(!Own ? 2 : !IsReserved);
  if (Worst == 2) {
    releaseSlabs(Slabs);
    return nullptr;
  }
  Parts.insert({uintptr_t(Own), Size, Stride, Slabs, Worst == 0});
  return Own;
}

void *allocateArray(size_t Count, size_t Size) {
  size_t Bytes;
  if (__builtin_mul_overflow(Count, Size, &Bytes))
    Bytes = SIZE_MAX;
  return allocate({.Size = Bytes});
}

static Part *partAt(void *Own) {
  checkRunning();
  Part *Found = Parts.find(uintptr_t(Own));
  if (!Found)
    refuse("%p is not from shmem_malloc, or has been freed already", Own);
  return Found;
}

void *reallocate(void *Own, size_t Size) {
  if (!Own)
    return allocate({.Size = Size});
  const Part Old = *partAt(Own);
  void *New =
      allocate({.Size = Size,
                .Hints = Old.IsReserved ? SHMEM_MALLOC_ATOMICS_REMOTE : 0});
  if (New)
    platform::copy(New, Own, core::min(Size, Old.Size));
  if (New || Size == 0)
    release(Own);
  return New;
}

[[gnu::noinline]] void release(void *Own) {
  if (!Own)
    return;
  Part *Found = partAt(Own);
  core::complete();
  core::Team &All = everyone();
  All.meet(Releasing);
  if (All.near().share(Releasing, 0, Found->Slabs) != Found->Slabs)
    refuse("PE %u frees another block; all PEs must free the same one",
           platform::launch().FirstRank);
  releaseSlabs(Found->Slabs);
  Parts.erase(Found);
}

} // namespace mpi2gpu::shmem
