#include "plan/planner/Planner.h"

namespace mpi2gpu::plan {

/// What follows `Word` and `End` at the start of `Text`, or null. The end of
/// the text counts as a comma.
static const char *skip(const char *Text, const char *Word, char End) {
  for (; *Word; ++Text, ++Word)
    if (*Text != *Word)
      return nullptr;
  return *Text == End || (End == ',' && !*Text) ? Text + 1 : nullptr;
}

static const char *nextEntry(const char *Entry) {
  while (*Entry && *Entry != ',')
    ++Entry;
  return *Entry ? Entry + 1 : Entry;
}

static const Algorithm *namedBy(const Operation &Kind, const char *Entry) {
  if (const char *Rest = skip(Entry, Kind.Name, '='))
    Entry = Rest;
  for (const Algorithm *Method : Kind)
    if (skip(Entry, Method->Name, ','))
      return Method;
  return nullptr;
}

const Algorithm *findOverride(const Operation &Kind, const char *Override) {
  for (; Override && *Override; Override = nextEntry(Override))
    if (const Algorithm *Method = namedBy(Kind, Override))
      return Method;
  return nullptr;
}

const char *findMistake(const char *Override) {
  for (; Override && *Override; Override = nextEntry(Override)) {
    bool IsKnown = false;
    for (const Operation *Kind : Operations)
      IsKnown |= namedBy(*Kind, Override) != nullptr;
    if (!IsKnown)
      return Override;
  }
  return nullptr;
}

const Algorithm &choose(const Operation &Kind, const Problem &Task,
                        const Model &Costs, const char *Override) {
  if (const Algorithm *Named = findOverride(Kind, Override);
      Named && Named->Applies(Task))
    return *Named;
  const Algorithm *Best = Kind.Algorithms[0];
  // Two groups differ in size and data, so they would not agree on the costs.
  if (Task.joinsGroups() || Kind.AlgorithmCount == 1)
    return *Best;
  double Least = __builtin_inf();
  for (const Algorithm *Method : Kind) {
    if (!Method->Applies(Task))
      continue;
    if (const double Cost = Method->Cost(Task, Costs); Cost < Least) {
      Least = Cost;
      Best = Method;
    }
  }
  return *Best;
}

} // namespace mpi2gpu::plan
