// Copying and filling on a GPU, where an access must be aligned to its width
// and takes hundreds of cycles. So these use the widest accesses that the
// addresses allow, start several loads before the first store, and touch no
// byte outside their ranges. -fno-builtin keeps the loops from becoming calls
// of themselves. Long ranges go to the copiers.

#include "abi/GpuCopies.h"

#include <stdint.h>
#include <string.h>

namespace {

using mpi2gpu::abi::ShortestErrand;

using Widest = uint32_t __attribute__((vector_size(16)));

uintptr_t bitsOf(const void *Address) {
  return reinterpret_cast<uintptr_t>(Address);
}

template <typename Word> Word &wordAt(const char *Address) {
  return *reinterpret_cast<Word *>(const_cast<char *>(Address));
}

/// Calls `Act` with a value of the widest integer type that fits in `Size` and
/// divides `Addresses`. Returns that width.
size_t withWidestWord(uintptr_t Addresses, size_t Size, auto Act) {
  if (Size >= 8 && Addresses % 8 == 0)
    return Act(uint64_t{}), 8;
  if (Size >= 4 && Addresses % 4 == 0)
    return Act(uint32_t{}), 4;
  return Act(uint8_t{}), 1;
}

struct Copy {
  char *To;
  const char *From;
  size_t Size;

  void advance(size_t Done) {
    To += Done;
    From += Done;
    Size -= Done;
  }

  void step() {
    advance(withWidestWord(
        bitsOf(To) | bitsOf(From), Size,
        [&]<typename Word>(Word) { wordAt<Word>(To) = wordAt<Word>(From); }));
  }

  /// Copies runs of `Count` widest words to an aligned destination, from a
  /// source that is aligned to `Alignment`.
  template <size_t Alignment, size_t Count> void runs() {
    struct [[gnu::packed, gnu::aligned(Alignment)]] Source {
      Widest Value;
    };
#pragma nounroll
    for (; Size >= Count * sizeof(Widest); advance(Count * sizeof(Widest))) {
      Widest Run[Count];
      for (size_t Index = 0; Index < Count; ++Index)
        Run[Index] = reinterpret_cast<const Source *>(From)[Index].Value;
      for (size_t Index = 0; Index < Count; ++Index)
        reinterpret_cast<Widest *>(To)[Index] = Run[Index];
    }
  }
};

/// Also right for ranges that overlap, if `To` is the lower.
[[gnu::noinline]] void copyUpwards(char *To, const char *From, size_t Size) {
  if (Size >= ShortestErrand && bitsOf(From) - bitsOf(To) >= Size &&
      __mpi2gpu_gpu_copy(To, From, Size))
    return;
  Copy Rest{To, From, Size};
#pragma nounroll
  while (Rest.Size) {
    if (Rest.Size < sizeof(Widest) || bitsOf(Rest.To) % sizeof(Widest) != 0) {
      Rest.step();
    } else if (bitsOf(Rest.From) % 16 == 0) {
      Rest.runs<16, 4>();
      Rest.runs<16, 1>();
    } else if (bitsOf(Rest.From) % 8 == 0 && Rest.Size >= 4 * sizeof(Widest)) {
      Rest.runs<8, 4>();
    } else if (bitsOf(Rest.From) % 4 == 0) {
      Rest.runs<4, 1>();
    } else {
      Rest.runs<1, 1>();
    }
  }
}

[[gnu::noinline]] void copyDownwards(char *To, const char *From, size_t Size) {
#pragma nounroll
  while (Size)
    Size -= withWidestWord(bitsOf(To + Size) | bitsOf(From + Size), Size,
                           [&]<typename Word>(Word) {
                             size_t Last = Size - sizeof(Word);
                             wordAt<Word>(To + Last) =
                                 wordAt<Word>(From + Last);
                           });
}

} // namespace

void *memcpy(void *To, const void *From, size_t Size) {
  copyUpwards(static_cast<char *>(To), static_cast<const char *>(From), Size);
  return To;
}

void *mempcpy(void *To, const void *From, size_t Size) {
  return static_cast<char *>(memcpy(To, From, Size)) + Size;
}

void *memmove(void *To, const void *From, size_t Size) {
  bool Overlaps =
      bitsOf(To) - bitsOf(From) < Size || bitsOf(From) - bitsOf(To) < Size;
  if (Size >= ShortestErrand && Overlaps && __mpi2gpu_gpu_move(To, From, Size))
    return To;
  if (bitsOf(To) - bitsOf(From) >= Size)
    return memcpy(To, From, Size);
  copyDownwards(static_cast<char *>(To), static_cast<const char *>(From), Size);
  return To;
}

[[gnu::noinline]] void *memset(void *Block, int Value, size_t Size) {
  if (Size >= ShortestErrand && __mpi2gpu_gpu_fill(Block, Value, Size))
    return Block;
  uint64_t Pattern = uint8_t(Value) * 0x0101010101010101;
  char *At = static_cast<char *>(Block);
  char *End = At + Size;
#pragma nounroll
  while (At != End) {
    if (bitsOf(At) % sizeof(Widest) == 0 &&
        size_t(End - At) >= sizeof(Widest)) {
#pragma unroll 4
      for (; size_t(End - At) >= sizeof(Widest); At += sizeof(Widest))
        wordAt<Widest>(At) = Widest{} + uint32_t(Pattern);
      continue;
    }
    At += withWidestWord(bitsOf(At), End - At, [&]<typename Word>(Word) {
      wordAt<Word>(At) = Pattern;
    });
  }
  return Block;
}

[[gnu::noinline]] int memcmp(const void *First, const void *Second,
                             size_t Size) {
  const auto *A = static_cast<const char *>(First);
  const auto *B = static_cast<const char *>(Second);
  size_t Done = 0;
  if ((bitsOf(A) | bitsOf(B)) % 8 == 0)
    while (Size - Done >= 8 &&
           wordAt<uint64_t>(A + Done) == wordAt<uint64_t>(B + Done))
      Done += 8;
  for (; Done < Size; ++Done)
    if (A[Done] != B[Done])
      return uint8_t(A[Done]) - uint8_t(B[Done]);
  return 0;
}

int bcmp(const void *A, const void *B, size_t Size) {
  return memcmp(A, B, Size);
}
