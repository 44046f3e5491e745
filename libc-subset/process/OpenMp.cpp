// OpenMP for teams of one thread. The standard lets an implementation give a
// team fewer threads than were asked for, and ignore the settings that it has
// no use for.

#include "include/omp.h" // Not the one that Clang may have.
#include "process/Process.h"

using namespace mpi2gpu::libc;

int omp_get_thread_num() { return 0; }
int omp_get_num_threads() { return 1; }
int omp_get_max_threads() { return 1; }
int omp_get_thread_limit() { return 1; }
int omp_get_num_procs() { return 1; }
int omp_get_num_devices() { return 0; }
void omp_set_num_threads(int) {}
int omp_in_parallel() { return 0; }
int omp_get_active_level() { return 0; }
int omp_get_dynamic() { return 0; }
void omp_set_dynamic(int) {}
int omp_get_nested() { return 0; }
void omp_set_nested(int) {}
int omp_get_max_active_levels() { return 0; }
void omp_set_max_active_levels(int) {}

void omp_init_lock(omp_lock_t *Lock) { Lock->__depth = 0; }
void omp_destroy_lock(omp_lock_t *) {}
void omp_unset_lock(omp_lock_t *Lock) { Lock->__depth = 0; }
int omp_test_lock(omp_lock_t *Lock) {
  return Lock->__depth ? 0 : ++Lock->__depth;
}
void omp_set_lock(omp_lock_t *Lock) {
  if (Lock->__depth++)
    waitForever("omp_set_lock");
}

void omp_init_nest_lock(omp_nest_lock_t *Lock) { Lock->__depth = 0; }
void omp_destroy_nest_lock(omp_nest_lock_t *) {}
void omp_set_nest_lock(omp_nest_lock_t *Lock) { ++Lock->__depth; }
void omp_unset_nest_lock(omp_nest_lock_t *Lock) { --Lock->__depth; }
int omp_test_nest_lock(omp_nest_lock_t *Lock) { return ++Lock->__depth; }
