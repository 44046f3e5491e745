/* The exchanges of a particle-in-cell code. On a torus of square tiles, SIZE
 * cells a side, a field blows about in a turning wind while particles fly from
 * tile to tile. Both halos go to the four neighbours at every step. */
#include "switch.h"

/* Sides are in the order of a Cartesian topology's neighbours. */
enum { NORTH, SOUTH, WEST, EAST, SIDES };

struct particle {
  /* From 1; a slot with 0 ends a list. */
  int number;
  /* In its tile. */
  int place[2];
};

static MPI_Comm torus;
static int n, dims[2], tile[2];
static double *field, *next, *edges, *halo;
static struct particle *particles, *leaving, *arriving;
static int particle_count;

static int axis_of(int side) { return side / 2; }
static int sign_of(int side) { return side % 2 ? 1 : -1; }

/* The cell that lies `along` a side, and `depth` cells inside the halo. */
static double *cell(double *cells, int side, int along, int depth) {
  int across = sign_of(side) < 0 ? depth : n + 1 - depth;
  return axis_of(side) ? &cells[(along + 1) * (n + 2) + across]
                       : &cells[across * (n + 2) + along + 1];
}

static int wrapped(int axis, long place) {
  int length = n * dims[axis];
  return (int)((place % length + length) % length);
}

/* What the cell at (i, j) of this tile holds once the field has drifted. */
static double pattern(int i, int j, const long drift[2]) {
  return 1e6 * wrapped(0, tile[0] * n + i - drift[0]) +
         wrapped(1, tile[1] * n + j - drift[1]);
}

static void pack_field(void) {
  for (int side = 0; side < SIDES; side++)
    for (int k = 0; k < n; k++)
      edges[side * n + k] = *cell(field, side, k, 1);
}

static void blow_field(int towards) {
  for (int side = 0; side < SIDES; side++)
    for (int k = 0; k < n; k++)
      *cell(field, side, k, 0) = halo[side * n + k];
  int shift = sign_of(towards) * (axis_of(towards) ? 1 : n + 2);
  for (int i = 1; i <= n; i++)
    for (int at = i * (n + 2) + 1; at <= i * (n + 2) + n; at++)
      next[at] = field[at - shift];
  double *old = field;
  field = next, next = old;
}

/* Each tile launches SIZE particles towards each side, from its diagonal. */
static struct particle launched(int number) {
  int diagonal = (number - 1) / SIDES % n;
  return (struct particle){number, {diagonal, diagonal}};
}

static void push_particles(void) {
  int kept = 0, counts[SIDES] = {0};
  for (int k = 0; k < particle_count; k++) {
    struct particle p = particles[k];
    int side = (p.number - 1) % SIDES, *place = &p.place[axis_of(side)];
    *place += sign_of(side);
    if (*place >= 0 && *place < n) {
      particles[kept++] = p;
    } else {
      *place -= sign_of(side) * n;
      leaving[side * (n + 1) + counts[side]++] = p;
    }
  }
  particle_count = kept;
  for (int side = 0; side < SIDES; side++)
    leaving[side * (n + 1) + counts[side]].number = 0;
}

static void take_particles(void) {
  for (int side = 0; side < SIDES; side++)
    for (struct particle *p = &arriving[side * (n + 1)]; p->number; p++)
      particles[particle_count++] = *p;
}

static int are_particles_right(int steps) {
  int are_right = particle_count == SIDES * n;
  for (int k = 0; k < particle_count; k++) {
    int number = particles[k].number, side = (number - 1) % SIDES, home[2];
    MPI_Cart_coords(torus, (number - 1) / (SIDES * n), 2, home);
    for (int axis = 0; axis < 2; axis++) {
      long flown = axis == axis_of(side) ? (long)sign_of(side) * steps : 0;
      long start = home[axis] * n + launched(number).place[axis];
      are_right &= wrapped(axis, start + flown) ==
                   tile[axis] * n + particles[k].place[axis];
    }
  }
  return are_right;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  struct options options = read_options(argc, argv, 32, 1000);
  n = options.size;
  int rank, size, periods[2] = {1, 1};
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &torus);
  MPI_Comm_rank(torus, &rank);
  MPI_Cart_coords(torus, rank, 2, tile);

  field = allocate((size_t)(n + 2) * (n + 2), sizeof(double));
  next = allocate((size_t)(n + 2) * (n + 2), sizeof(double));
  edges = allocate(SIDES * n, sizeof(double));
  halo = allocate(SIDES * n, sizeof(double));
  particles = allocate(SIDES * n, sizeof(struct particle));
  leaving = allocate(SIDES * (n + 1), sizeof(struct particle));
  arriving = allocate(SIDES * (n + 1), sizeof(struct particle));
  long drift[2] = {0, 0};
  for (int k = 0; k < n * n; k++)
    field[(k / n + 1) * (n + 2) + k % n + 1] = pattern(k / n, k % n, drift);
  for (; particle_count < SIDES * n; particle_count++)
    particles[particle_count] = launched(rank * SIDES * n + particle_count + 1);

  int words = 3 * (n + 1);
  MPI_Request plans[2];
  if (options.is_planned) {
    MPI_Neighbor_alltoall_init(edges, n, MPI_DOUBLE, halo, n, MPI_DOUBLE, torus,
                               MPI_INFO_NULL, &plans[0]);
    MPI_Neighbor_alltoall_init(leaving, words, MPI_INT, arriving, words,
                               MPI_INT, torus, MPI_INFO_NULL, &plans[1]);
  }
  for (int step = 0; step < options.steps; step++) {
    pack_field();
    push_particles();
    if (options.is_planned) {
      MPI_Startall(2, plans);
      MPI_Waitall(2, plans, MPI_STATUSES_IGNORE);
    } else {
      MPI_Neighbor_alltoall(edges, n, MPI_DOUBLE, halo, n, MPI_DOUBLE, torus);
      MPI_Neighbor_alltoall(leaving, words, MPI_INT, arriving, words, MPI_INT,
                            torus);
    }
    int wind = step % 7 * 3 % SIDES;
    blow_field(wind);
    drift[axis_of(wind)] += sign_of(wind);
    take_particles();
  }

  int is_right = are_particles_right(options.steps);
  for (int k = 0; k < n * n; k++)
    is_right &= field[(k / n + 1) * (n + 2) + k % n + 1] ==
                pattern(k / n, k % n, drift);
  require(is_right, "halo: the field or a particle is in the wrong place");
  if (rank == 0)
    printf("the field and %ld particles are in place after %d steps\n",
           (long)size * SIDES * n, options.steps);

  for (int k = 0; k < 2 && options.is_planned; k++)
    MPI_Request_free(&plans[k]);
  MPI_Comm_free(&torus);
  return MPI_Finalize();
}
