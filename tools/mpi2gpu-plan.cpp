// Prints what the planner makes of a collective operation.

#include "CommandLine/Help.h"
#include "plan/planner/Devices.h"
#include "plan/planner/Planner.h"

#include <CLI/CLI.hpp>
#include <cstdio>
#include <cstring>

using namespace mpi2gpu::plan;

namespace {

struct Question {
  std::string Name;
  int Ranks = 4;
  int Hosts = 1;
  int Rank = 0;
  int Root = 0;
  size_t Bytes = 8;
  std::string Override;
  bool InPlace = false;
  bool Commutes = false;
  bool IsUnplanned = false;
};

class Printer final : public Schedule {
  static std::string text(const Region &Part) {
    if (Part.Length == 0)
      return "nothing";
    std::string Name = Part.In == Region::Scratch ? "scratch"
                       : Part.In == Region::Send  ? "send"
                                                  : "receive";
    if (Part.Block != 0)
      Name += ' ' + std::to_string(Part.Block);
    return Name + " [" + std::to_string(Part.Offset) + ", " +
           std::to_string(Part.Offset + Part.Length) + ")";
  }

  void add(const Step &Next) override {
    const std::string To = text(Next.To), From = text(Next.From);
    const std::string Peer = "rank " + std::to_string(Next.Peer);
    const std::string Lines[] = {"put    " + From + " for " + Peer,
                                 "get    " + To + " = " + Peer,
                                 "fold   " + To + " = " + Peer + " op " + From,
                                 "copy   " + To + " = " + From,
                                 "reduce " + To + " = " + From + " op " + To,
                                 "wait"};
    printf("  %s\n", Lines[Next.Kind].c_str());
  }
};

} // namespace

static void listAlgorithms() {
  for (const Operation *Kind : Operations) {
    printf("%-15s", Kind->Name);
    for (const Algorithm *Method : *Kind)
      printf(" %s", Method->Name);
    printf("\n");
  }
}

static void print(const Operation &Kind, const Problem &Task,
                  const char *Override) {
  const Algorithm &Best = choose(Kind, Task, DeviceModel, Override);
  printf("predicted cost:\n");
  for (const Algorithm *Method : Kind)
    if (Method->Applies(Task))
      printf("%c %-13s %12.2f us\n", Method == &Best ? '*' : ' ', Method->Name,
             Method->Cost(Task, DeviceModel) / 1000);
    else
      printf("  %-13s does not apply\n", Method->Name);
  printf("steps of rank %d:\n", Task.Self);
  Printer Steps;
  Steps.writeAll(Best.Write, Task);
  printf("scratch memory: %zu bytes\n", Steps.scratchBytes());
}

static void answer(const Operation &Kind, const Question &Asked) {
  const Limits Bounds = Asked.IsUnplanned ? Unplanned : Planned;
  const Span All{0, Asked.Ranks};
  std::vector<int> Starts;
  for (int64_t Host = 0; Host <= Asked.Hosts; ++Host)
    Starts.push_back(int(Host * Asked.Ranks / Asked.Hosts));
  Problem Task{
      {Asked.Rank, All, All},
      {{Asked.Bytes}, {Asked.Bytes}},
      {.Scale = &Kind == &Barrier
                    ? 0
                    : Asked.Bytes * (&Kind == &ReduceScatter ? Asked.Ranks : 1),
       .Unit = Asked.Bytes % 8 ? 1U : 8U,
       .Commutes = Asked.Commutes || findOverride(Kind, Asked.Override.c_str()),
       .SegmentBytes = Bounds.SegmentBytes,
       .MostPeers = Bounds.MostPeers,
       .Machine = {Starts.data(), Asked.Hosts}},
      Asked.Root,
      Asked.InPlace &&
          (Asked.Rank == Asked.Root || (&Kind != &Gather && &Kind != &Reduce))};

  // A ring: the neighbours of rank R are at 2R in this list.
  std::vector<int> Ring;
  std::vector<Pattern> Patterns;
  if (&Kind == &Neighbour) {
    for (int Rank = 0; Rank < Asked.Ranks; ++Rank)
      Ring.insert(Ring.end(),
                  {(Rank ? Rank : Asked.Ranks) - 1, (Rank + 1) % Asked.Ranks});
    for (size_t First = 0; First < Ring.size(); First += 2) {
      const Side Both{Asked.Bytes, nullptr, &Ring[First], 2};
      Patterns.push_back({Both, Both});
    }
    static_cast<Pattern &>(Task) = Patterns[Asked.Rank];
    Task.IsVaried = true;
    Task.Degree = 2;
    if (!Asked.IsUnplanned)
      Task.Mates = &Patterns[Starts[Task.Machine.find(Asked.Rank)]];
  }
  print(Kind, Task, Asked.Override.c_str());
}

static void answer(const Question &Asked) {
  if (Asked.Rank >= Asked.Ranks || Asked.Root >= Asked.Ranks ||
      Asked.Hosts > Asked.Ranks)
    throw std::runtime_error(
        "--rank and --root must be below --ranks, and --hosts at most that");
  if (const char *Mistake = findMistake(Asked.Override.c_str()))
    throw std::runtime_error(
        "'" + std::string(Mistake, strcspn(Mistake, ",")) +
        "' names no algorithm; mpi2gpu-plan alone lists them");
  if (Asked.Name.empty())
    return listAlgorithms();
  for (const Operation *Kind : Operations)
    if (Asked.Name == Kind->Name)
      return answer(*Kind, Asked);
  throw std::runtime_error("'" + Asked.Name +
                           "' is no operation; mpi2gpu-plan alone lists them");
}

static void declareOptions(CLI::App &Command, Question &Asked) {
  const CLI::Range Positive(1, 1 << 22), Index(0, 1 << 22);
  auto Add = [&](const char *Names, const char *ValueName, auto &Value,
                 const char *Help) {
    return Command.add_option(Names, Value, Help)
        ->option_text(ValueName)
        ->capture_default_str();
  };
  Command.add_option("operation", Asked.Name);
  Add("-n,--ranks", "N", Asked.Ranks, "how many take part")->check(Positive);
  Add("--hosts", "H", Asked.Hosts, "the hosts or GPUs that share them")
      ->check(Positive);
  Add("--rank", "R", Asked.Rank, "whose steps to print")->check(Index);
  Add("--root", "R", Asked.Root, "the root, if there is one")->check(Index);
  Add("--bytes", "SIZE", Asked.Bytes, "of a block, or of a reduction's result")
      ->transform(CLI::AsSizeValue(false))
      ->check(CLI::Range(size_t(0), size_t(1) << 40));
  Add("--plan", "LIST", Asked.Override, "an override, as for rv1run")
      ->envname(OverrideVariable);
  Command.add_flag("--in-place", Asked.InPlace, "with MPI_IN_PLACE");
  Command.add_flag("--integers", Asked.Commutes,
                   "a reduction may reorder its operands");
  Command.add_flag("--nonblocking", Asked.IsUnplanned,
                   "for a call that is not persistent");
  Command.set_version_flag("--version", "mpi2gpu-plan " MPI2GPU_VERSION);
  mpi2gpu::HelpPage{"mpi2gpu-plan [OPERATION] [OPTIONS]"}.attachTo(Command);
}

int main(int Count, char **Arguments) try {
  CLI::App Command(
      "Prints the predicted cost of each algorithm for a collective operation, "
      "such as allreduce, and one rank's steps in the chosen one. For neighbor "
      "the ranks form a ring. Alone, it lists the operations and their "
      "algorithms.");
  Question Asked;
  declareOptions(Command, Asked);
  CLI11_PARSE(Command, Count, Arguments);
  answer(Asked);
  if (fflush(stdout) != 0 || ferror(stdout))
    throw std::system_error(errno, std::generic_category(),
                            "cannot write to stdout");
  return 0;
} catch (const std::exception &Failure) {
  fprintf(stderr, "mpi2gpu-plan: %s\n", Failure.what());
  return 1;
}
