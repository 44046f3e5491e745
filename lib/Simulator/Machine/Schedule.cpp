#include "Simulator/Machine/Schedule.h"

namespace mpi2gpu::sim {

constexpr int64_t EqualBudget = 1024;
/// A random budget is a power of two, from 1 to 4,096.
constexpr unsigned RandomBudgets = 13;
/// The victim gets one in so many of its turns, unless nobody else can run.
constexpr unsigned StarvationPeriod = 128;
constexpr unsigned TurnsPerVictim = 8 * StarvationPeriod;

/// SplitMix64, which unlike <random> is the same with every standard library.
uint64_t Schedule::random() {
  uint64_t Value = State += 0x9E37'79B9'7F4A'7C15;
  Value = (Value ^ Value >> 30) * 0xBF58'476D'1CE4'E5B9;
  Value = (Value ^ Value >> 27) * 0x94D0'49BB'1331'11EB;
  return Value ^ Value >> 31;
}

unsigned Schedule::randomLane(LaneMask Lanes) {
  for (unsigned Skip = random() % std::popcount(Lanes); Skip; --Skip)
    Lanes &= Lanes - 1;
  return firstOf(Lanes);
}

void Schedule::shuffle() {
  for (size_t Count = Queue.size(); Count > 1; --Count)
    std::swap(Queue[Count - 1], Queue[random() % Count]);
}

Warp &Schedule::pop() {
  Warp &W = *Queue.front();
  Queue.pop_front();
  return W;
}

Turn Schedule::nextAtRandom() {
  std::swap(Queue.front(), Queue[random() % Queue.size()]);
  Warp &W = pop();
  int64_t Budget = int64_t{1} << random() % RandomBudgets;
  switch (random() % 8) {
  case 0:
    return {W, maskOf(randomLane(W.Runnable)), Budget};
  case 1:
    return {W, static_cast<LaneMask>(random()), Budget};
  default:
    return {W, AllLanes, Budget};
  }
}

Turn Schedule::nextButVictim() {
  if (!VictimWarp || !(VictimWarp->Live & Victim) ||
      VictimsTurns == TurnsPerVictim) {
    VictimWarp = Queue[random() % Queue.size()];
    Victim = maskOf(randomLane(VictimWarp->Runnable));
    VictimsTurns = 0;
  }
  Warp &W = pop();
  if (&W != VictimWarp || !(W.Runnable & Victim))
    return {W, AllLanes, EqualBudget};
  bool IsFed = ++VictimsTurns % StarvationPeriod == 0 ||
               (Queue.empty() && W.Runnable == Victim);
  return {W, IsFed ? Victim : ~Victim, EqualBudget};
}

Turn Schedule::next() {
  if (Rule == Policy::Random)
    return nextAtRandom();
  if (Rule == Policy::StarveOne)
    return nextButVictim();
  return {pop(), AllLanes, EqualBudget};
}

} // namespace mpi2gpu::sim
