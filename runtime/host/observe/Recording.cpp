#include "host/observe/Recording.h"

#include "host/Text.h"

#include <algorithm>

namespace mpi2gpu::host {

using abi::TraceEvent;
using abi::TraceHeader;

RankRange tracedRanks(const JobOptions &Options) {
  // About as many as a viewer can show.
  constexpr RankRange Default{0, 1023};
  uint32_t Ranks = Options.Ranks.value_or(1);
  auto [First, Last] = Options.TracedRanks.value_or(Default);
  if (First >= Ranks)
    throw LaunchError("--trace-ranks starts at ", First,
                      ", and the job's last rank is ", Ranks - 1);
  return {First, std::min(Last, Ranks - 1)};
}

uint32_t tracedCallsPerRank(const JobOptions &Options) {
  uint64_t Least = tracedRanks(Options).size() * sizeof(TraceEvent);
  if (Options.TraceSize < Least)
    throw LaunchError("a trace of ", tracedRanks(Options).size(),
                      " ranks needs at least ", Size{Least},
                      "; raise --trace-size, or narrow --trace-ranks");
  return std::min<uint64_t>(Options.TraceSize / Least, UINT32_MAX);
}

Recording::Recording(const JobOptions &Options, abi::ObservedCalls Calls,
                     const abi::Launch &Launch)
    : CallNames(Calls.Names, Calls.Count), FirstRank(Launch.FirstRank),
      RankCount(Launch.DeviceRankCount) {
  if (Options.TraceFile.empty())
    return;
  auto [First, Last] = tracedRanks(Options);
  uint32_t End = FirstRank + RankCount;
  Shape.FirstTraced = std::clamp(First, FirstRank, End) - FirstRank;
  Shape.TracedCount =
      std::clamp(Last + 1, FirstRank, End) - FirstRank - Shape.FirstTraced;
  Shape.EventsPerRank = tracedCallsPerRank(Options);
}

static uint64_t recordBytes(uint64_t Calls) {
  return sizeof(abi::RankRecord) + Calls * sizeof(abi::CallTally);
}

uint64_t Recording::bytesPerRank(const JobOptions &Options,
                                 abi::ObservedCalls Calls) {
  return Options.isObserved() ? recordBytes(Calls.Count) : 0;
}

uint64_t Recording::ledgerBytes() const {
  return TraceHeader::TextCount * sizeof(uint64_t) + sizeof(abi::HeapRecord) +
         RankCount * recordBytes(CallNames.size());
}

uint64_t Recording::traceBytes() const {
  uint64_t Events = uint64_t{Shape.TracedCount} * Shape.EventsPerRank;
  return Events ? sizeof(TraceHeader) + Events * sizeof(TraceEvent) : 0;
}

template <typename T> static void carve(T *&Part, char *&From, uint64_t Count) {
  Part = reinterpret_cast<T *>(From);
  From += Count * sizeof(T);
}

abi::Observing Recording::layOut(char *Ledger, char *Trace) const {
  abi::Observing Laid = Shape;
  carve(Laid.TextKeys, Ledger, TraceHeader::TextCount);
  carve(Laid.Heap, Ledger, 1);
  carve(Laid.Ranks, Ledger, RankCount);
  carve(Laid.Tallies, Ledger, RankCount * CallNames.size());
  if (Trace) {
    carve(Laid.Trace, Trace, 1);
    carve(Laid.Events, Trace, 0);
  }
  return Laid;
}

} // namespace mpi2gpu::host
