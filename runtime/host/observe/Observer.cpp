#include "host/observe/Observer.h"

#include "host/Text.h"
#include "host/observe/Json.h"

#include <cerrno>
#include <chrono>
#include <cstring>
#include <utility>

namespace mpi2gpu::host {

Observer::Observer(const JobOptions &Options,
                   std::function<void(const Note &)> Send)
    : Options(Options), Send(std::move(Send)) {}

int64_t Observer::clock() {
  using namespace std::chrono;
  return nanoseconds(steady_clock::now().time_since_epoch()).count();
}

void Observer::open(DeviceKind Chosen, bool IsFirstProcess) {
  Device = Chosen;
  if (Options.TraceFile.empty() || !IsFirstProcess)
    return;
  tracedCallsPerRank(Options);
  TraceFile = fopen(Options.TraceFile.c_str(), "we");
  if (!TraceFile)
    throw LaunchError("cannot write the trace to '", Options.TraceFile,
                      "': ", strerror(errno));
  writeTrace(R"({"displayTimeUnit":"ns","traceEvents":[)");
}

void Observer::addDevice(const Recording &Layout,
                         const abi::Observing &Observed) {
  if (!Observed.TracedCount)
    return;
  std::string Title = concat(
      program_invocation_short_name, " on ", nameOf(Device), ", ranks ",
      Layout.FirstRank, " to ", Layout.FirstRank + Layout.RankCount - 1,
      Device == DeviceKind::Sim ? " (simulated: not a GPU's times)" : "");
  Timelines.push_back({Layout, Observed, Title, Origin});
}

template <typename T>
void Observer::send(Part Kind, const T &Totals, std::string_view Name) {
  static_assert(std::is_trivially_copyable_v<T>);
  std::string_view Bytes(reinterpret_cast<const char *>(&Totals),
                         sizeof Totals);
  Send({Note::Topic::Observation, 0, int32_t(Kind), concat(Bytes, Name)});
}

/// Undoes `send`.
template <typename T> static void addTo(T &Totals, std::string_view Bytes) {
  T More;
  Bytes.copy(reinterpret_cast<char *>(&More), sizeof More);
  Totals.include(More);
}

void Observer::sendSummary(const Summary &OfDevice) {
  for (const auto &[Name, Totals] : OfDevice.Calls)
    send(Part::Call, Totals, Name);
  send(Part::Device, OfDevice.Rest);
}

void Observer::sendTraces() {
  // A note holds whole events, so the file is sound whichever of them arrive.
  Note Events{Note::Topic::Observation, 0, int32_t(Part::Events)};
  auto Flush = [&] {
    Send(Events);
    Events.Text.clear();
  };
  for (Timeline &Each : std::exchange(Timelines, {})) {
    Each.End = clock();
    TraceTotals Totals = Each.write([&](const std::string &Event) {
      if (Events.Text.size() + Event.size() + 2 > NotePacket::LongestText)
        Flush();
      Events.Text.append("\n").append(Event).append(",");
    });
    Flush();
    send(Part::Trace, Totals);
  }
}

void Observer::writeTrace(std::string_view Text) {
  if (TraceFile && !TraceError &&
      fwrite(Text.data(), 1, Text.size(), TraceFile) != Text.size())
    TraceError = errno;
}

void Observer::receive(const Note &Arrived) {
  const std::string &Text = Arrived.Text;
  switch (Part(Arrived.Value)) {
  case Part::Call:
    if (Text.size() > sizeof(CallTotals))
      addTo(Sum.Calls[Text.substr(sizeof(CallTotals))], Text);
    break;
  case Part::Device:
    addTo(Sum.Rest, Text);
    break;
  case Part::Events:
    writeTrace(Text);
    break;
  case Part::Trace:
    addTo(Traced, Text);
    break;
  }
}

std::string Observer::describeTrace() const {
  RankRange Ranks = tracedRanks(Options);
  std::string Text = concat("the trace has ", Traced.Kept, " calls of ranks ",
                            Ranks.First, " to ", Ranks.Last);
  if (uint64_t Others = Options.Ranks.value_or(1) - Ranks.size())
    Text += concat("; it leaves out ", Others, " ranks (see --trace-ranks)");
  if (Traced.Dropped)
    Text += concat("; it drops ", Traced.Dropped,
                   " earlier calls, since each rank keeps its last ",
                   tracedCallsPerRank(Options), " (see --trace-size)");
  if (Traced.LostTexts)
    Text +=
        concat("; ", Traced.LostTexts, " source lines and names found no room");
  return Text;
}

bool Observer::conclude(Console &Terminal, bool HasJobFailed) {
  if (!HasJobFailed && Sum.Rest.Outside.Ranks == Options.Ranks.value_or(1))
    Terminal.report(Sum.describe(Device));
  if (!TraceFile)
    return true;

  // JSON allows no comma after the last event.
  writeTrace(concat("\n", R"({"ph":"i","s":"g","pid":0,"tid":0,"ts":)",
                    (clock() - Origin) / 1000, R"(,"name":)",
                    HasJobFailed ? R"("job failed")" : R"("job ended")",
                    R"(,"args":{"remark":)", quoteForJson(describeTrace()),
                    "}}\n]}\n"));
  if (fclose(std::exchange(TraceFile, nullptr)) != 0 && !TraceError)
    TraceError = errno;
  Terminal.report(TraceError
                      ? concat("cannot write the trace to '", Options.TraceFile,
                               "': ", strerror(TraceError))
                      : concat(Options.TraceFile, ": ", describeTrace()));
  return !TraceError;
}

} // namespace mpi2gpu::host
