/* Data-parallel training of a linear model of SIZE weights. At each step every
 * rank draws examples of its own, and all descend along the sum of their
 * gradients, so that all keep the same model. */
#include "switch.h"

#include <stdint.h>

enum { BATCH = 2 };

static int n;
static double *truth, *weights, *features;

/* Each feature is 1 or -1. */
static void draw_example(uint64_t *state) {
  for (int i = 0; i < n; i += 32) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    uint32_t bits = (uint32_t)(*state >> 32);
    for (int k = 0; k < 32 && i + k < n; k++)
      features[i + k] = (int)(bits >> k & 1) * 2 - 1;
  }
}

static void add_gradient(double *gradient) {
  double label = 0, guess = 0;
  for (int i = 0; i < n; i++) {
    label += truth[i] * features[i];
    guess += weights[i] * features[i];
  }
  for (int i = 0; i < n; i++)
    gradient[i] += (guess - label) * features[i];
}

static double squared_error(void) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += (weights[i] - truth[i]) * (weights[i] - truth[i]);
  return sum;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  struct options options = read_options(argc, argv, 1024, 1000);
  n = options.size;
  int rank, size;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  truth = allocate(n, sizeof(double));
  weights = allocate(n, sizeof(double));
  features = allocate(n, sizeof(double));
  double *gradient = allocate(n, sizeof(double));
  double *total = allocate(n, sizeof(double));
  for (int i = 0; i < n; i++)
    truth[i] = i % 7 - 2.5;

  MPI_Request plan;
  if (options.is_planned)
    MPI_Allreduce_init(gradient, total, n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD,
                       MPI_INFO_NULL, &plan);
  /* At this rate a step is expected to remove `rate * examples` of the squared
   * error. It must remove half that. */
  double examples = (double)BATCH * size, rate = 1 / (examples + n);
  double allowed = squared_error();
  uint64_t state = (rank + 1) * 0x9e3779b97f4a7c15u;
  for (int step = 0; step < options.steps; step++) {
    memset(gradient, 0, n * sizeof(double));
    for (int example = 0; example < BATCH; example++) {
      draw_example(&state);
      add_gradient(gradient);
    }
    if (options.is_planned)
      run(&plan);
    else
      MPI_Allreduce(gradient, total, n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < n; i++)
      weights[i] -= rate * total[i];
    if (allowed > 1e-12)
      allowed *= 1 - rate * examples / 2;
  }

  memcpy(total, weights, n * sizeof(double));
  MPI_Bcast(total, n, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  int is_alike = 1;
  for (int i = 0; i < n; i++)
    is_alike &= total[i] == weights[i];
  require(is_alike, "training: the ranks' models differ");
  require(squared_error() <= allowed,
          "training: the model has learnt too little; try more steps");
  if (rank == 0)
    printf("%d weights were learnt from %.0f examples\n", n,
           examples * options.steps);

  if (options.is_planned)
    MPI_Request_free(&plan);
  return MPI_Finalize();
}
