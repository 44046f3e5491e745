// A loop for each operator and type would be most of the code of a small
// program. So only the pairs that programs use on long arrays have their own,
// and one loop serves the rest by widening each number (Numbers.h).

#include "core/Arithmetic.h"

#include "core/Numbers.h"
#include "platform/Errand.h"

namespace mpi2gpu::core {

namespace {

/// The elements of an array that one thread combines.
struct Indices {
  size_t Count;
  uint32_t First;
  uint32_t Threads;

  /// A constant on the CPU, so that its loops are vectorised.
  size_t step() const { return platform::hasCopyBlocks() ? Threads : 1; }
  /// For the same array, with each element taken as several.
  Indices times(size_t Parts) const { return {Count * Parts, First, Threads}; }
};

struct CombineErrand : platform::Errand {
  Operator Op;
  Element Type;
  const void *In;
  void *InOut;
  size_t Count;
};

} // namespace

template <typename T, typename Function>
static void forEach(const void *In, void *InOut, Indices Mine, Function Apply) {
  const T *__restrict Left = static_cast<const T *>(In);
  T *__restrict Right = static_cast<T *>(InOut);
#pragma clang loop unroll(disable)
  for (size_t Index = Mine.First; Index < Mine.Count; Index += Mine.step())
    Right[Index] = Apply(Left[Index], Right[Index]);
}

template <typename T>
static void add(const void *In, void *InOut, Indices Mine) {
  forEach<T>(In, InOut, Mine, [](T A, T B) { return A + B; });
}

template <typename T>
static void select(Operator Op, const void *In, void *InOut, Indices Mine) {
  if (Op == Operator::Min)
    forEach<T>(In, InOut, Mine, [](T A, T B) { return A < B ? A : B; });
  else
    forEach<T>(In, InOut, Mine, [](T A, T B) { return A > B ? A : B; });
}

static void combineBits(Operator Op, const void *In, void *InOut,
                        Indices Mine) {
  using Word = uint32_t;
  if (Op == Operator::BitAnd)
    forEach<Word>(In, InOut, Mine, [](Word A, Word B) { return A & B; });
  else if (Op == Operator::BitOr)
    forEach<Word>(In, InOut, Mine, [](Word A, Word B) { return A | B; });
  else
    forEach<Word>(In, InOut, Mine, [](Word A, Word B) { return A ^ B; });
}

/// Returns false if there is no loop for this case.
static bool combineCommon(Operator Op, Number Type, const void *In, void *InOut,
                          Indices Mine) {
  bool IsWide = Type.Size == 8;
  bool Selects = Op == Operator::Min || Op == Operator::Max;
  if (Type.Size < 4 && (Type.Size != 1 || Op != Operator::Sum))
    return false;
  if (Type.Size == 1)
    add<uint8_t>(In, InOut, Mine);
  else if (Op == Operator::Sum && Type.Kind == Number::Real)
    (IsWide ? add<double>(In, InOut, Mine) : add<float>(In, InOut, Mine));
  else if (Op == Operator::Sum)
    (IsWide ? add<uint64_t>(In, InOut, Mine) : add<uint32_t>(In, InOut, Mine));
  else if (Selects && Type.Kind == Number::Real)
    (IsWide ? select<double>(Op, In, InOut, Mine)
            : select<float>(Op, In, InOut, Mine));
  else if (Selects && Type.Kind == Number::Signed && !IsWide)
    select<int32_t>(Op, In, InOut, Mine);
  else if (Op >= Operator::BitAnd && Op <= Operator::BitXor)
    combineBits(Op, In, InOut, Mine.times(Type.Size / 4));
  else
    return false;
  return true;
}

static void combinePair(Operator Op, Element Type, const char *In, char *InOut,
                        size_t SecondOffset) {
  Wide A = loadNumber(In, Type.First),
       A2 = loadNumber(In + SecondOffset, Type.Second);
  Wide B = loadNumber(InOut, Type.First);
  Wide B2 = loadNumber(InOut + SecondOffset, Type.Second);
  if (Op == Operator::Product) {
    Wide Imaginary = wide(real(A) * real(B2) + real(A2) * real(B));
    A = wide(real(A) * real(B) - real(A2) * real(B2));
    A2 = Imaginary;
  } else {
    bool Falls = Op == Operator::MinLocation;
    bool Wins = isLess(Falls ? A : B, Falls ? B : A, Type.First);
    bool Loses = isLess(Falls ? B : A, Falls ? A : B, Type.First);
    if (!Wins && (Loses || !isLess(A2, B2, Type.Second)))
      return;
  }
  storeNumber(InOut, Type.First, A);
  storeNumber(InOut + SecondOffset, Type.Second, A2);
}

static size_t extentOf(Element Type) {
  return Type.Second.Size ? 2 * widthOf(Type) : widthOf(Type);
}

[[gnu::noinline]] static void combineWidened(Operator Op, Element Type,
                                             const char *In, char *InOut,
                                             Indices Mine) {
#pragma clang loop unroll(disable)
  for (size_t Index = Mine.First; Index < Mine.Count; Index += Mine.step()) {
    const char *Left = In + Index * extentOf(Type);
    char *Right = InOut + Index * extentOf(Type);
    if (Type.Second.Size)
      combinePair(Op, Type, Left, Right, widthOf(Type));
    else
      storeNumber(Right, Type.First,
                  combineNumbers(Op, Type.First, loadNumber(Left, Type.First),
                                 loadNumber(Right, Type.First)));
  }
}

[[gnu::noinline]] void combineShare(Operator Op, Element Type, const void *In,
                                    void *InOut, size_t Count, uint32_t Thread,
                                    uint32_t Threads) {
  Indices Mine{Count, Thread, Threads};
  if (!combineCommon(Op, Type.First, In, InOut,
                     Mine.times(Type.Second.Size ? 2 : 1)))
    combineWidened(Op, Type, static_cast<const char *>(In),
                   static_cast<char *>(InOut), Mine);
}

static void shareOfCombine(platform::Errand &Self, uint32_t Thread,
                           uint32_t Threads) {
  auto &Work = static_cast<CombineErrand &>(Self);
  combineShare(Work.Op, Work.Type, Work.In, Work.InOut, Work.Count, Thread,
               Threads);
}

[[gnu::noinline]] static void delegateCombine(Operator Op, Element Type,
                                              const void *In, void *InOut,
                                              size_t Count) {
  // A thread has one element in flight, where in a copy it has 64 bytes.
  constexpr size_t Weight = 32;
  CombineErrand Work{{.Share = shareOfCombine, .Bytes = Count * Weight},
                     Op,
                     Type,
                     In,
                     InOut,
                     Count};
  platform::delegateTogether(Work);
}

void combine(Operator Op, Element Type, const void *In, void *InOut,
             size_t Count) {
  if (platform::isWorthDelegating(Count * extentOf(Type)))
    delegateCombine(Op, Type, In, InOut, Count);
  else
    combineShare(Op, Type, In, InOut, Count, 0, 1);
}

} // namespace mpi2gpu::core
