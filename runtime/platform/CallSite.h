// The source line from which the program called MPI, GASPI, OpenSHMEM or ACP.

#ifndef MPI2GPU_PLATFORM_CALLSITE_H
#define MPI2GPU_PLATFORM_CALLSITE_H

/// The program sets this before each such call: see lib/Link/CallSites.cpp.
extern "C" const char *__mpi2gpu_call_site;

namespace mpi2gpu::platform {

/// Like "heat.c:24", for the call that this rank is in or was last in. Any near
/// rank may read the text. Null if the line is not known.
inline const char *callSite() { return __mpi2gpu_call_site; }

/// For when the program's code has run in the middle of a call.
inline void restoreCallSite(const char *Site) { __mpi2gpu_call_site = Site; }

} // namespace mpi2gpu::platform

#endif
