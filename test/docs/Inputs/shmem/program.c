#include <shmem.h>

static long arrivals;

int main(void) {
  shmem_init();
  shmem_long_atomic_inc(&arrivals, 0);
  shmem_barrier_all();
  int wrong = shmem_my_pe() == 0 && arrivals != shmem_n_pes();
  shmem_finalize();
  return wrong;
}
