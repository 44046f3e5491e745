// counted PATTERN ROUNDS: repeats one pattern. It never calls the host nor
// reads the clock, so the simulator's counts are the same in every run.

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static int Rank, Size;
static long Rounds;

static long Visits;
static double Weight = 0.5;

__attribute__((noinline)) static void visit(void) {
  Visits++;
  Weight *= 1.5;
}

__attribute__((noinline)) static double compute(double X) {
  for (int Step = 0; Step < 500; Step++)
    X = X * 0.5 + 1;
  return X;
}

static int pingPong(void) {
  long Ball = 0;
  for (long Round = 0; Round < 2 * Rounds; Round++) {
    if (Round % 2 == Rank) {
      Ball++;
      MPI_Send(&Ball, 1, MPI_LONG, 1 - Rank, 0, MPI_COMM_WORLD);
    } else {
      MPI_Recv(&Ball, 1, MPI_LONG, 1 - Rank, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
    }
  }
  return Ball == 2 * Rounds;
}

// Each message is there before its receive.
static int early(void) {
  long Got = 0;
  for (long Round = 1; Round <= Rounds; Round++) {
    MPI_Send(&Round, 1, MPI_LONG, 1 - Rank, 0, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Recv(&Got, 1, MPI_LONG, 1 - Rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    // Or the next send might find the mailbox locked, which depends on the
    // schedule.
    MPI_Barrier(MPI_COMM_WORLD);
  }
  return Got == Rounds;
}

static int collectives(void) {
  double One = 1, Sum = 0;
  for (long Round = 0; Round < Rounds; Round++) {
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Allreduce(&One, &Sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    visit();
  }
  return Sum == Size && Visits == Rounds && Weight > 0.5;
}

// One lane of each warp gets its message from the warp before, which for the
// first warp has had more to do.
static int shifts(void) {
  const int Next = (Rank + 1) % Size, Previous = (Rank + Size - 1) % Size;
  int Got = -1, Right = 1;
  for (long Round = 0; Round < Rounds; Round++) {
    MPI_Request Requests[2];
    for (int Extra = 0; Extra < Rank / 32; Extra++)
      Right &= compute(Extra) > 0;
    if (Round % 2) {
      MPI_Send(&Rank, 1, MPI_INT, (Rank + 33) % Size, 0, MPI_COMM_WORLD);
      MPI_Recv(&Got, 1, MPI_INT, (Rank + Size - 33) % Size, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
    } else {
      MPI_Irecv(&Got, 1, MPI_INT, Previous, 0, MPI_COMM_WORLD, &Requests[0]);
      MPI_Isend(&Rank, 1, MPI_INT, Next, 0, MPI_COMM_WORLD, &Requests[1]);
      MPI_Waitall(2, Requests, MPI_STATUSES_IGNORE);
    }
    Right &= Got == (Round % 2 ? (Rank + Size - 33) % Size : Previous);
    Right &= compute(Got) > 0;
  }
  return Right;
}

// The lanes of a warp get the token one by one, and then meet.
static int pipeline(void) {
  int Token = 0;
  if (Rank > 0)
    MPI_Recv(&Token, 1, MPI_INT, Rank - 1, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
  Token++;
  if (Rank + 1 < Size)
    MPI_Send(&Token, 1, MPI_INT, Rank + 1, 0, MPI_COMM_WORLD);
  if (Rounds)
    MPI_Barrier(MPI_COMM_WORLD);
  return compute(Token) > 0 && Token == Rank + 1;
}

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Comm_size(MPI_COMM_WORLD, &Size);
  const char *Pattern = Arguments[1];
  Rounds = strtol(Arguments[2], NULL, 10);
  int Right = strcmp(Pattern, "ping-pong") == 0     ? pingPong()
              : strcmp(Pattern, "early") == 0       ? early()
              : strcmp(Pattern, "collectives") == 0 ? collectives()
              : strcmp(Pattern, "shifts") == 0      ? shifts()
                                                    : pipeline();
  MPI_Finalize();
  return !Right;
}
