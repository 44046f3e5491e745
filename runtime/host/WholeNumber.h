// Reads a count that a user has written.

#ifndef MPI2GPU_HOST_WHOLENUMBER_H
#define MPI2GPU_HOST_WHOLENUMBER_H

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace mpi2gpu::host {

/// Nothing unless all of the text is a number within the bounds.
inline std::optional<uint64_t> readWholeNumber(std::string_view Text,
                                               uint64_t Least, uint64_t Most) {
  uint64_t Value = 0;
  auto [End, Failure] = std::from_chars(Text.begin(), Text.end(), Value);
  if (Failure != std::errc() || End != Text.end() || Value < Least ||
      Value > Most)
    return std::nullopt;
  return Value;
}

} // namespace mpi2gpu::host

#endif
