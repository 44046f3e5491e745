#include "pnbc/links/Copy.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <sys/mman.h>

namespace mpi2gpu::pnbc {

using Line = char __attribute__((vector_size(64)));

// On long data memcpy turns to a string instruction, which on some processors
// fetches another core's lines one at a time.
[[clang::no_builtin("memcpy")]] void copyCached(char *To, const char *From,
                                                size_t Bytes) {
  size_t At = 0;
  for (; At + sizeof(Line) <= Bytes; At += sizeof(Line))
    __builtin_memcpy_inline(To + At, From + At, sizeof(Line));
  if (At < Bytes)
    memcpy(To + At, From + At, Bytes - At);
}

void copyStreaming(char *To, const char *From, size_t Bytes) {
  size_t At = 0;
  for (; At + sizeof(Line) <= Bytes; At += sizeof(Line)) {
    Line Data;
    memcpy(&Data, From + At, sizeof Data);
    __builtin_nontemporal_store(Data, reinterpret_cast<Line *>(To + At));
  }
  memcpy(To + At, From + At, Bytes - At);
  // A release would not order such stores.
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void copyStreamed(char *To, const char *From, size_t Bytes) {
  // Several places at once keep more reads in flight.
  constexpr size_t Streams = 4;
  const size_t Share = Bytes / (Streams * sizeof(Line)) * sizeof(Line);
  for (size_t At = 0; At < Share; At += sizeof(Line))
    for (size_t Stream = 0; Stream < Streams; ++Stream)
      memcpy(To + Stream * Share + At, From + Stream * Share + At,
             sizeof(Line));
  copyCached(To + Streams * Share, From + Streams * Share,
             Bytes - Streams * Share);
}

void favourKernelCopies(const char *Buffer, size_t Bytes) {
  constexpr uintptr_t HugePage = 2 << 20;
  // MADV_COLLAPSE of Linux 6.1, which older headers lack.
  constexpr int Collapse = 25;
  // The pages at the ends take in their surroundings, which may be untouched.
  if (Bytes < HugePage / 8)
    return;
  const auto Start = reinterpret_cast<uintptr_t>(Buffer);
  for (uintptr_t Page = Start & -HugePage; Page < Start + Bytes;
       Page += HugePage)
    madvise(reinterpret_cast<void *>(Page), HugePage, Collapse);
}

CopyTuner::CopyTuner(std::optional<CopyMethod> Forced, size_t LongestTransfer,
                     unsigned Slots, bool HasKernel)
    : Slots(Slots) {
  // The kernel's way makes the sender wait, which is no part of what we time.
  constexpr size_t KernelBytes = 64 << 10;
  LastMethod = HasKernel && LongestTransfer >= KernelBytes
                   ? CopyMethod::Kernel
                   : CopyMethod::Streaming;
  if (!Forced)
    startTrials();
  else if (Forced != CopyMethod::Kernel || HasKernel)
    Order.Method = *Forced;
}

void CopyTuner::startTrials() {
  Order = {CopyMethod::Cached, /*IsTimed=*/true};
  BestCost = INFINITY;
  BytesUntilTrials = 0;
}

void CopyTuner::record(CopyMethod Method, size_t Bytes, uint64_t Nanoseconds) {
  if (!Order.IsTimed || Method != Order.Method)
    return;
  BytesUntilTrials += Bytes;
  // The caches take a turn of the ring to forget the method before.
  const unsigned WarmUp = Method == CopyMethod::Kernel ? 2 : Slots;
  if (Seen >= WarmUp)
    Samples[Seen - WarmUp] = double(Nanoseconds) / Bytes;
  if (++Seen == WarmUp + Samples.size())
    endTrial();
}

void CopyTuner::endTrial() {
  Seen = 0;
  std::ranges::sort(Samples);
  // The lower quartile, since disturbances mostly add time.
  if (const double Cost = Samples[Samples.size() / 4]; Cost < BestCost) {
    BestCost = Cost;
    Best = Order.Method;
  }
  if (Order.Method != LastMethod) {
    Order.Method = CopyMethod(int(Order.Method) + 1);
    return;
  }
  Reign = Best == Champion ? std::min(4 * Reign, 128U) : 8;
  Champion = Best;
  BytesUntilTrials *= Reign;
  Order = {Best, /*IsTimed=*/false};
}

void CopyTuner::count(size_t Bytes) {
  if (Order.IsTimed)
    return;
  if (BytesUntilTrials > Bytes)
    BytesUntilTrials -= Bytes;
  else
    startTrials();
}

} // namespace mpi2gpu::pnbc
