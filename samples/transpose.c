/* The heart of a spectral weather model: each level of a field goes to spectral
 * space and back, with a transpose between the two directions of a transform.
 * The ranks form a grid, and each of its rows takes one level. The transform is
 * Walsh's, which is exact, and SIZE, a power of two, is the side of a level. */
#include "switch.h"

struct level {
  MPI_Comm team;
  int members, side;
  /* This rank's lines of the level. */
  int first, lines;
  double *field, *out, *in;
  int *counts, *places;
  MPI_Request plan;
};

static int first_line(const struct level *l, int member) {
  return (int)((long)l->side * member / l->members);
}

static void transform(double *line, int side) {
  for (int span = 1; span < side; span *= 2)
    for (int start = 0; start < side; start += 2 * span)
      for (int i = start; i < start + span; i++) {
        double left = line[i], right = line[i + span];
        line[i] = left + right;
        line[i + span] = left - right;
      }
}

/* Transforms every line, scales it, and makes the columns the new lines. */
static void half_transform(struct level *l, double scale) {
  for (int i = 0; i < l->lines; i++) {
    double *line = &l->field[i * l->side];
    transform(line, l->side);
    for (int j = 0; j < l->side; j++)
      l->out[j * l->lines + i] = scale * line[j];
  }
  if (l->plan != MPI_REQUEST_NULL)
    run(&l->plan);
  else
    MPI_Alltoallv(l->out, l->counts, l->places, MPI_DOUBLE, l->in, l->counts,
                  l->places, MPI_DOUBLE, l->team);
  for (int member = 0; member < l->members; member++) {
    int from = first_line(l, member), width = first_line(l, member + 1) - from;
    for (int i = 0; i < l->lines; i++)
      memcpy(&l->field[i * l->side + from],
             &l->in[l->places[member] + i * width], width * sizeof(double));
  }
}

static struct level make_level(MPI_Comm team, struct options options) {
  struct level l = {.team = team, .side = options.size};
  int member;
  MPI_Comm_rank(team, &member);
  MPI_Comm_size(team, &l.members);
  l.first = first_line(&l, member);
  l.lines = first_line(&l, member + 1) - l.first;
  size_t points = (size_t)l.lines * l.side;
  l.field = allocate(points, sizeof(double));
  l.out = allocate(points, sizeof(double));
  l.in = allocate(points, sizeof(double));
  l.counts = allocate(l.members, sizeof(int));
  l.places = allocate(l.members, sizeof(int));
  for (member = 0; member < l.members; member++) {
    l.places[member] = l.lines * first_line(&l, member);
    l.counts[member] = l.lines * first_line(&l, member + 1) - l.places[member];
  }
  l.plan = MPI_REQUEST_NULL;
  if (options.is_planned)
    MPI_Alltoallv_init(l.out, l.counts, l.places, MPI_DOUBLE, l.in, l.counts,
                       l.places, MPI_DOUBLE, team, MPI_INFO_NULL, &l.plan);
  return l;
}

static double wave(int frequency, int place) {
  return __builtin_parity(frequency & place) ? -1 : 1;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  struct options options = read_options(argc, argv, 32, 1000);
  int n = options.size, rank, size, dims[2] = {0, 0};
  require((n & (n - 1)) == 0, "SIZE must be a power of two");
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, dims);
  int height = rank / dims[0];
  MPI_Comm team;
  MPI_Comm_split(MPI_COMM_WORLD, height, rank, &team);
  struct level l = make_level(team, options);

  /* One wave, so that its spectrum is one spike. */
  int down = (5 * height + 3) % n, across = (n - 2 + height) % n, is_right = 1;
  for (int i = 0; i < l.lines * n; i++)
    l.field[i] = wave(down, l.first + i / n) * wave(across, i % n);
  for (int step = 0; step < options.steps; step++) {
    half_transform(&l, 1.0 / n);
    half_transform(&l, 1.0 / n);
    if (down >= l.first && down < l.first + l.lines)
      is_right &= l.field[(down - l.first) * n + across]++ == step + 1;
    half_transform(&l, 1);
    half_transform(&l, 1);
  }
  for (int i = 0; i < l.lines * n; i++)
    is_right &=
        l.field[i] ==
        (options.steps + 1) * wave(down, l.first + i / n) * wave(across, i % n);
  require(is_right, "transpose: the wave is wrong");
  if (rank == 0)
    printf("%d levels went to spectral space and back %d times\n", dims[1],
           options.steps);

  if (options.is_planned)
    MPI_Request_free(&l.plan);
  MPI_Comm_free(&team);
  return MPI_Finalize();
}
