#include "host/gpu/FaultText.h"

#include "host/Text.h"

#include <charconv>

namespace mpi2gpu::host {

/// Removes `Label` and a number from the front of `Text`, if they are there.
static bool takeNumber(std::string_view &Text, std::string_view Label,
                       uint32_t &Number) {
  if (!Text.starts_with(Label))
    return false;
  auto [End, Problem] = std::from_chars(Text.data() + Label.size(),
                                        Text.data() + Text.size(), Number);
  Text.remove_prefix(End - Text.data());
  return Problem == std::errc();
}

/// Nothing for a thread without a role.
static std::optional<std::string> nameThread(const Crew &Its, uint32_t Block,
                                             uint32_t Thread) {
  if (std::optional<uint32_t> Rank = Its.Threads.rankOf(Block, Thread))
    return concat("rank ", Its.FirstRank + *Rank);
  if (Block < Its.Threads.Place.RankBlocks)
    return std::nullopt;
  bool IsCourier =
      Thread == 0 && Block - Its.Threads.Place.RankBlocks < Its.Couriers;
  return concat(IsCourier ? "a courier" : "a copier", " beside rank ",
                Its.FirstRank);
}

/// Says what the driver's name for the commonest fault means, and drops the
/// calls through which every rank reaches `main`.
static std::string simplify(std::string Text) {
  constexpr std::string_view Illegal = "CUDA_ERROR_ILLEGAL_ADDRESS: ";
  if (Text.starts_with(Illegal))
    Text.insert(Illegal.size(), "invalid address: ");
  const std::string Caller = "\n    called from ";
  for (size_t Start; (Start = Text.find(Caller + "__mpi2gpu_start_main")) !=
                     std::string::npos;)
    while (Text.compare(Start, Caller.size(), Caller) == 0)
      Text.erase(Start, Text.find('\n', Start + 1) - Start);
  return Text;
}

std::string describeFault(std::string_view Explanation,
                          std::span<const Crew> Crews, std::string_view Gpu) {
  std::string Culprit, Text;
  bool NamesThreads = false;
  while (!Explanation.empty()) {
    std::string_view Rest = Explanation;
    uint32_t Ordinal = 0, Block = 0, Thread = 0;
    std::optional<std::string> Name;
    if (takeNumber(Rest,
                   takeNumber(Rest, "GPU ", Ordinal) ? ", block " : "block ",
                   Block) &&
        takeNumber(Rest, ", thread ", Thread) && Ordinal < Crews.size()) {
      NamesThreads = true;
      Name = nameThread(Crews[Ordinal], Block, Thread);
    }
    if (!Name) {
      Text += Explanation.front();
      Explanation.remove_prefix(1);
    } else if (Culprit.empty() && Rest.starts_with(": ")) {
      Culprit = *Name + ": ";
      Explanation = Rest.substr(2);
    } else {
      Text += *Name;
      Explanation = Rest;
    }
  }
  if (!NamesThreads)
    return concat(Gpu, " stopped: ", simplify(Text),
                  "; run with --device sim to learn the rank and the cause");
  return Culprit + simplify(Text);
}

} // namespace mpi2gpu::host
