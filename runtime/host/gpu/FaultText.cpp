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

std::string describeFault(std::string_view Explanation, const Grid &Threads) {
  std::string Culprit, Text;
  bool NamesThreads = false;
  while (!Explanation.empty()) {
    std::string_view Rest = Explanation;
    uint32_t Block = 0, Thread = 0;
    std::optional<uint32_t> Rank;
    if (takeNumber(Rest, "block ", Block) &&
        takeNumber(Rest, ", thread ", Thread)) {
      NamesThreads = true;
      Rank = Threads.rankOf(Block, Thread);
    }
    if (!Rank) {
      Text += Explanation.front();
      Explanation.remove_prefix(1);
    } else if (Culprit.empty() && Rest.starts_with(": ")) {
      Culprit = concat("rank ", *Rank, ": ");
      Explanation = Rest.substr(2);
    } else {
      Text += concat("rank ", *Rank);
      Explanation = Rest;
    }
  }
  if (!NamesThreads)
    return concat("the GPU stopped: ", Text,
                  "; run with --device sim to learn the rank and the cause");
  return Culprit + Text;
}

} // namespace mpi2gpu::host
