#include "platform/gpu/RollCall.h"

#include "platform/Company.h"
#include "platform/Host.h"
#include "platform/Waiting.h"

namespace mpi2gpu::platform::target {

using State = abi::Position::State;
template <typename T> using Pinned = Atomic<T, Scope::System>;

MPI2GPU_SHARED Summons Summonses[Summons::Copies];

uint32_t Stretch;
uint32_t Passengers;
static uint32_t SeenRound, RoundsAnswered, AnsweredSurvey;
static uint32_t Polls, Relays;

/// A look at pinned memory takes longer than a pause.
constexpr uint32_t LooksPerRelay = 8;

static uint32_t slotCount() {
  return launch().DeviceRankCount + launch().RouteCount;
}

[[gnu::noinline]] static void relay() {
  abi::RollCall &Host = *launch().Gpu.Roll;
  const uint32_t Survey = Pinned<uint32_t>::at(&Host.Survey).load(Acquire);
  const uint64_t Word =
      uint64_t{Survey} << 32 | Pinned<uint32_t>::at(&Host.Round).load(Acquire);
  if (Word == Summonses[0].Word.load(Relaxed))
    return;
#pragma clang loop unroll(disable)
  for (Summons &Copy : Summonses)
    Copy.Word.store(Word, Release);
  Pinned<uint32_t>::at(&Host.RelayedSurvey).store(Survey, Release);
}

/// The last copier relays. A GPU that is full of ranks has none, and there the
/// last slot does: of a warp's lanes, the highest is never a passenger.
static bool isRelayingSlot() {
  return !hasCopyBlocks() && slot() + 1 == slotCount();
}

static void relayNowAndThen() {
  if (isRelayingSlot() && ++Relays % LooksPerRelay == 0)
    relay();
}

static void answer(uint32_t Thread, uint64_t Word) {
  Pinned<uint64_t>::at(launch().Gpu.Roll->answers() + Thread)
      .store(Word, Release);
}

/// Visits this rank's slot, and those of the passengers just below it.
static void forEachInCharge(auto Visit) {
#pragma clang loop unroll(disable)
  for (uint32_t Below = 0;; ++Below) {
    Visit(slot() - Below);
    if (Below == lane() || !(Passengers >> (lane() - Below - 1) & 1))
      return;
  }
}

static abi::Bytes bytesOfText(const char *Text) {
  return {Text, Text ? __builtin_strlen(Text) : 0};
}

[[gnu::noinline, gnu::cold]] static void sayWhere(State Is) {
  abi::Whereabouts Found{.At = {.Is = Is}};
  __mpi2gpu_locate_rank(Found);
  forEachInCharge([&](uint32_t Slot) {
    Found.At.Rank = launch().FirstRank + Slot;
    callHost(abi::HostCall::Locate, {bytesOf(Found.At),
                                     bytesOfText(Found.Call),
                                     {"", 1},
                                     bytesOfText(Found.Site)});
  });
}

static void answerSurvey(uint64_t Word, State Is) {
  const uint32_t Survey = Summons::surveyIn(Word);
  if (Survey == 0 || Survey == AnsweredSurvey || !isRankBlock())
    return;
  AnsweredSurvey = Survey;
  sayWhere(Is);
}

[[gnu::noinline, gnu::cold]] void attendRollCall(uint32_t Attempt) {
  relayNowAndThen();
  const uint64_t Word = summons().load(Acquire);
  answerSurvey(Word, State::Waiting);
  if (Attempt < abi::RollCall::LongWait)
    return;
  const bool IsNewWait = Attempt == abi::RollCall::LongWait;
  Stretch += IsNewWait;
  if (SeenRound != Summons::roundIn(Word)) {
    // The condition must first be tested again.
    SeenRound = Summons::roundIn(Word);
  } else if (RoundsAnswered != SeenRound + 1 || (IsNewWait && Passengers)) {
    RoundsAnswered = SeenRound + 1;
    forEachInCharge([](uint32_t Slot) {
      answer(Slot, abi::RollCall::answer(SeenRound, Stretch));
    });
  }
}

[[gnu::noinline, gnu::cold]] static void attendSurvey() {
  relayNowAndThen();
  answerSurvey(summons().load(Relaxed), State::Running);
}

void notePoll() {
  constexpr uint32_t PollsPerLook = 16;
  if (++Polls % PollsPerLook == 0)
    attendSurvey();
}

[[gnu::noinline]] void leaveRollCall(const Atomic<uint32_t> &AreRanksOver) {
  answer(slot(), abi::RollCall::Ended);
  if (isRelayingSlot())
    waitUntil([&] {
      relayNowAndThen();
      return AreRanksOver.load(Relaxed);
    });
}

void IdleCopier::attend() {
  if (++Looks % LooksPerRelay == 0 && Copier + 1 == launch().Gpu.Place.Copiers)
    relay();
  if (Looks < abi::RollCall::LongWait)
    return;
  const uint64_t Answer = abi::RollCall::answer(SeenRound, Taken);
  if (Answer != LastAnswer)
    answer(slotCount() + Copier, LastAnswer = Answer);
  SeenRound = Summons::roundIn(summons().load(Acquire));
}

void IdleCopier::leave() const {
  answer(slotCount() + Copier, abi::RollCall::Ended);
}

} // namespace mpi2gpu::platform::target
