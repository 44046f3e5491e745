#include "core/Tally.h"

#include "core/Spread.h"

namespace mpi2gpu::core {

static uint64_t runningSumAcross(Team &All, Agenda Purpose, uint64_t Own) {
  Team &Near = All.near();
  uint64_t *Sums = gatherTable(All, Purpose, Own);
  for (int Member = 1; Near.index() == 0 && Member < All.size(); ++Member)
    Sums[Member] =
        __builtin_elementwise_add_sat(Sums[Member], Sums[Member - 1]);
  Near.meet(Purpose);
  const uint64_t Sum = Sums[All.index()];
  Near.meet(Purpose);
  if (Near.index() == 0)
    platform::release(Sums);
  return Sum;
}

uint64_t runningSum(Team &All, Agenda Purpose, uint64_t Own) {
  if (All.isSpread())
    return runningSumAcross(All, Purpose, Own);
  // After each meeting a member's sum reaches this many times as far back.
  constexpr int64_t Ways = 16;
  uint64_t Sum = Own;
  for (int64_t Reach = 1; Reach < All.size(); Reach *= Ways) {
    All.nextPost().as<uint64_t>() = Sum;
    const uint32_t Meeting = All.meet(Purpose);
    const int64_t Farthest = max<int64_t>(All.index() - (Ways - 1) * Reach, 0);
    for (int64_t Other = All.index() - Reach; Other >= Farthest; Other -= Reach)
      Sum = __builtin_elementwise_add_sat(
          Sum, All.postOf(Other, Meeting).as<uint64_t>());
  }
  return Sum;
}

int32_t maximum(Team &All, Agenda Purpose, int32_t Own) {
  static constexpr Layout Integer = Layout::dense(sizeof Own);
  static constexpr Reduction Larger{
      &Integer, Operator::Max, {{Number::Signed, sizeof Own}}};
  All.near().nextPost().as<int32_t>() = Own;
  return *reinterpret_cast<const int32_t *>(
      All.meetAndReduce(Purpose, Larger, 1));
}

} // namespace mpi2gpu::core
