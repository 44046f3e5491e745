#include "Simulator/Error.h"

#include <cstdarg>
#include <cstdio>

namespace mpi2gpu::sim {

std::string format(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Text(std::vsnprintf(nullptr, 0, Format, Arguments), '\0');
  va_end(Arguments);
  va_start(Arguments, Format);
  std::vsnprintf(Text.data(), Text.size() + 1, Format, Arguments);
  va_end(Arguments);
  return Text;
}

} // namespace mpi2gpu::sim
