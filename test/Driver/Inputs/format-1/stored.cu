// Ported from C by mpi2gpu.
extern "C" __device__ void *__mpi2gpu_stack_mark();
extern "C" __device__ void *__mpi2gpu_stack_allocate(unsigned long, unsigned long);
extern "C" __device__ void __mpi2gpu_stack_release(void *);
// Frees the variable-length arrays that follow it in its block.
struct __mpi2gpu_scope {
  void *mark;
  __device__ __attribute__((always_inline)) __mpi2gpu_scope() { mark = __mpi2gpu_stack_mark(); }
  __device__ __attribute__((always_inline)) ~__mpi2gpu_scope() { __mpi2gpu_stack_release(mark); }
};
#undef NULL
#undef stdout
namespace ported { extern "C" {
__device__ extern int mpi2gpu_errno;
typedef struct MPI_Status { int MPI_SOURCE; int MPI_TAG; int MPI_ERROR; int MPI_internal[5]; } MPI_Status;
typedef struct MPI_ABI_Comm *MPI_Comm;
typedef struct MPI_ABI_Datatype *MPI_Datatype;
__device__ int MPI_Sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag, int source, int recvtag, MPI_Comm comm, MPI_Status *status);
__device__ int MPI_Allgather(const void *sendbuf, int sendcount, MPI_Datatype sendtype, void *recvbuf, int recvcount, MPI_Datatype recvtype, MPI_Comm comm);
__device__ int MPI_Comm_size(MPI_Comm comm, int *size);
__device__ int MPI_Comm_rank(MPI_Comm comm, int *rank);
__device__ int MPI_Init(int *argc, char ***argv);
__device__ int MPI_Finalize(void);
typedef struct __mpi2gpu_file FILE;
__device__ extern FILE *mpi2gpu_stdout;
__device__ int mpi2gpu_fprintf(FILE *, const char *, ...) __attribute__((__format__(__printf__, 2, 3)));
typedef long time_t;
typedef long time_t;
__device__ long mpi2gpu_strtol(const char *, char **, int);
typedef long time_t;
struct tm { int tm_sec; int tm_min; int tm_hour; int tm_mday; int tm_mon; int tm_year; int tm_wday; int tm_yday; int tm_isdst; long tm_gmtoff; const char *tm_zone; };
__device__ struct tm *mpi2gpu_gmtime(const time_t *);
#define errno mpi2gpu_errno
#define ERANGE 34
#define MPI_COMM_WORLD ((MPI_Comm)0x101)
#define MPI_DOUBLE ((MPI_Datatype)0x214)
#define MPI_ANY_SOURCE (-1)
#define MPI_ANY_TAG (-2)
#define NULL nullptr
#define stdout mpi2gpu_stdout

#line 1 "stored.c"
/* stored.o and stored.cu were made from this file, and must never be made again. */

#line 8
__device__ static int constructed;
__device__ static void construct(void) { constructed = 1; }

__device__ int mpi2gpu_main(int argc, char **argv) {
  int rank, size;
  MPI_Status status;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const long ranks_length = size; __mpi2gpu_scope ranks_scope; double *ranks = (double *)__mpi2gpu_stack_allocate(ranks_length * sizeof(double), 16); double mine = rank;
  MPI_Allgather(&mine, 1, MPI_DOUBLE, ranks, 1, MPI_DOUBLE, MPI_COMM_WORLD);
  MPI_Sendrecv_replace(&mine, 1, MPI_DOUBLE, size - 1 - rank, 7, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  time_t day = 86400 * 366;
  mpi2gpu_strtol("99999999999999999999", NULL, 10);
  int overflowed = errno == ERANGE;
  mpi2gpu_fprintf(stdout, "%d: %g %g %d %d %d %d %d\n", rank, ranks[size - 1], mine, status.MPI_SOURCE, status.MPI_TAG,
          mpi2gpu_gmtime(&day)->tm_year, overflowed, constructed);
  return MPI_Finalize();
}
__device__ __attribute__((used, section(".mpi2gpu.constructor.65535"))) static void run_construct() { construct(); }
} } // namespace ported
