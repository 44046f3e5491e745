/* The peer of a long message on a GPU: the driver's own copy within the device,
 * which is what cudaMemcpy calls. It is a plain host program, and prints the
 * nanoseconds of one copy.
 *
 *   cuda-copy BYTES ITERATIONS */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void *driver;

static void *find(const char *name) {
  void *call = driver ? dlsym(driver, name) : NULL;
  if (!call) {
    fprintf(stderr, "cuda-copy: no NVIDIA driver with %s\n", name);
    exit(1);
  }
  return call;
}

static void check(const char *name, int status) {
  if (status != 0) {
    fprintf(stderr, "cuda-copy: %s failed with error %d\n", name, status);
    exit(1);
  }
}

#define CALL(name, parameters, ...)                                            \
  check(#name, ((int(*) parameters)find(#name))(__VA_ARGS__))

static double time_copies(uint64_t to, uint64_t from, size_t bytes,
                          long count) {
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (long i = 0; i < count; i++)
    CALL(cuMemcpyDtoD_v2, (uint64_t, uint64_t, size_t), to, from, bytes);
  CALL(cuCtxSynchronize, (void));
  clock_gettime(CLOCK_MONOTONIC, &end);
  return 1e9 * (double)(end.tv_sec - start.tv_sec) +
         (double)(end.tv_nsec - start.tv_nsec);
}

int main(int argc, char **argv) {
  size_t bytes = argc == 3 ? strtoull(argv[1], NULL, 10) : 0;
  long iterations = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
  if (bytes == 0 || iterations < 1) {
    fprintf(stderr, "usage: cuda-copy BYTES ITERATIONS\n");
    return 2;
  }
  driver = dlopen("libcuda.so.1", RTLD_NOW);
  int device = 0;
  void *context = NULL;
  uint64_t to = 0, from = 0;
  CALL(cuInit, (unsigned), 0);
  CALL(cuDeviceGet, (int *, int), &device, 0);
  CALL(cuDevicePrimaryCtxRetain, (void **, int), &context, device);
  CALL(cuCtxSetCurrent, (void *), context);
  CALL(cuMemAlloc_v2, (uint64_t *, size_t), &to, bytes);
  CALL(cuMemAlloc_v2, (uint64_t *, size_t), &from, bytes);
  time_copies(to, from, bytes, 1);
  printf("%.0f\n",
         time_copies(to, from, bytes, iterations) / (double)iterations);
  return 0;
}
