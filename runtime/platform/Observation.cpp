#include "platform/Observation.h"

#include "platform/CallSite.h"
#include "platform/Company.h"
#include "platform/Host.h"

namespace mpi2gpu::observation {

using namespace platform;

static const abi::Observing &observed() { return launch().Observed; }
static abi::RankRecord &ownRecord() { return observed().Ranks[target::slot()]; }

/// The host read its clock about half-way through the quickest of some calls.
static void compareClocks(abi::TraceHeader &Trace) {
  uint64_t Quickest = UINT64_MAX;
#pragma nounroll
  for (int Attempt = 0; Attempt != 4; ++Attempt) {
    uint64_t Asked = clock();
    int64_t Hosts =
        callHost(abi::HostCall::Clock, nullptr, 0, nullptr, 0).Value;
    if (uint64_t Taken = clock() - Asked; Taken < Quickest) {
      Quickest = Taken;
      Trace.ClockOffset = Hosts - (Asked + Taken / 2);
    }
  }
  Trace.KnowsClock = true;
}

[[gnu::noinline]] void beginRank() {
  const Company With = Company::now();
  if (isTraced() && target::slot() == observed().FirstTraced)
    compareClocks(*observed().Trace);
  With.rejoin();
  watchStack();
  ownRecord().Started = clock();
}

[[gnu::noinline]] void endRank() {
  ownRecord().Ended = clock();
  ownRecord().Stack = stackPeaks();
}

[[gnu::noinline]] void countHeap(int64_t Bytes) {
  abi::HeapRecord &Heap = *observed().Heap;
  Heap.Held += Bytes;
  if (Heap.Held > Heap.Peak)
    Heap.Peak = Heap.Held;
}

/// The first rank to come with a key copies the text for the host.
[[gnu::noinline]] static abi::TextId recordOnce(uint64_t Key,
                                                const char *Text) {
  constexpr uint32_t Count = abi::TraceHeader::TextCount, Patience = 64;
  constexpr uint64_t GoldenRatio = 0x9E37'79B9'7F4A'7C15;
  const uint32_t First = Key * GoldenRatio >> 32;
  for (uint32_t Step = 0; Step != Patience; ++Step) {
    const uint32_t Index = (First + Step) % Count;
    auto &Owner = Atomic<uint64_t>::at(&observed().TextKeys[Index]);
    uint64_t Found = Owner.load(Relaxed);
    if (!Found && Owner.compareExchange(Found, Key, Relaxed)) {
      char *Copy = observed().Trace->Texts[Index];
      for (uint32_t At = 0; At + 1 != abi::TraceHeader::TextBytes && Text[At];
           ++At)
        Copy[At] = Text[At];
      Found = Key;
    }
    if (Found == Key)
      return Index + 1;
  }
  return abi::LostText;
}

abi::TextId recordText(const char *Text) {
  // FNV-1a. No address, which is the key of a constant text, has the top bit.
  uint64_t Hash = 0xCBF2'9CE4'8422'2325;
  for (const char *Next = Text; *Next; ++Next)
    Hash = (Hash ^ static_cast<uint8_t>(*Next)) * 0x100'0000'01B3;
  return *Text ? recordOnce(Hash | uint64_t{1} << 63, Text) : abi::NoText;
}

/// A rank's events are a ring, since the last ones explain a failure.
static abi::TraceEvent &eventOf(uint64_t Ordinal) {
  const uint64_t Room = observed().EventsPerRank;
  const uint64_t Ring = target::slot() - observed().FirstTraced;
  return observed().Events[Ring * Room + (Ordinal - 1) % Room];
}

uint64_t traceCall(uint32_t Call, abi::TextId Communicator, int32_t Peer,
                   int32_t Tag, uint64_t Bytes, uint64_t Begun) {
  const char *Site = callSite();
  const abi::TextId Where =
      Site ? recordOnce(reinterpret_cast<uintptr_t>(Site), Site) : abi::NoText;
  const uint64_t Ordinal = ++ownRecord().TracedCalls;
  eventOf(Ordinal) = {Ordinal, Begun,          /*Ended=*/0, Bytes,       Peer,
                      Tag,     uint16_t(Call), Where,       Communicator};
  return Ordinal;
}

[[gnu::noinline]] void endCall(uint32_t Call, uint64_t Ordinal, uint64_t Begun,
                               uint64_t Bytes) {
  const uint64_t Now = clock();
  abi::CallTally &Tally =
      observed()
          .Tallies[uint64_t{Call} * launch().DeviceRankCount + target::slot()];
  ++Tally.Calls;
  Tally.Nanoseconds += Now - Begun;
  Tally.Bytes += Bytes;
  // The calls of a callback may have gone all round the ring.
  if (Ordinal && ownRecord().TracedCalls - Ordinal < observed().EventsPerRank)
    eventOf(Ordinal).Ended = Now;
}

} // namespace mpi2gpu::observation

/// The link step asks this before each call of MPI.
extern "C" [[gnu::always_inline]] bool __mpi2gpu_is_observed() {
  return mpi2gpu::observation::isOn();
}
