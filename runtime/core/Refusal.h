// For interfaces in which a caller's mistake ends the job.

#ifndef MPI2GPU_CORE_REFUSAL_H
#define MPI2GPU_CORE_REFUSAL_H

#include "core/Progress.h"
#include "platform/Report.h"

namespace mpi2gpu::core {

/// The message begins with `CurrentCall`.
[[noreturn, gnu::cold, gnu::noinline, gnu::format(printf, 1, 2)]] inline void
refuse(const char *Format, ...) {
  char Text[256];
  va_list Arguments;
  va_start(Arguments, Format);
  platform::formatMessage(Text, sizeof Text, Format, Arguments);
  va_end(Arguments);
  platform::abortJob(1, "%s: %s", CurrentCall, Text);
}

} // namespace mpi2gpu::core

#endif
