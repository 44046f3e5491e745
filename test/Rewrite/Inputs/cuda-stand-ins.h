/* Makes ported text take the paths that it has for nvcc, with one thread on the CPU. */
#define __NVCC__ 1
#define __threadfence_system() (void)0
#define __isLocal(p) false
#define atomicCAS_system __sync_val_compare_and_swap
