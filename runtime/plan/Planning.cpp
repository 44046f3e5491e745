// What members tell each other so that they can choose an algorithm together.

#include "plan/Choice.h"
#include "plan/Linker.h"
#include "plan/planner/Algorithms.h"

namespace mpi2gpu::plan {

/// Sets the terms that depend on all members' blocks.
static void compareBlocks(Arguments &Task, Channel Line) {
  static constexpr core::Layout Word{
      .Size = 8, .Extent = 8, .TrueExtent = 8, .IsDense = true};
  uint64_t Most[] = {Task.largestBlock(), uint64_t(Task.Send.Count)};
  const core::Blocks Both{.Address = Most, .Type = &Word, .Count = 2};
  Arguments Poll(Task, Task.Members);
  Poll.describe(
      {.Send = Both,
       .Receive = Both,
       .Combine = {&Word, core::Operator::Max, {{core::Number::Unsigned, 8}}},
       .InPlace = true});
  Execution(knomial::Allreduce.Write, Poll, Line).run();
  Task.Scale = Most[0];
  Task.Degree = int(Most[1]);
}

/// Writes an algorithm that needs the patterns of the whole host.
static void writeWithMates(Linker &Steps, Writer &Write, Arguments &Task,
                           Channel Line) {
  const Span Home = Task.Machine[Task.Machine.find(Task.Self)];
  core::GroupBuilder Picked;
  Picked.appendPicked(Task.Members, {Home.First, 1, Home.Size});
  const core::Group Mates = Picked.finish();
  Arguments Meeting({Task.Self - Home.First, {0, Home.Size}, {0, Home.Size}},
                    Mates);

  core::Vector<Pattern> Patterns;
  Patterns.resize(Home.Size);
  Meeting.setBlocks(Region::Send, Buffer::of<Pattern>(Task));
  Meeting.setBlocks(Region::Receive, Buffer::of(Patterns[0]), sizeof(Pattern));
  Execution(knomial::Allgather.Write, Meeting, Line).run();
  Task.Mates = Patterns.begin();
  Steps.writeAll(Write, Task);
  Task.Mates = nullptr;
  // The patterns point into the others' arguments.
  Execution(knomial::Barrier.Write, Meeting, Line).run();
  Mates.release();
}

void Program::link(const Operation &Kind, const char *Override, Channel Own) {
  Line = Own;
  Task.limitSegments(Planned.SegmentBytes);
  Task.MostPeers = Planned.MostPeers;
  if (Task.IsVaried && !Task.Combine.Type && !Task.joinsGroups())
    compareBlocks(Task, Line);

  // The patterns are gathered only if having them would change the choice.
  const Algorithm &Plain = choose(Kind, Task, Override);
  Task.Mates = &Task;
  const Algorithm &Best = choose(Kind, Task, Override);
  Task.Mates = nullptr;
  Linker Steps(*this, Best);
  if (&Best == &Plain)
    Steps.writeAll(Best.Write, Task);
  else
    writeWithMates(Steps, Best.Write, Task, Line);
  Steps.link();
}

} // namespace mpi2gpu::plan
