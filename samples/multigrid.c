/* Solves Poisson's equation on a square by multigrid V-cycles.
 *
 *   multigrid [POINTS_PER_SIDE [GROUP_SIDE]]
 *
 * Each rank owns a tile, which each coarser level halves. Once the tiles are
 * single points, every GROUP_SIDE x GROUP_SIDE ranks gather theirs on one, and
 * those go on alone, and so on until one rank has the last point. This is
 * hierarchical coarse-grid aggregation.
 *
 * A group as large as the job gathers everything on rank 0 at once. A group of
 * 1 never gathers, and all ranks iterate on the coarsest level instead.
 *
 * The sides are powers of two. Ranks beyond a power of four stay idle. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_LEVELS = 32, MOST_CYCLES = 100 };

/* A rank's part of a level: a square of points, inside a halo one point wide
 * that stays zero at the walls. */
struct level {
  int tile, side;
  /* The tile's first point, in the whole level. */
  int row, column;
  int up, down, left, right;
  MPI_Datatype edge;
  double *u, *f;

  /* If the next level is this one gathered: the ranks that do that together.
   * Their first also has the place of each one's point. */
  MPI_Comm group;
  int *counts, *places;
};

static long exchanges, updates;

static void *allocate(size_t count, size_t size) {
  void *block = calloc(count, size);
  if (!block) {
    fprintf(stderr, "multigrid: out of memory\n");
    MPI_Abort(MPI_COMM_WORLD, 1);
    exit(1);
  }
  return block;
}

static double *at(const struct level *l, double *field, int i, int j) {
  return &field[(size_t)(i + 1) * (l->tile + 2) + j + 1];
}

/* Every `step`th rank of a square `width` wide has a tile of this level. */
static struct level make_level(int tile, int rank, int width, int step) {
  int row = rank / width, column = rank % width;
  struct level l = {
      .tile = tile,
      .side = width / step * tile,
      .row = row / step * tile,
      .column = column / step * tile,
      .up = row > 0 ? rank - step * width : MPI_PROC_NULL,
      .down = row + step < width ? rank + step * width : MPI_PROC_NULL,
      .left = column > 0 ? rank - step : MPI_PROC_NULL,
      .right = column + step < width ? rank + step : MPI_PROC_NULL,
      .u = allocate((size_t)(tile + 2) * (tile + 2), sizeof(double)),
      .f = allocate((size_t)(tile + 2) * (tile + 2), sizeof(double)),
      .group = MPI_COMM_NULL};
  MPI_Type_vector(tile, 1, tile + 2, MPI_DOUBLE, &l.edge);
  MPI_Type_commit(&l.edge);
  return l;
}

static void place_group(struct level *l, int group_side) {
  l->counts = allocate((size_t)group_side * group_side, sizeof(int));
  l->places = allocate((size_t)group_side * group_side, sizeof(int));
  for (int k = 0; k < group_side * group_side; k++) {
    l->counts[k] = 1;
    l->places[k] = (k / group_side + 1) * (group_side + 2) + k % group_side + 1;
  }
}

/* Returns how many levels this rank takes part in. */
static int make_levels(struct level *levels, int points, int group_side,
                       int rank, int width) {
  int count = 0, row = rank / width, column = rank % width;
  int active = row < width;
  for (int step = 1, tile = points / width;;) {
    for (; active && tile > 0; tile /= 2)
      levels[count++] = make_level(tile, rank, width, step);
    tile = width / step < group_side ? width / step : group_side;
    if (tile == 1)
      return count;

    step *= tile;
    int first = row / step * step * width + column / step * step;
    MPI_Comm group;
    MPI_Comm_split(MPI_COMM_WORLD, active ? first : MPI_UNDEFINED, 0, &group);
    if (active)
      levels[count - 1].group = group;
    active = active && rank == first;
    if (active)
      place_group(&levels[count - 1], tile);
  }
}

static void free_level(struct level *l) {
  if (l->group != MPI_COMM_NULL)
    MPI_Comm_free(&l->group);
  MPI_Type_free(&l->edge);
  free(l->u);
  free(l->f);
  free(l->counts);
  free(l->places);
}

static void shift(double *out, int to, double *in, int from, int count,
                  MPI_Datatype type) {
  MPI_Sendrecv(out, count, type, to, 0, in, count, type, from, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void exchange_halo(const struct level *l) {
  int n = l->tile;
  double *u = l->u;
  shift(at(l, u, 0, 0), l->up, at(l, u, n, 0), l->down, n, MPI_DOUBLE);
  shift(at(l, u, n - 1, 0), l->down, at(l, u, -1, 0), l->up, n, MPI_DOUBLE);
  shift(at(l, u, 0, 0), l->left, at(l, u, 0, n), l->right, 1, l->edge);
  shift(at(l, u, 0, n - 1), l->right, at(l, u, 0, -1), l->left, 1, l->edge);
  exchanges++;
}

/* The solution is zero on the walls, half a point beyond the last points. */
static int diagonal(const struct level *l, int i, int j) {
  int row = l->row + i, column = l->column + j, last = l->side - 1;
  return 4 + (row == 0) + (row == last) + (column == 0) + (column == last);
}

/* The equations are scaled by the area of a point. */
static double residual(const struct level *l, int i, int j) {
  return *at(l, l->f, i, j) + *at(l, l->u, i - 1, j) + *at(l, l->u, i + 1, j) +
         *at(l, l->u, i, j - 1) + *at(l, l->u, i, j + 1) -
         diagonal(l, i, j) * *at(l, l->u, i, j);
}

/* Relaxes the red points and then the black. The halo is up to date before and
 * after. */
static void relax(const struct level *l, double weight) {
  for (int colour = 0; colour < 2; colour++) {
    for (int i = 0; i < l->tile; i++)
      for (int j = (l->row + l->column + i + colour) % 2; j < l->tile; j += 2)
        *at(l, l->u, i, j) += weight * residual(l, i, j) / diagonal(l, i, j);
    exchange_halo(l);
  }
  updates += (long)l->tile * l->tile;
}

static void clear(const struct level *l) {
  for (int i = -1; i <= l->tile; i++)
    for (int j = -1; j <= l->tile; j++)
      *at(l, l->u, i, j) = 0;
}

static void restrict_residual(const struct level *fine,
                              const struct level *coarse) {
  for (int i = 0; i < fine->tile; i += 2)
    for (int j = 0; j < fine->tile; j += 2)
      *at(coarse, coarse->f, i / 2, j / 2) =
          residual(fine, i, j) + residual(fine, i, j + 1) +
          residual(fine, i + 1, j) + residual(fine, i + 1, j + 1);
}

static void add_correction(const struct level *fine,
                           const struct level *coarse) {
  double *e = coarse->u;
  for (int i = 0; i < fine->tile; i++) {
    for (int j = 0; j < fine->tile; j++) {
      int walls = diagonal(fine, i, j) - 4;
      *at(fine, fine->u, i, j) +=
          0.25 * ((2 - walls) * *at(coarse, e, i / 2, j / 2) +
                  *at(coarse, e, i / 2 + i % 2 * 2 - 1, j / 2) +
                  *at(coarse, e, i / 2, j / 2 + j % 2 * 2 - 1));
    }
  }
  exchange_halo(fine);
}

/* Only the first of a group has the level that follows a gathered one. */
static void descend(const struct level *l, const struct level *next) {
  if (l->group != MPI_COMM_NULL) {
    MPI_Gatherv(at(l, l->f, 0, 0), 1, MPI_DOUBLE, next ? next->f : NULL,
                l->counts, l->places, MPI_DOUBLE, 0, l->group);
  } else if (next) {
    relax(l, 1);
    restrict_residual(l, next);
  } else {
    for (int sweep = 0; sweep <= l->side / 2; sweep++)
      relax(l, 2 / (1 + 3.0 / (l->side + 2)));
  }
  if (next)
    clear(next);
}

static void ascend(const struct level *l, const struct level *next) {
  if (l->group != MPI_COMM_NULL) {
    MPI_Scatterv(next ? next->u : NULL, l->counts, l->places, MPI_DOUBLE,
                 at(l, l->u, 0, 0), 1, MPI_DOUBLE, 0, l->group);
    exchange_halo(l);
  } else if (next) {
    add_correction(l, next);
    relax(l, 1);
  }
}

static void cycle(const struct level *levels, int count) {
  for (int k = 0; k < count; k++)
    descend(&levels[k], k + 1 < count ? &levels[k + 1] : NULL);
  for (int k = count - 1; k >= 0; k--)
    ascend(&levels[k], k + 1 < count ? &levels[k + 1] : NULL);
}

/* The largest residual, unscaled, and the largest value of the solution. */
static void measure(const struct level *l, double largest[2]) {
  largest[0] = largest[1] = 0;
  for (int i = 0; l && i < l->tile; i++) {
    for (int j = 0; j < l->tile; j++) {
      largest[0] =
          fmax(largest[0], fabs(residual(l, i, j)) * l->side * l->side);
      largest[1] = fmax(largest[1], *at(l, l->u, i, j));
    }
  }
  MPI_Allreduce(MPI_IN_PLACE, largest, 2, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
}

static int is_power_of_two(long n) {
  return n > 0 && n <= 1 << 15 && !(n & (n - 1));
}

int main(int argc, char **argv) {
  int rank, size, width = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  while (4L * width * width <= size)
    width *= 2;

  long points = argc > 1 ? strtol(argv[1], NULL, 10) : 4L * width;
  long group_side = argc > 2 ? strtol(argv[2], NULL, 10) : 4;
  if (!is_power_of_two(points) || !is_power_of_two(group_side) ||
      points < 2L * width) {
    if (rank == 0)
      fprintf(stderr,
              "usage: multigrid [POINTS_PER_SIDE [GROUP_SIDE]], both powers of "
              "two up to 32768, with at least %d points\n",
              2 * width);
    MPI_Finalize();
    return 2;
  }

  struct level *levels = allocate(MOST_LEVELS, sizeof *levels);
  int count = make_levels(levels, (int)points, (int)group_side, rank, width);
  const struct level *finest = count ? levels : NULL;
  for (int i = 0; finest && i < finest->tile; i++)
    for (int j = 0; j < finest->tile; j++)
      *at(finest, finest->f, i, j) = 1.0 / (double)(points * points);

  int cycles = 0;
  double largest[2];
  measure(finest, largest);
  double start = MPI_Wtime();
  for (; largest[0] > 1e-3 && cycles < MOST_CYCLES; cycles++) {
    cycle(levels, count);
    measure(finest, largest);
  }
  if (rank == 0 && cycles > 0) {
    /* Rank 0 has every level, so its work is the cycle's critical path. */
    printf("after %d cycles of %ld x %ld points: peak %.6f, residual %.2e\n"
           "each cycle, rank 0 exchanged %ld halos and relaxed %ld points\n",
           cycles, points, points, largest[1], largest[0], exchanges / cycles,
           updates / cycles);
    fprintf(stderr, "the cycles took %.3f s\n", MPI_Wtime() - start);
  }

  for (int k = 0; k < count; k++)
    free_level(&levels[k]);
  free(levels);
  return MPI_Finalize();
}
