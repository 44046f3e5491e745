// GASPI's notified write beside MPI's message, in turns, between two ranks.
// Prints rows of a Markdown table, each figure the median of the rounds.
//
//   notified LABEL [brief]

#include <GASPI.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { Rounds = 9, Window = 8, Longest = 1 << 20 };

/// What is sent comes first, and then room for a window of what is received.
static char *Memory;
static int Rank;

static void take(gaspi_notification_id_t Id) {
  gaspi_notification_t Value;
  gaspi_notify_waitsome(0, Id, 1, &Id, GASPI_BLOCK);
  gaspi_notify_reset(0, Id, &Value);
}

/// `Count` transfers from one rank to the other.
static void burstOfGaspi(int From, int Size, int Count) {
  for (int Slot = 0; Slot < Count; ++Slot)
    if (Rank == From)
      gaspi_write_notify(0, 0, !Rank, 0, (Slot + 1L) * Longest, Size, Slot, 1,
                         0, GASPI_BLOCK);
    else
      take(Slot);
  if (Rank == From)
    gaspi_wait(0, GASPI_BLOCK);
}

static void burstOfMpi(int From, int Size, int Count) {
  MPI_Request Requests[Window];
  if (Count == 1 && Rank == From) {
    MPI_Send(Memory, Size, MPI_BYTE, !Rank, 0, MPI_COMM_WORLD);
  } else if (Count == 1) {
    MPI_Recv(Memory + Longest, Size, MPI_BYTE, From, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
  } else {
    for (int Slot = 0; Slot < Count; ++Slot)
      if (Rank == From)
        MPI_Isend(Memory, Size, MPI_BYTE, !Rank, 0, MPI_COMM_WORLD,
                  &Requests[Slot]);
      else
        MPI_Irecv(Memory + (Slot + 1L) * Longest, Size, MPI_BYTE, From, 0,
                  MPI_COMM_WORLD, &Requests[Slot]);
    MPI_Waitall(Count, Requests, MPI_STATUSES_IGNORE);
  }
}

/// The seconds of a burst and its answer, which has 8 bytes.
static double measure(void (*Burst)(int, int, int), int Size, int Count,
                      int Repeats) {
  MPI_Barrier(MPI_COMM_WORLD);
  const double Start = MPI_Wtime();
  for (int Repeat = 0; Repeat < Repeats; ++Repeat) {
    Burst(0, Size, Count);
    Burst(1, 8, 1);
  }
  return (MPI_Wtime() - Start) / Repeats;
}

static int compare(const void *A, const void *B) {
  return (*(const double *)A > *(const double *)B) -
         (*(const double *)A < *(const double *)B);
}

static double median(double *Times) {
  qsort(Times, Rounds, sizeof *Times, compare);
  return Times[Rounds / 2];
}

static void report(const char *Label, int Size, int Count, int Repeats) {
  double GaspiTimes[Rounds], MpiTimes[Rounds];
  for (int Round = 0; Round < Rounds; ++Round) {
    GaspiTimes[Round] = measure(burstOfGaspi, Size, Count, Repeats);
    MpiTimes[Round] = measure(burstOfMpi, Size, Count, Repeats);
  }
  if (Rank != 0)
    return;
  const double Gaspi = median(GaspiTimes), Mpi = median(MpiTimes);
  const double Gigabytes = 1e-9 * Size * Count;
  if (Count == 1)
    printf("| %s | Latency, %d B | %.3g µs | %.3g µs ", Label, Size,
           Gaspi * 5e5, Mpi * 5e5);
  else
    printf("| %s | Bandwidth, %d KiB | %.3g GB/s | %.3g GB/s ", Label,
           Size >> 10, Gigabytes / Gaspi, Gigabytes / Mpi);
  printf("| %.2f |\n", Mpi / Gaspi);
}

int main(int Count, char **Words) {
  int Size;
  void *Base;
  MPI_Init(&Count, &Words);
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Comm_size(MPI_COMM_WORLD, &Size);
  if (Size != 2 || Count < 2 || gaspi_proc_init(GASPI_BLOCK) ||
      gaspi_segment_create(0, (Window + 1L) * Longest, GASPI_GROUP_ALL,
                           GASPI_BLOCK, GASPI_MEM_INITIALIZED) ||
      gaspi_segment_ptr(0, &Base)) {
    fprintf(stderr, "usage: rv1run -np 2 notified LABEL [brief]\n");
    return 2;
  }
  Memory = Base;
  const int IsBrief = Count > 2;
  report(Words[1], 8, 1, IsBrief ? 1 : 5000);
  report(Words[1], 4 << 10, Window, IsBrief ? 1 : 500);
  report(Words[1], Longest, Window, IsBrief ? 1 : 10);
  gaspi_proc_term(GASPI_BLOCK);
  MPI_Finalize();
}
