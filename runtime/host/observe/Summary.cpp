#include "host/observe/Summary.h"

#include "host/Text.h"

#include <algorithm>
#include <cinttypes>

namespace mpi2gpu::host {

static constexpr double Nanosecond = 1e-9;

void Largest::include(const Largest &Other) {
  if (Other.Value > Value || (Other.Value == Value && Other.Rank < Rank))
    *this = Other;
}

void CallTotals::include(const CallTotals &Other) {
  Ranks += Other.Ranks;
  Calls += Other.Calls;
  Bytes += Other.Bytes;
  Seconds += Other.Seconds;
  Slowest.include(Other.Slowest);
}

void DeviceTotals::include(const DeviceTotals &Other) {
  Devices += Other.Devices;
  Outside.include(Other.Outside);
  LifeSeconds += Other.LifeSeconds;
  HeapPeaks += Other.HeapPeaks;
  HeapRoom += Other.HeapRoom;
  LargestHeapPeak = std::max(LargestHeapPeak, Other.LargestHeapPeak);
  Stack.include(Other.Stack);
  HardwareStack.include(Other.HardwareStack);
}

static CallTotals totalsOf(const abi::CallTally &Tally, uint32_t Rank) {
  return {1, Tally.Calls, Tally.Bytes, Tally.Nanoseconds * Nanosecond,
          Largest{Tally.Nanoseconds, Rank}};
}

Summary Summary::of(const Recording &Layout, const abi::Observing &Ledger,
                    uint64_t ArenaSize, abi::StackPeaks Room) {
  Summary Sum;
  std::vector<uint64_t> InCalls(Layout.RankCount);
  const abi::CallTally *Tally = Ledger.Tallies;
  for (const char *Name : Layout.CallNames) {
    CallTotals Totals;
    for (uint32_t Slot = 0; Slot != Layout.RankCount; ++Slot, ++Tally) {
      InCalls[Slot] += Tally->Nanoseconds;
      if (Tally->Calls)
        Totals.include(totalsOf(*Tally, Layout.FirstRank + Slot));
    }
    if (Totals.Calls)
      Sum.Calls[Name] = Totals;
  }

  DeviceTotals &Rest = Sum.Rest;
  Rest.Devices = 1;
  Rest.HeapPeaks = Rest.LargestHeapPeak = Ledger.Heap->Peak;
  Rest.HeapRoom = ArenaSize;
  for (uint32_t Slot = 0; Slot != Layout.RankCount; ++Slot) {
    const abi::RankRecord &Its = Ledger.Ranks[Slot];
    uint32_t Rank = Layout.FirstRank + Slot;
    uint64_t Life = Its.Ended - Its.Started;
    Rest.LifeSeconds += Life * Nanosecond;
    // A call that a callback makes also counts in the one around it.
    Rest.Outside.include(
        totalsOf({.Nanoseconds = Life - std::min(Life, InCalls[Slot])}, Rank));
    Rest.Stack.include({Its.Stack.RankStack, Rank, Room.RankStack});
    Rest.HardwareStack.include(
        {Its.Stack.HardwareStack, Rank, Room.HardwareStack});
  }
  return Sum;
}

static std::string lineOf(const std::string &Name, const CallTotals &Row,
                          const DeviceTotals &Job) {
  char Text[192];
  snprintf(Text, sizeof Text,
           "\n  %-26s %7" PRIu64 " %11" PRIu64 " %14" PRIu64
           " %5.1f%% %11.6f %11.6f %7" PRIu32,
           Name.c_str(), Row.Ranks, Row.Calls, Row.Bytes,
           Job.LifeSeconds > 0 ? 100 * Row.Seconds / Job.LifeSeconds : 0,
           Row.Seconds / Row.Ranks, Row.Slowest.Value * Nanosecond,
           Row.Slowest.Rank);
  return Text;
}

static std::string describePeak(const char *Of, const Largest &Peak) {
  return concat("\npeak ", Of, ": ", Size{Peak.Value}, " of ", Size{Peak.Room},
                ", in rank ", Peak.Rank);
}

std::string Summary::describe(DeviceKind Device) const {
  uint64_t Ranks = Rest.Outside.Ranks;
  std::string Text = concat(
      "MPI calls of ", Ranks, Ranks == 1 ? " rank" : " ranks", " on ",
      nameOf(Device),
      Device == DeviceKind::Sim
          ? "; the times are the simulator's, and say nothing about a GPU"
          : "",
      "\n  call                         ranks       calls          bytes  "
      "share      mean s      most s in rank");
  std::vector<std::pair<std::string, CallTotals>> Rows(Calls.begin(),
                                                       Calls.end());
  std::ranges::sort(Rows, std::greater{},
                    [](const auto &Row) { return Row.second.Seconds; });
  for (const auto &[Name, Row] : Rows)
    Text += lineOf(Name, Row, Rest);
  Text += lineOf("(between)", Rest.Outside, Rest);

  Text +=
      concat("\npeak heap: ", Size{Rest.HeapPeaks}, " of ", Size{Rest.HeapRoom},
             ", or ", Size{Rest.HeapPeaks / Ranks}, " a rank");
  if (Rest.Devices > 1)
    Text += concat("; at most ", Size{Rest.LargestHeapPeak}, " on one of ",
                   Rest.Devices, " devices");
  Text += describePeak("stack", Rest.Stack);
  if (Rest.HardwareStack.Value)
    Text += describePeak("hardware stack in recursion", Rest.HardwareStack);
  return Text;
}

} // namespace mpi2gpu::host
