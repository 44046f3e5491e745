// Putting messages together.

#ifndef MPI2GPU_HOST_TEXT_H
#define MPI2GPU_HOST_TEXT_H

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// A number of bytes, shown as "1.5 GiB".
struct Size {
  uint64_t Bytes;
};

/// Shown as "0x7f00".
struct Address {
  explicit Address(uintptr_t Value) : Value(Value) {}
  explicit Address(const void *Pointer)
      : Value(reinterpret_cast<uintptr_t>(Pointer)) {}

  uintptr_t Value;
};

inline void append(std::string &To, std::string_view Text) { To += Text; }

inline void append(std::string &To, std::integral auto Number) {
  To += std::to_string(Number);
}

inline void append(std::string &To, Size Amount) {
  const char *Units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  int Power = (std::bit_width(Amount.Bytes | 1) - 1) / 10;
  double Value = Amount.Bytes / static_cast<double>(uint64_t{1} << 10 * Power);
  char Text[32];
  To.append(Text, snprintf(Text, sizeof Text, "%.4g %s", Value, Units[Power]));
}

inline void append(std::string &To, Address Place) {
  char Text[32];
  To.append(Text, snprintf(Text, sizeof Text, "0x%zx", size_t{Place.Value}));
}

template <typename... Parts> std::string concat(const Parts &...Part) {
  std::string Whole;
  (append(Whole, Part), ...);
  return Whole;
}

/// Why a job cannot start, and what the user can do about it.
class LaunchError : public std::runtime_error {
public:
  template <typename... Parts>
  explicit LaunchError(const Parts &...Part) : runtime_error(concat(Part...)) {}
};

} // namespace mpi2gpu::host

#endif
