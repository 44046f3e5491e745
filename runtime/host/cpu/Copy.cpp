#include "host/cpu/Copy.h"

#include "host/Spinning.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>

namespace mpi2gpu::host {
namespace {

constexpr size_t PartSize = 32 << 10;
constexpr size_t ShortestShared = 4 * PartSize;
constexpr size_t ShortestWorthWaking = 2 << 20;

/// The parts that nobody has taken. The owner takes from the front and helpers
/// from the back, so that a repeated copy finds each part in the same cache.
struct alignas(8) Parts {
  uint32_t Front, Back;
};

/// One copy is on offer at a time. Its fields are read only by whoever holds a
/// part, and so cannot change meanwhile.
struct {
  alignas(64) std::atomic<Parts> Left;
  std::atomic<uint32_t> Unfinished;
  char *To;
  const char *From;
  size_t Size;
  alignas(64) std::mutex Owner;
} Offer;

} // namespace

/// The C library would use the string instruction, which on AMD's processors is
/// ten times slower at some distances between the buffers.
#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
static void copyByLine(char *To, const char *From, size_t Size) {
  constexpr size_t Line = 64;
  if (Size < Line) {
    std::memcpy(To, From, Size);
    return;
  }
  std::memcpy(To, From, Line);
  for (size_t Offset = -reinterpret_cast<uintptr_t>(To) % Line;
       Offset + Line <= Size; Offset += Line) {
    std::memcpy(To + Offset, From + Offset, Line);
    // Keeps the loop from becoming one call.
    asm volatile("");
  }
  std::memcpy(To + Size - Line, From + Size - Line, Line);
}

static bool copyParts(bool FromFront) {
  uint32_t Copied = 0;
  for (Parts Seen = Offer.Left.load(std::memory_order_relaxed);
       Seen.Front != Seen.Back;) {
    const Parts Rest{Seen.Front + FromFront, Seen.Back - !FromFront};
    if (!Offer.Left.compare_exchange_weak(Seen, Rest,
                                          std::memory_order_acquire))
      continue;
    const size_t Offset = (FromFront ? Seen.Front : Rest.Back) * PartSize;
    copyByLine(Offer.To + Offset, Offer.From + Offset,
               std::min(PartSize, Offer.Size - Offset));
    ++Copied;
    Seen = Rest;
  }
  if (Copied)
    Offer.Unfinished.fetch_sub(Copied, std::memory_order_release);
  return Copied;
}

static thread_local bool IsHelping;

bool helpToCopy() {
  IsHelping = true;
  const bool HasHelped = copyParts(/*FromFront=*/false);
  IsHelping = false;
  return HasHelped;
}

bool isHelpingToCopy() { return IsHelping; }

void copyWithHelp(void *To, const void *From, size_t Size, void (&FindHelp)()) {
  auto *Target = static_cast<char *>(To);
  const auto *Source = static_cast<const char *>(From);
  if (Size < ShortestShared || !Offer.Owner.try_lock())
    return copyByLine(Target, Source, Size);
  std::scoped_lock Owned(std::adopt_lock, Offer.Owner);
  // A buffer that is too short should crash its rank, and not a helper.
  *static_cast<volatile char *>(Target + Size - 1) = Source[Size - 1];

  const auto Count = uint32_t((Size + PartSize - 1) / PartSize);
  Offer.To = Target;
  Offer.From = Source;
  Offer.Size = Size;
  Offer.Unfinished.store(Count, std::memory_order_relaxed);
  Offer.Left.store({0, Count}, std::memory_order_release);
  if (Size >= ShortestWorthWaking)
    FindHelp();
  copyParts(/*FromFront=*/true);
  for (uint32_t Attempt = 0; Offer.Unfinished.load(std::memory_order_acquire);)
    backOff(Attempt++);
}

} // namespace mpi2gpu::host
