// Strings in JSON.

#ifndef MPI2GPU_HOST_OBSERVE_JSON_H
#define MPI2GPU_HOST_OBSERVE_JSON_H

#include <string>
#include <string_view>

namespace mpi2gpu::host {

/// With its quotation marks. JSON must be UTF-8, so each byte that is not part
/// of a character becomes U+FFFD.
std::string quoteForJson(std::string_view Text);

} // namespace mpi2gpu::host

#endif
