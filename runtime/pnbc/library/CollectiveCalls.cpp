// The persistent collectives, under the standard's names and Open MPI 4's.

#include "pnbc/Collective.h"
#include "pnbc/library/Handles.h"

namespace mpi2gpu::pnbc {

template <typename... Types>
static int initialise(std::unique_ptr<Call> Described, const char *Profiled,
                      const char *Extension, MPI_Comm Comm, MPI_Info Info,
                      MPI_Request *Handle, Types... Arguments) {
  int Error = MPI_SUCCESS;
  if (auto Plan = Collective::create(std::move(Described), Comm, Info, Error)) {
    *Handle = makeHandle(std::move(Plan));
    return MPI_SUCCESS;
  }
  if (Error)
    return Communicator::get(Comm)->raise(Error);
  return callBeneath(findBeneath(Profiled, Extension), Profiled + 1, Comm,
                     Arguments..., Info, Handle);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PNBC_DEFINE(Name, name, parameters, arguments)                         \
  PNBC_ENTRY(MPI_##Name##_init, PNBC_LIST parameters, MPI_Info Info,           \
             MPI_Request *Handle) {                                            \
    return initialise(Engine::Instance && Handle ? describe##Name arguments    \
                                                 : nullptr,                    \
                      "PMPI_" #Name "_init", "PMPIX_" #Name "_init", comm,     \
                      Info, Handle, PNBC_LIST arguments);                      \
  }                                                                            \
  PNBC_ENTRY(MPIX_##Name##_init, PNBC_LIST parameters, MPI_Info Info,          \
             MPI_Request *Handle) {                                            \
    return entry_MPI_##Name##_init(PNBC_LIST arguments, Info, Handle);         \
  }
// NOLINTEND(bugprone-macro-parentheses)
PNBC_COLLECTIVES(PNBC_DEFINE)

} // namespace mpi2gpu::pnbc
