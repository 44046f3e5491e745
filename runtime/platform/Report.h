// Messages from a rank to the user. The host puts the rank's number before
// each. Formats know %s, %d, %ld, %u, %lu, %zu, %p and %%.

#ifndef MPI2GPU_PLATFORM_REPORT_H
#define MPI2GPU_PLATFORM_REPORT_H

#include <stdarg.h>
#include <stddef.h>

namespace mpi2gpu::platform {

/// Writes as much as fits with a terminator, and returns that length.
size_t formatMessage(char *Buffer, size_t Capacity, const char *Format,
                     va_list Arguments);

size_t writeMessage(char *Buffer, size_t Capacity, const char *Format, ...);

/// The host shows a warning once, however many ranks give it, and also if they
/// differ in its numbers.
[[gnu::format(printf, 1, 2)]] void warn(const char *Format, ...);

/// Ends every rank. `Status` becomes the job's exit status.
[[noreturn, gnu::format(printf, 2, 3)]] void abortJob(int Status,
                                                      const char *Format, ...);

} // namespace mpi2gpu::platform

#endif
