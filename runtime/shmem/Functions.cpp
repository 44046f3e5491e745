// The entry points, from their table.

#include "shmem/Collectives.h"
#include "shmem/Locks.h"

namespace mpi2gpu::shmem {
extern "C" {

#pragma clang diagnostic ignored "-Wunused-parameter"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are no expressions.
#define MPI2GPU_SHMEM_F(Result, Name, Parameters, ...)                         \
  Result shmem##Name Parameters {                                              \
    core::CurrentCall = __func__;                                              \
    return __VA_ARGS__;                                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)
#include <mpi2gpu/shmem_functions.h>

void start_pes(int) { shmem_init(); }
int _my_pe() { return shmem_my_pe(); }
int _num_pes() { return shmem_n_pes(); }
void *shmalloc(size_t Size) { return shmem_malloc(Size); }
void *shmemalign(size_t Unit, size_t Size) { return shmem_align(Unit, Size); }
void *shrealloc(void *Own, size_t Size) { return shmem_realloc(Own, Size); }
void shfree(void *Own) { shmem_free(Own); }

} // extern "C"
} // namespace mpi2gpu::shmem
