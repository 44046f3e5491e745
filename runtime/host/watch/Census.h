// Where all the ranks of a job are, as their answers come in.

#ifndef MPI2GPU_HOST_WATCH_CENSUS_H
#define MPI2GPU_HOST_WATCH_CENSUS_H

#include "abi/Whereabouts.h"

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace mpi2gpu::host {

/// An answer as it travels: see abi/Whereabouts.h.
std::string packWhereabouts(const abi::Whereabouts &Found);
/// Nothing if it is too short.
std::optional<abi::Position> unpackPosition(std::string_view Packed);

class Census {
public:
  struct Entry : abi::Position {
    /// Empty if not known.
    std::string_view Call, Site;
  };

  explicit Census(uint32_t RankCount) : Entries(RankCount) {}
  Census(const Census &) = delete;
  Census &operator=(const Census &) = delete;

  /// Ignores an answer that makes no sense.
  void add(std::string_view Packed);

  uint32_t size() const { return Entries.size(); }
  const Entry &operator[](uint32_t Rank) const { return Entries[Rank]; }

private:
  std::string_view keep(std::string_view Text);

  std::vector<Entry> Entries;
  std::set<std::string, std::less<>> Texts;
};

/// These give lines that are indented, and each begin with a newline.

/// Where the ranks are, with a line for all that are alike.
std::string describePlaces(const Census &Ranks);
/// For ranks of which none can go on: who waits for whom, if that is known.
std::string describeCycle(const Census &Ranks);

} // namespace mpi2gpu::host

#endif
