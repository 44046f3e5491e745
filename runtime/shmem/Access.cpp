#include "shmem/Access.h"

#include <shmemx.h>

namespace mpi2gpu::shmem {

namespace watched = core::watched;

/// A program may wait by fetching again and again, but most fetches are no such
/// wait and should not cost a switch of ranks.
static void pollSometimes() {
  constexpr uint32_t FetchesPerPoll = 32;
  static uint32_t Fetches;
  if (++Fetches % FetchesPerPoll == 0)
    core::poll();
}

size_t bytesOf(size_t Count, size_t Size) {
  size_t Bytes;
  if (__builtin_mul_overflow(Count, Size, &Bytes))
    refuse("%zu elements are more than memory holds", Count);
  return Bytes;
}

static void checkLocal(const void *Buffer) {
  if (!Buffer)
    refuse("the local buffer is null");
}

[[gnu::noinline]] void put(void *Target, const void *Source, size_t Count,
                           size_t Size, int Rank) {
  const size_t Bytes = bytesOf(Count, Size);
  if (Bytes == 0)
    return checkRank(Rank);
  checkLocal(Source);
  watched::put(Rank, locate(Target, Bytes, Rank).Address, Source, Bytes);
}

[[gnu::noinline]] void get(void *Target, const void *Source, size_t Count,
                           size_t Size, int Rank) {
  const size_t Bytes = bytesOf(Count, Size);
  if (Bytes == 0)
    return checkRank(Rank);
  checkLocal(Target);
  watched::get(Target, Rank, locate(Source, Bytes, Rank).Address, Bytes);
  pollSometimes();
}

/// The counterpart of the first element, once all are known to be symmetric.
static char *locateStrided(const void *First, ptrdiff_t Stride,
                           const Arrays &Data, int Rank) {
  const size_t Step = bytesOf(Stride < 0 ? -size_t(Stride) : Stride, Data.Size);
  const size_t Reach = bytesOf(Data.Count - 1, Step);
  const size_t Before = Stride < 0 ? Reach : 0;
  return Before + locate(core::Buffer::advance(First, -Before),
                         core::max(Reach, Reach + Data.Size), Rank)
                      .Address;
}

template <typename Function>
static void forEachElement(const Arrays &Data, const void *Target,
                           const void *Source, Function Move) {
#pragma clang loop unroll(disable)
  for (size_t Offset = 0, End = Data.bytes(); Offset < End; Offset += Data.Size)
    Move(core::Buffer::advance(Target, Offset * Data.TargetStride),
         core::Buffer::advance(Source, Offset * Data.SourceStride));
}

static bool isDense(const Arrays &Data) {
  return Data.Count <= 1 || (Data.TargetStride == 1 && Data.SourceStride == 1);
}

[[gnu::noinline]] void putStrided(const Arrays &Data, int Rank) {
  if (isDense(Data))
    return put(Data.Target, Data.Source, Data.Count, Data.Size, Rank);
  checkLocal(Data.Source);
  forEachElement(
      Data, locateStrided(Data.Target, Data.TargetStride, Data, Rank),
      Data.Source,
      [&](char *To, char *From) { watched::put(Rank, To, From, Data.Size); });
}

[[gnu::noinline]] void getStrided(const Arrays &Data, int Rank) {
  if (isDense(Data))
    return get(Data.Target, Data.Source, Data.Count, Data.Size, Rank);
  checkLocal(Data.Target);
  const core::far::Batch Together;
  forEachElement(
      Data, Data.Target,
      locateStrided(Data.Source, Data.SourceStride, Data, Rank),
      [&](char *To, char *From) { watched::get(To, Rank, From, Data.Size); });
}

void quiet() {
  core::complete();
  pollSometimes();
}

[[gnu::noinline]] uint64_t fetchAndUpdateWord(WordUpdate::Operation Op,
                                              size_t Size, const void *Target,
                                              uint64_t Operand,
                                              uint64_t Expected, int Rank) {
  const auto [Address, IsReserved] = locateNumber(Target, Size, Rank);
  pollSometimes();
  return watched::fetchAndUpdate(
      {Op, uint8_t(Size), IsReserved, Operand, Expected}, Rank, Address);
}

[[gnu::noinline]] void updateWord(WordUpdate::Operation Op, size_t Size,
                                  void *Target, uint64_t Operand, int Rank) {
  const auto [Address, IsReserved] = locateNumber(Target, Size, Rank);
  watched::update({Op, uint8_t(Size), IsReserved, Operand}, Rank, Address);
}

void Condition::check() const {
  locateNumber(Variable, Size, platform::rank());
  if (Comparison < SHMEM_CMP_EQ || Comparison > SHMEM_CMP_LE)
    refuse("%d is no comparison; use one such as SHMEM_CMP_EQ", Comparison);
}

template <typename T> static uint64_t load(const volatile void *At) {
  return core::loadAtOnce(static_cast<const volatile T *>(At));
}

[[gnu::noinline]] bool Condition::holds() const {
  // With the sign at the top and flipped, all types compare alike.
  auto Key = [&](uint64_t Number) {
    return Number << (64 - 8 * Size) ^ uint64_t(IsSigned) << 63;
  };
  const uint64_t Left = Key(Size == 8   ? load<uint64_t>(Variable)
                            : Size == 4 ? load<uint32_t>(Variable)
                                        : load<uint16_t>(Variable));
  const uint64_t Right = Key(Value);
  switch (Comparison) {
  case SHMEM_CMP_EQ:
    return Left == Right;
  case SHMEM_CMP_NE:
    return Left != Right;
  case SHMEM_CMP_GT:
    return Left > Right;
  case SHMEM_CMP_GE:
    return Left >= Right;
  case SHMEM_CMP_LT:
    return Left < Right;
  default:
    return Left <= Right;
  }
}

[[gnu::noinline]] void Condition::await() const {
  check();
  watched::await([&] { return holds(); });
}

[[gnu::noinline]] bool Condition::test() const {
  check();
  const bool Holds = holds();
  if (Holds)
    platform::fence(core::Acquire);
  else
    core::poll();
  return Holds;
}

} // namespace mpi2gpu::shmem

int shmemx_atomic_mechanism(int Kind, size_t Size, int Rank) {
  using namespace mpi2gpu;
  using core::Number, core::Operator;
  core::CurrentCall = __func__;
  shmem::checkRank(Rank);
  if (Kind < SHMEMX_ATOMIC_SWAP || Kind > SHMEMX_ATOMIC_OTHER)
    core::refuse("%d is no kind; use one such as SHMEMX_ATOMIC_ADD", Kind);
  if (__builtin_popcountl(Size) != 1 || Size > 8)
    core::refuse("the size is %zu, and must be 1, 2, 4 or 8", Size);
  if (!platform::isNear(Rank))
    return SHMEMX_BY_OWNER;
  constexpr Operator Examples[] = {Operator::Replace, Operator::Sum,
                                   Operator::BitXor, Operator::Sum,
                                   Operator::Max};
  const Number Type{Kind == SHMEMX_ATOMIC_REAL_ADD ? Number::Real
                                                   : Number::Signed,
                    uint8_t(Size)};
  return SHMEMX_BY_HARDWARE +
         int(core::mechanismFor(Examples[Kind - SHMEMX_ATOMIC_SWAP], Type));
}
