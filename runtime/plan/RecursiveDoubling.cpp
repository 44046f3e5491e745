// Scans in log2(N) steps, each with all the data of a segment. After the step
// of distance D a member has combined the 2D inputs that end with its own.
// Operators need not commute. For one group only.

#include "plan/Algorithms.h"
#include "plan/Segment.h"

namespace mpi2gpu::plan {

static bool scanSegment(const Collective &Call, Schedule &Plan,
                        bool IsExclusive) {
  const Segment Part(Call, Plan, Call.Send.Count);
  char *Output = Part.in(Call.Receive);
  char *Partial = IsExclusive ? Part.room(0) : Output;
  char *Earlier = Part.room(1);
  Plan.copy(Part.at(Partial), Part.input());

  for (int Distance = 1; Distance < Plan.Own.Size; Distance *= 2) {
    const bool HasEarlier = Plan.Self >= Distance;
    if (HasEarlier)
      Plan.get(Plan.Self - Distance, Part.at(Earlier));
    if (Plan.Self + Distance < Plan.Own.Size)
      Plan.put(Plan.Self + Distance, Part.at(Partial));
    Plan.wait();
    if (!HasEarlier)
      continue;
    Plan.reduce(Earlier, Partial, Part.Count);
    if (IsExclusive && Distance == 1)
      Plan.copy(Part.output(), Part.at(Earlier));
    else if (IsExclusive)
      Plan.reduce(Earlier, Output, Part.Count);
  }
  return !Part.IsLast;
}

bool scan(const Collective &Call, Schedule &Plan) {
  return scanSegment(Call, Plan, /*IsExclusive=*/false);
}

bool exclusiveScan(const Collective &Call, Schedule &Plan) {
  return scanSegment(Call, Plan, /*IsExclusive=*/true);
}

} // namespace mpi2gpu::plan
