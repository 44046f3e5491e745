/* Solves the heat equation on a square plate whose top edge is kept hot, by
 * Jacobi sweeps. Each rank owns a tile, and the answer is the same for any
 * number of ranks.
 *
 *   heat [POINTS_PER_SIDE [SWEEPS]] */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* The points of a rank, inside a halo one point wide. */
struct tile {
  MPI_Comm grid;
  MPI_Datatype column;
  int rows, columns;
  int up, down, left, right;
};

static double *at(const struct tile *t, double *field, int row, int column) {
  return &field[(size_t)row * (t->columns + 2) + column];
}

static int share(int points, int parts, int part) {
  return points / parts + (part < points % parts);
}

static struct tile make_tile(int points, int dims[2]) {
  struct tile t;
  int periods[2] = {0, 0}, place[2];
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &t.grid);
  MPI_Cart_get(t.grid, 2, dims, periods, place);
  MPI_Cart_shift(t.grid, 0, 1, &t.up, &t.down);
  MPI_Cart_shift(t.grid, 1, 1, &t.left, &t.right);
  t.rows = share(points, dims[0], place[0]);
  t.columns = share(points, dims[1], place[1]);
  MPI_Type_vector(t.rows, 1, t.columns + 2, MPI_DOUBLE, &t.column);
  MPI_Type_commit(&t.column);
  return t;
}

static double *make_field(const struct tile *t) {
  double *field =
      calloc((size_t)(t->rows + 2) * (t->columns + 2), sizeof *field);
  if (!field) {
    fprintf(stderr, "heat: out of memory\n");
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  if (t->up == MPI_PROC_NULL)
    for (int j = 1; j <= t->columns; j++)
      *at(t, field, 0, j) = 100;
  return field;
}

static void exchange_halo(const struct tile *t, double *u) {
  MPI_Sendrecv(at(t, u, 1, 1), t->columns, MPI_DOUBLE, t->up, 0,
               at(t, u, t->rows + 1, 1), t->columns, MPI_DOUBLE, t->down, 0,
               t->grid, MPI_STATUS_IGNORE);
  MPI_Sendrecv(at(t, u, t->rows, 1), t->columns, MPI_DOUBLE, t->down, 1,
               at(t, u, 0, 1), t->columns, MPI_DOUBLE, t->up, 1, t->grid,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv(at(t, u, 1, 1), 1, t->column, t->left, 2,
               at(t, u, 1, t->columns + 1), 1, t->column, t->right, 2, t->grid,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv(at(t, u, 1, t->columns), 1, t->column, t->right, 3,
               at(t, u, 1, 0), 1, t->column, t->left, 3, t->grid,
               MPI_STATUS_IGNORE);
}

/* Returns the largest change. */
static double sweep(const struct tile *t, double *from, double *to) {
  double largest = 0;
  for (int i = 1; i <= t->rows; i++) {
    for (int j = 1; j <= t->columns; j++) {
      double mean = 0.25 * (*at(t, from, i - 1, j) + *at(t, from, i + 1, j) +
                            *at(t, from, i, j - 1) + *at(t, from, i, j + 1));
      largest = fmax(largest, fabs(mean - *at(t, from, i, j)));
      *at(t, to, i, j) = mean;
    }
  }
  return largest;
}

static double total(const struct tile *t, double *field) {
  double mine = 0, all;
  for (int i = 1; i <= t->rows; i++)
    for (int j = 1; j <= t->columns; j++)
      mine += *at(t, field, i, j);
  MPI_Allreduce(&mine, &all, 1, MPI_DOUBLE, MPI_SUM, t->grid);
  return all;
}

int main(int argc, char **argv) {
  int rank, size, dims[2] = {0, 0};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, dims);

  int points = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 512;
  int sweeps = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 100;
  if (points < dims[0] || sweeps < 1) {
    if (rank == 0)
      fprintf(
          stderr,
          "usage: heat [POINTS_PER_SIDE [SWEEPS]], with at least %d points\n",
          dims[0]);
    MPI_Finalize();
    return 2;
  }

  struct tile t = make_tile(points, dims);
  double *fields[2] = {make_field(&t), make_field(&t)}, change = 0;
  for (int i = 0; i < sweeps; i++) {
    exchange_halo(&t, fields[i % 2]);
    change = sweep(&t, fields[i % 2], fields[1 - i % 2]);
  }
  MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, t.grid);
  double mean = total(&t, fields[sweeps % 2]) / points / points;
  if (rank == 0)
    printf("after %d sweeps of %d x %d points: mean %.6f, last change %.6f\n",
           sweeps, points, points, mean, change);

  free(fields[0]);
  free(fields[1]);
  MPI_Type_free(&t.column);
  MPI_Comm_free(&t.grid);
  return MPI_Finalize();
}
