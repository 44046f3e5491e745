// OpenMP's functions, for programs that declare them EXTERNAL. The interfaces
// of omp_lib call C's directly.

#include "include/omp.h" // Not the one that Clang may have.

#define INQUIRY(Name)                                                          \
  decltype(omp_##Name()) omp_##Name##_() { return omp_##Name(); }
#define SETTING(Name)                                                          \
  void omp_set_##Name##_(int *Value) { omp_set_##Name(*Value); }
#define LOCK(Kind)                                                             \
  void omp_init_##Kind##_(omp_##Kind##_t *Lock) { omp_init_##Kind(Lock); }     \
  void omp_destroy_##Kind##_(omp_##Kind##_t *Lock) {                           \
    omp_destroy_##Kind(Lock);                                                  \
  }                                                                            \
  void omp_set_##Kind##_(omp_##Kind##_t *Lock) { omp_set_##Kind(Lock); }       \
  void omp_unset_##Kind##_(omp_##Kind##_t *Lock) { omp_unset_##Kind(Lock); }   \
  int omp_test_##Kind##_(omp_##Kind##_t *Lock) { return omp_test_##Kind(Lock); }

extern "C" {

INQUIRY(get_thread_num)
INQUIRY(get_num_threads)
INQUIRY(get_max_threads)
INQUIRY(get_thread_limit)
INQUIRY(get_num_procs)
INQUIRY(get_num_devices)
INQUIRY(in_parallel)
INQUIRY(get_active_level)
INQUIRY(get_dynamic)
INQUIRY(get_nested)
INQUIRY(get_max_active_levels)
INQUIRY(get_wtime)
INQUIRY(get_wtick)

SETTING(num_threads)
SETTING(dynamic)
SETTING(nested)
SETTING(max_active_levels)

LOCK(lock)
LOCK(nest_lock)
}
