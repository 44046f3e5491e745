// An element is updated atomically in one of three ways:
//
//   1. by the hardware's own instruction;
//   2. by a compare-and-swap;
//   3. with plain accesses under a lock.
//
// The first two agree with each other. The lock is for what is not a word, such
// as a pair, a byte or a misaligned number, and for arrays, on which it is many
// times faster. But a crowd at one counter must not queue for a lock. So a lock
// can be retired, and from then on the numbers that it covers go word by word,
// in arrays too. An operation on one number retires it, and so does one on a
// short array that finds it held.
//
// The address alone chooses the lock, so callers agree however they came by it.

#include "core/AtomicUpdate.h"

#include "core/PageLock.h"

namespace mpi2gpu::core {

constexpr size_t ShortestLongArray = 32;

static bool isAligned(const void *Address, size_t Width) {
  return (uintptr_t(Address) & (Width - 1)) == 0;
}

/// An atomic on the word round a narrower number would race with plain accesses
/// to its neighbours.
static bool isWord(const char *Address, size_t Size) {
  return Size >= sizeof(uint32_t) && isAligned(Address, Size);
}

static bool fitsWord(Element Type, const char *Address) {
  return Type.Second.Size == 0 && isWord(Address, Type.First.Size);
}

/// A number's bytes, as the low ones of an integer.
using Bits = uint64_t;

static Bits load(const void *At, size_t Size) {
  if (Size == 8 && isAligned(At, 8))
    return *static_cast<const uint64_t *>(At);
  if (Size == 4 && isAligned(At, 4))
    return *static_cast<const uint32_t *>(At);
  Bits Value = 0;
#pragma clang loop unroll(disable)
  while (Size > 0)
    Value = Value << 8 | static_cast<const uint8_t *>(At)[--Size];
  return Value;
}

static void store(void *At, size_t Size, Bits Value) {
  if (Size == 8 && isAligned(At, 8)) {
    *static_cast<uint64_t *>(At) = Value;
  } else if (Size == 4 && isAligned(At, 4)) {
    *static_cast<uint32_t *>(At) = Value;
  } else {
#pragma clang loop unroll(disable)
    for (size_t Index = 0; Index < Size; ++Index, Value >>= 8)
      static_cast<uint8_t *>(At)[Index] = Value;
  }
}

/// Replaces a word with what `Next` makes of it, and returns it.
template <typename Word, typename Function>
static Bits swapWord(char *Target, Function Next) {
  auto &Whole = Atomic<Word>::at(reinterpret_cast<Word *>(Target));
  for (Word Old = Whole.load(Relaxed);;) {
    const Word New = Next(Old);
    if (New == Old || Whole.compareExchange(Old, New, Relaxed))
      return Old;
  }
}

[[gnu::noinline]] static Bits applied(Operator Op, Number Type, Bits Operand,
                                      Bits Value) {
  if (Op == Operator::Replace)
    return Operand;
  if (Op != Operator::Keep)
    combine(Op, {Type}, &Operand, &Value, 1);
  return Value;
}

template <typename Word>
static Bits updateNumber(Operator Op, Number Type, char *Target, Word Operand) {
  auto &Whole = Atomic<Word>::at(reinterpret_cast<Word *>(Target));
  if (Op == Operator::Keep)
    return Whole.load(Relaxed);
  if (Op == Operator::Replace)
    return Whole.exchange(Operand, Relaxed);
  if (Op == Operator::Sum && Type.Kind != Number::Real)
    return Whole.fetchAdd(Operand, Relaxed);
  // A GPU adds floats too, but loses the subnormal ones.
  if constexpr (sizeof(Word) == sizeof(double))
    if (Op == Operator::Sum)
      return __builtin_bit_cast(
          Bits, platform::fetchAddReal(reinterpret_cast<double *>(Target),
                                       __builtin_bit_cast(double, Operand)));
  if (Op == Operator::BitAnd)
    return Whole.fetchAnd(Operand, Relaxed);
  if (Op == Operator::BitOr)
    return Whole.fetchOr(Operand, Relaxed);
  if (Op == Operator::BitXor)
    return Whole.fetchXor(Operand, Relaxed);
  return swapWord<Word>(
      Target, [&](Bits Former) { return applied(Op, Type, Operand, Former); });
}

Mechanism mechanismFor(Operator Op, Number Type) {
  if (!isWord(nullptr, Type.Size))
    return Mechanism::Lock;
  const bool IsFloat = Type == Number{Number::Real, sizeof(float)};
  const bool IsNative = Op == Operator::Keep || Op == Operator::Replace ||
                        (Op == Operator::Sum && !IsFloat) ||
                        (Op >= Operator::BitAnd && Op <= Operator::BitXor);
  return IsNative ? Mechanism::Native : Mechanism::CompareAndSwap;
}

template <typename Word>
static Word updateWord(const WordUpdate &How, char *Target) {
  auto &Whole = Atomic<Word>::at(reinterpret_cast<Word *>(Target));
  Word Found = How.Expected;
  switch (How.Op) {
  case WordUpdate::Load:
    return Whole.load(Relaxed);
  case WordUpdate::Swap:
    return Whole.exchange(How.Operand, Relaxed);
  case WordUpdate::CompareAndSwap:
    Whole.compareExchange(Found, How.Operand, Relaxed);
    return Found;
  case WordUpdate::Add:
    return Whole.fetchAdd(How.Operand, Relaxed);
  case WordUpdate::And:
    return Whole.fetchAnd(How.Operand, Relaxed);
  case WordUpdate::Or:
    return Whole.fetchOr(How.Operand, Relaxed);
  case WordUpdate::Xor:
    return Whole.fetchXor(How.Operand, Relaxed);
  }
}

uint64_t updateWordNear(const WordUpdate &How, char *Target) {
  if (!How.IsReserved)
    PageLock::of(Target).retire();
  return How.Size == 8 ? updateWord<uint64_t>(How, Target)
                       : updateWord<uint32_t>(How, Target);
}

void reserveForWords(const char *Memory, size_t Size) {
  for (const char *Page = Memory - uintptr_t(Memory) % PageSize;
       Page < Memory + Size; Page += PageSize)
    PageLock::of(Page).retire();
}

template <typename T> static void move(void *To, const void *From) {
  *static_cast<volatile T *>(To) = loadAtOnce(static_cast<const T *>(From));
}

void copyAtOnce(void *To, const void *From, size_t Size) {
  switch (isAligned(To, Size) && isAligned(From, Size) ? Size : 0) {
  case 8:
    return move<uint64_t>(To, From);
  case 4:
    return move<uint32_t>(To, From);
  case 2:
    return move<uint16_t>(To, From);
  case 1:
    return move<uint8_t>(To, From);
  default:
    return platform::copy(To, From, Size);
  }
}

[[gnu::noinline]] static void updateByWord(Operator Op, Number Type,
                                           char *Target, size_t Count,
                                           const char *Operands, char *Former) {
#pragma clang loop unroll(disable)
  for (size_t At = 0; At < Count * Type.Size; At += Type.Size) {
    const Bits Operand = Operands ? load(Operands + At, Type.Size) : 0;
    const Bits Old =
        Type.Size == 8 ? updateNumber<uint64_t>(Op, Type, Target + At, Operand)
                       : updateNumber<uint32_t>(Op, Type, Target + At, Operand);
    if (Former)
      store(Former + At, Type.Size, Old);
  }
}

[[gnu::noinline]] static void updatePlainly(const Update &How, char *Target,
                                            size_t Count, const char *Operands,
                                            char *Former) {
  const Layout &Type = *How.Type;
  const Buffer Current = Buffer::array(Target, Count, Type);
  if (Former)
    copy(Buffer::array(Former, Count, Type), Current);
  if (How.Op == Operator::Keep)
    return;
  if (How.Op == Operator::Replace)
    return copy(Current, Buffer::array(Operands, Count, Type));
  if (isAligned(Target, widthOf(How.Numbers)))
    return combine(How.Op, How.Numbers, Operands, Target, Count);

  Bits Aligned[2];
  const Buffer Spare = Buffer::array(Aligned, 1, Type);
  for (size_t Index = 0; Index < Count; ++Index) {
    const Buffer One = Current.slice(Index * Type.Size, Type.Size);
    copy(Spare, One);
    combine(How.Op, How.Numbers, elementAt(Operands, Index, Type), Aligned, 1);
    copy(One, Spare);
  }
}

/// `Operands` and `Former` are aligned arrays, or null if there are none.
[[gnu::noinline]] static void updateArray(const Update &How, char *Target,
                                          size_t Count, const char *Operands,
                                          char *Former) {
  const bool FitsWord = fitsWord(How.Numbers, Target);
  const int ExtentLog = __builtin_ctzl(How.Type->Extent);
  while (Count > 0) {
    const size_t ToLastByte = ~uintptr_t(Target) % PageSize;
    const size_t InPage = min(Count, (ToLastByte >> ExtentLog) + 1);
    PageLock &Lock = PageLock::of(Target);
    bool IsLocked = !FitsWord;
    if (IsLocked)
      Lock.lock();
    else if (How.Total >= ShortestLongArray)
      IsLocked = Lock.lockUnlessRetired();
    else
      IsLocked = Lock.lockOrRetire();

    // A single word may be a flag, which its owner polls without the lock.
    if (IsLocked && !(FitsWord && How.Total == 1))
      updatePlainly(How, Target, InPage, Operands, Former);
    else
      updateByWord(How.Op, How.Numbers.First, Target, InPage, Operands, Former);
    if (IsLocked)
      Lock.unlock();
    const size_t Step = InPage << ExtentLog;
    Count -= InPage;
    Target += Step;
    Operands += Operands ? Step : 0;
    Former += Former ? Step : 0;
  }
}

[[gnu::noinline]] static void updateInBatches(const Update &How, char *Target,
                                              size_t Count,
                                              const Buffer &Operands,
                                              const Buffer &Former) {
  const Layout &Type = *How.Type;
  Bits In[32], Out[32];
  const size_t Batch = sizeof In / Type.Extent;
  for (size_t Done = 0; Done < Count; Done += Batch) {
    const size_t Length = min(Batch, Count - Done);
    auto PartOf = [&](const Buffer &All) {
      return All.slice(Done * Type.Size, Length * Type.Size);
    };
    if (Operands.Size)
      copy(Buffer::array(In, Length, Type), PartOf(Operands));
    updateArray(How, elementAt(Target, Done, Type), Length,
                Operands.Size ? reinterpret_cast<char *>(In) : nullptr,
                Former.Size ? reinterpret_cast<char *>(Out) : nullptr);
    if (Former.Size)
      copy(PartOf(Former), Buffer::array(Out, Length, Type));
  }
}

void accumulateNear(const Update &How, char *Target, size_t Count,
                    const Buffer &Operands, const Buffer &Former) {
  auto IsArray = [&](const Buffer &Data) {
    return Data.Size == 0 ||
           (!Data.Shape && isAligned(Data.Address, widthOf(How.Numbers)));
  };
  const bool MovesRecord =
      (How.Op == Operator::Replace || How.Op == Operator::Keep) && Count > 1 &&
      Count * How.Type->Size <= LongestRecord;
  if (MovesRecord)
    PageLock::outerOf(Target).lock();
  if (How.Type->IsDense && IsArray(Operands) && IsArray(Former))
    updateArray(How, Target, Count, Operands.Size ? Operands.Address : nullptr,
                Former.Size ? Former.Address : nullptr);
  else
    updateInBatches(How, Target, Count, Operands, Former);
  if (MovesRecord)
    PageLock::outerOf(Target).unlock();
}

void fetchAndUpdateNear(const Update &How, char *Target, const void *Operand,
                        void *Former) {
  if (!fitsWord(How.Numbers, Target))
    return accumulateNear(How, Target, 1,
                          Buffer::array(Operand, Operand != nullptr, *How.Type),
                          Buffer::array(Former, 1, *How.Type));
  PageLock::of(Target).retire();
  updateByWord(How.Op, How.Numbers.First, Target, 1,
               static_cast<const char *>(Operand), static_cast<char *>(Former));
}

void compareAndSwapNear(char *Target, size_t Size, const void *Expected,
                        const void *Desired, void *Former) {
  const Bits Wanted = load(Expected, Size), New = load(Desired, Size);
  auto Next = [&](Bits Found) { return Found == Wanted ? New : Found; };
  PageLock &Lock = PageLock::of(Target);
  Bits Old;
  if (isWord(Target, Size)) {
    Lock.retire();
    Old = Size == 8 ? swapWord<uint64_t>(Target, Next)
                    : swapWord<uint32_t>(Target, Next);
  } else {
    Lock.lock();
    Old = load(Target, Size);
    store(Target, Size, Next(Old));
    Lock.unlock();
  }
  store(Former, Size, Old);
}

} // namespace mpi2gpu::core
