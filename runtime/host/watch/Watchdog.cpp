#include "host/watch/Watchdog.h"

#include "host/Text.h"
#include "host/network/Network.h"

#include <csignal>

using namespace std::chrono_literals;

namespace mpi2gpu::host {

using Topic = Note::Topic;

static std::atomic<bool> IsAsked;

Watchdog::Watchdog(const JobOptions &Options, Network *Net, Sender Send)
    : Options(Options), Net(Net), Send(std::move(Send)) {
  struct sigaction Remember = {};
  Remember.sa_handler = [](int) { IsAsked = true; };
  Remember.sa_flags = SA_RESTART;
  sigaction(SIGUSR1, &Remember, nullptr);
}

bool Watchdog::hasFoundDeadlock() const {
  return FoundDeadlock || (Net && Net->lifeline().Deadlocked);
}

void Watchdog::takeAnswer(std::string_view Packed) {
  std::optional<abi::Position> At = unpackPosition(Packed);
  if (!At || !IsSurveying)
    return;
  Ranks->noteAnswer(At->Rank);
  Send({Topic::Whereabouts, 0, static_cast<int32_t>(OwnSurvey),
        std::string(Packed)});
}

void Watchdog::hear(const Note &Said) {
  if (Said.Value == 0 && !IsFailureExplained && !FailureToExplain)
    FailureToExplain = Clock::now();
  if (!Open || static_cast<uint32_t>(Said.Value) != Survey)
    return;
  Open->LastNews = Clock::now();
  if (Said.Text.empty())
    ++Open->ProcessesHeard;
  else
    Open->Found.add(Said.Text);
}

std::optional<Watchdog::Occasion> Watchdog::findOccasion() const {
  // The other ranks get a moment to arrive where they are going.
  if (FailureToExplain &&
      (hasFoundDeadlock() || Clock::now() > *FailureToExplain + 250ms))
    return Occasion::Failure;
  if (HasFailed)
    return std::nullopt;
  if (hasFoundDeadlock())
    return Occasion::Deadlock;
  if (IsInterrupted)
    return Occasion::Interrupt;
  if (Options.Timeout &&
      Clock::now() - Begun >= std::chrono::duration<double>(*Options.Timeout))
    return Occasion::Timeout;
  if (IsAsked.exchange(false))
    return Occasion::Question;
  return std::nullopt;
}

void Watchdog::surveyOwnRanks() {
  if (!IsSurveying && OwnSurvey != Survey) {
    OwnSurvey = Survey;
    IsSurveying = true;
    Ranks->beginSurvey();
  }
  if (IsSurveying && Ranks->endSurvey([this](const abi::Whereabouts &Found) {
        takeAnswer(packWhereabouts(Found));
      })) {
    IsSurveying = false;
    Send({Topic::Whereabouts, 0, static_cast<int32_t>(OwnSurvey)});
  }
}

bool Watchdog::isInquiryOver() const {
  // A process may be unable to answer, as while it compiles its PTX.
  Clock::duration Patience = Open->Why == Occasion::Deadlock ? 60s : 6s;
  return Open->ProcessesHeard == (Net ? Net->processCount() : 1) ||
         Clock::now() > Open->LastNews + Patience;
}

std::string Watchdog::describeInquiry() const {
  std::string Places = describePlaces(Open->Found);
  if (Open->Why == Occasion::Deadlock)
    return concat("deadlock: no rank can go on", Places,
                  describeCycle(Open->Found));
  if (Open->Why == Occasion::Failure)
    return "the ranks are:" + Places;
  int64_t Tenths = (Open->Begun - Begun) / 100ms;
  return concat(Open->Why == Occasion::Interrupt ? "interrupted"
                : Open->Why == Occasion::Timeout ? "--timeout ends the job"
                                                 : "where the ranks are",
                " after ", Tenths / 10, ".", Tenths % 10, " s:", Places);
}

std::optional<Watchdog::Report> Watchdog::tend() {
  if (!Ranks)
    return std::nullopt;
  if (Net && Net->process() != 0) {
    Survey = Net->lifeline().Survey;
  } else if (std::optional<Occasion> Why =
                 Open ? std::nullopt : findOccasion()) {
    Open.emplace(*Why, Options.Ranks.value_or(1));
    ++Survey;
    if (Net)
      Net->lifeline().Survey = Survey;
  }
  surveyOwnRanks();
  if (!Open || !isInquiryOver())
    return std::nullopt;
  Report Made{Open->Why, describeInquiry()};
  Open.reset();
  if (Made.Why == Occasion::Failure) {
    FailureToExplain.reset();
    IsFailureExplained = true;
  }
  return Made;
}

} // namespace mpi2gpu::host
