#include "host/gpu/RollCaller.h"

#include <algorithm>
#include <ranges>
#include <utility>

using namespace std::chrono_literals;

namespace mpi2gpu::host {

using abi::RollCall;

static uint32_t threadsOf(const abi::Launch &Gpu) {
  return Gpu.DeviceRankCount + Gpu.RouteCount + Gpu.Gpu.Place.Copiers;
}

size_t rollCallBytes(const abi::Launch &Gpu) {
  return sizeof(RollCall) + threadsOf(Gpu) * sizeof(uint64_t);
}

RollCaller::RollCaller(std::span<const abi::Launch> Gpus)
    : FirstRank(Gpus.front().FirstRank) {
  for (const abi::Launch &Gpu : Gpus) {
    Rolls.push_back(Gpu.Gpu.Roll);
    RankCount += Gpu.DeviceRankCount;
    for (uint32_t Slot = 0; Slot < Gpu.DeviceRankCount; ++Slot)
      Threads.push_back({Gpu.Gpu.Roll->answers() + Slot});
  }
  for (const abi::Launch &Gpu : Gpus)
    for (uint32_t Index = Gpu.DeviceRankCount; Index < threadsOf(Gpu); ++Index)
      Threads.push_back({Gpu.Gpu.Roll->answers() + Index});
}

uint64_t RollCaller::Thread::read() const {
  return std::atomic_ref(*Answer).load(std::memory_order_acquire);
}

bool RollCaller::hasEnded(uint32_t Index) const {
  return Threads[Index].read() == RollCall::Ended;
}

/// Returns whether all have answered this round.
bool RollCaller::readAnswers() {
  for (; Answered < Threads.size(); ++Answered) {
    uint64_t Stretch = Threads[Answered].read();
    if (Stretch != RollCall::Ended) {
      Stretch -= RollCall::answer(Round, 0);
      if (Stretch > UINT32_MAX)
        return false;
    }
    HasChanged |= std::exchange(Threads[Answered].Stretch, Stretch) != Stretch;
  }
  return true;
}

void RollCaller::callRound(uint64_t Events) {
  EventsAtCall = Events;
  Answered = 0;
  HasChanged = false;
  ++Round;
  for (RollCall *Each : Rolls)
    std::atomic_ref(Each->Round).store(Round, std::memory_order_release);
}

std::optional<Standstill> RollCaller::findStandstill(uint64_t Events) {
  if (!readAnswers())
    return std::nullopt;
  // Once it is proved, it lasts until a packet moves.
  IsStill = !HasChanged && Events == EventsAtCall;
  if (!IsStill) {
    callRound(Events);
    return std::nullopt;
  }
  return Standstill{static_cast<uint32_t>(std::ranges::count_if(
      std::span(Threads).first(RankCount),
      [](const Thread &Each) { return Each.Stretch != RollCall::Ended; }))};
}

void RollCaller::setSurvey(uint32_t Number) {
  for (RollCall *Each : Rolls)
    std::atomic_ref(Each->Survey).store(Number, std::memory_order_release);
}

void RollCaller::beginSurvey() {
  HasSaidWhere.assign(RankCount, false);
  WillAllAnswer = IsStill;
  IsRelayed = false;
  LastNews = Clock::now();
  setSurvey(++Survey);
}

void RollCaller::noteAnswer(uint32_t Rank) {
  if (Rank - FirstRank < HasSaidWhere.size())
    HasSaidWhere[Rank - FirstRank] = true;
  LastNews = Clock::now();
}

/// A rank that computes never answers, so silence has to end the survey.
bool RollCaller::shouldWaitForAnswers() {
  if (!IsRelayed && std::ranges::all_of(Rolls, [&](RollCall *Each) {
        return std::atomic_ref(Each->RelayedSurvey).load() == Survey;
      })) {
    IsRelayed = true;
    LastNews = Clock::now();
  }
  if (Clock::now() > LastNews + (WillAllAnswer ? 30s : IsRelayed ? 1s : 4s))
    return false;
  for (uint32_t Index = 0; Index < RankCount; ++Index)
    if (!HasSaidWhere[Index] && !hasEnded(Index))
      return true;
  return false;
}

bool RollCaller::endSurvey(const Listener &Tell) {
  if (shouldWaitForAnswers())
    return false;
  setSurvey(0);
  using State = abi::Position::State;
  for (uint32_t Index = 0; Index < RankCount; ++Index)
    if (!HasSaidWhere[Index])
      Tell({{FirstRank + Index,
             hasEnded(Index) ? State::Ended : State::Running}});
  return true;
}

} // namespace mpi2gpu::host
