#include "host/observe/Timeline.h"

#include "host/Text.h"
#include "host/observe/Json.h"

#include <algorithm>
#include <cstring>

namespace mpi2gpu::host {
namespace {

using abi::TraceEvent;

class TimelineWriter {
public:
  TimelineWriter(const Timeline &Of,
                 const std::function<void(std::string)> &Write)
      : Of(Of), Write(Write) {}

  TraceTotals writeAll();

private:
  std::span<const TraceEvent> ringOf(uint32_t Index) const;
  uint64_t findOrigin() const;
  uint64_t sinceOrigin(uint64_t DeviceTime) const;
  std::string textField(const char *Name, abi::TextId Id);
  std::string describe(const TraceEvent &Event);
  void writeRank(uint32_t Index);

  const Timeline &Of;
  const std::function<void(std::string)> &Write;
  /// By the device's clock.
  uint64_t Origin = findOrigin();
  /// Perfetto takes process and thread 0 for the kernel's.
  std::string Process = concat(R"("pid":)", Of.Layout.FirstRank + 1);
  TraceTotals Totals;
};

} // namespace

void TraceTotals::include(const TraceTotals &Other) {
  Kept += Other.Kept;
  Dropped += Other.Dropped;
  LostTexts += Other.LostTexts;
}

static std::string microseconds(uint64_t Nanoseconds) {
  return concat(Nanoseconds / 1000, ".",
                std::to_string(1000 + Nanoseconds % 1000).substr(1));
}

static std::string numberField(const char *Name, int32_t Value) {
  if (Value == TraceEvent::Nothing)
    return "";
  return concat(",\"", Name,
                "\":", Value == TraceEvent::Any ? R"("any")" : concat(Value));
}

/// The part that is in use.
std::span<const TraceEvent> TimelineWriter::ringOf(uint32_t Index) const {
  uint64_t Room = Of.Traced.EventsPerRank;
  std::span<const TraceEvent> Ring(Of.Traced.Events + Index * Room, Room);
  return {Ring.begin(), std::ranges::find(Ring, 0U, &TraceEvent::Ordinal)};
}

uint64_t TimelineWriter::findOrigin() const {
  if (Of.Traced.Trace->KnowsClock)
    return static_cast<uint64_t>(Of.Origin) - Of.Traced.Trace->ClockOffset;
  // The job failed before the clocks were compared.
  uint64_t Earliest = UINT64_MAX;
  for (uint32_t Index = 0; Index != Of.Traced.TracedCount; ++Index)
    for (const TraceEvent &Event : ringOf(Index))
      Earliest = std::min(Earliest, Event.Begun);
  return Earliest;
}

uint64_t TimelineWriter::sinceOrigin(uint64_t DeviceTime) const {
  return std::max<int64_t>(DeviceTime - Origin, 0);
}

std::string TimelineWriter::textField(const char *Name, abi::TextId Id) {
  Totals.LostTexts += Id == abi::LostText;
  if (Id == abi::NoText || Id > abi::TraceHeader::TextCount)
    return "";
  const auto &Text = Of.Traced.Trace->Texts[Id - 1];
  return concat(",\"", Name,
                "\":", quoteForJson({Text, strnlen(Text, sizeof Text)}));
}

std::string TimelineWriter::describe(const TraceEvent &Event) {
  uint64_t Begun = sinceOrigin(Event.Begun);
  uint64_t Ended = Event.Ended ? sinceOrigin(Event.Ended) : Of.End - Of.Origin;
  return concat(R"("ph":"X","name":")", Of.Layout.CallNames[Event.Call],
                R"(","ts":)", microseconds(Begun), R"(,"dur":)",
                microseconds(std::max(Begun, Ended) - Begun),
                R"(,"args":{"bytes":)", Event.Bytes,
                numberField("peer", Event.Peer), numberField("tag", Event.Tag),
                textField("communicator", Event.Communicator),
                textField("source", Event.Site),
                Event.Ended ? "}" : R"(,"unfinished":true})");
}

void TimelineWriter::writeRank(uint32_t Index) {
  uint32_t Rank = Of.Layout.FirstRank + Of.Traced.FirstTraced + Index;
  auto WriteOwn = [&, Thread = concat(Process, R"(,"tid":)", Rank + 1)](
                      const auto &...Fields) {
    Write(concat("{", Thread, ",", Fields..., "}"));
  };
  WriteOwn(R"("ph":"M","name":"thread_name","args":{"name":"rank )", Rank,
           R"("})");

  std::span<const TraceEvent> Ring = ringOf(Index);
  std::vector<TraceEvent> Events(Ring.begin(), Ring.end());
  std::erase_if(Events, [&](const TraceEvent &Event) {
    return Event.Call >= Of.Layout.CallNames.size();
  });
  std::ranges::sort(Events, {}, &TraceEvent::Ordinal);
  if (!Events.empty() && Events.back().Ordinal > Events.size()) {
    uint64_t Dropped = Events.back().Ordinal - Events.size();
    Totals.Dropped += Dropped;
    WriteOwn(R"("ph":"i","s":"t","name":"earlier calls dropped","ts":)",
             microseconds(sinceOrigin(Events.front().Begun)),
             R"(,"args":{"calls":)", Dropped, "}");
  }
  Totals.Kept += Events.size();
  for (const TraceEvent &Event : Events)
    WriteOwn(describe(Event));
}

TraceTotals TimelineWriter::writeAll() {
  Write(concat("{", Process,
               R"(,"ph":"M","name":"process_name","args":{"name":)",
               quoteForJson(Of.Title), "}}"));
  for (uint32_t Index = 0; Index != Of.Traced.TracedCount; ++Index)
    writeRank(Index);
  return Totals;
}

TraceTotals
Timeline::write(const std::function<void(std::string)> &Write) const {
  return TimelineWriter(*this, Write).writeAll();
}

} // namespace mpi2gpu::host
