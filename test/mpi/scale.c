// What must not grow with the job, or with what is pending.
//
// RUN: mpi2gpu --targets=cpu -O2 %s -o %t
//
// A communicator costs a rank as much in a job of 65,536 as in one of 1,024.
// RUN: rv1run --device cpu -np 1024 --heap-size 16K %t communicators > %t.few
// RUN: rv1run --device cpu -np 65536 --heap-size 16K %t communicators > %t.many
// RUN: cat %t.few %t.many | FileCheck %s --check-prefix=MEMORY
// MEMORY: [[#KIB:]] KiB a rank
// MEMORY-NEXT: {{^}}0 failures
// MEMORY-NEXT: {{^}}[[#KIB]] KiB a rank
// MEMORY-NEXT: {{^}}0 failures
//
// So do windows.
// RUN: rv1run --device cpu -np 1024 --heap-size 16K %t windows > %t.few
// RUN: rv1run --device cpu -np 65536 --heap-size 16K %t windows > %t.many
// RUN: cat %t.few %t.many | FileCheck %s --check-prefix=MEMORY
//
// RUN: rv1run --device cpu -np 20000 --heap-size 16K %t %t.data file | FileCheck %s
// RUN: rv1run --device cpu -np 2 %t pending | FileCheck %s
// RUN: rv1run --device cpu -np 64 --heap-size 64K %t flood | FileCheck %s
// CHECK: {{^}}0 failures

#include "Inputs/check.h"

#include <stdlib.h>
#include <string.h>

/// How much more of the heap rank 0 can get.
static size_t freeHeap(void) {
  size_t Total = 0;
  void **Blocks = NULL;
  MPI_Barrier(WORLD);
  for (size_t Length = 1 << 30; Rank == 0 && Length >= 1 << 14; Length /= 2) {
    for (void **Block; (Block = malloc(Length)); Total += Length) {
      *Block = Blocks;
      Blocks = Block;
    }
  }
  for (void **Next; Blocks; Blocks = Next) {
    Next = *Blocks;
    free(Blocks);
  }
  MPI_Barrier(WORLD);
  return Total;
}

static void communicators(void) {
  MPI_Comm Comms[4];
  MPI_Group All, Odd, Rest;
  int Evens[1][3] = {{0, Size - 1, 2}};
  const int Left[] = {1, Size / 4};
  const size_t Before = freeHeap();
  MPI_Comm_dup(WORLD, Comms);
  MPI_Comm_split(WORLD, Rank % 32, -Rank, Comms + 1);
  MPI_Comm_split(WORLD, 0, (int)scramble(0, Rank), Comms + 2);
  MPI_Comm_group(WORLD, &All);
  MPI_Group_range_excl(All, 1, Evens, &Odd);
  MPI_Group_excl(Odd, 2, Left, &Rest);
  MPI_Comm_create(WORLD, Rest, Comms + 3);
  const size_t After = freeHeap();
  if (Rank == 0)
    printf("%zu KiB a rank\n", ((Before - After) / Size + 512) / 1024);

  for (int Index = 0; Index < 4 && Comms[Index] != MPI_COMM_NULL; ++Index) {
    // Too long for a post, so it takes the rounds of a long reduction.
    int Ones[16] = {[15] = 1}, Count;
    MPI_Comm_size(Comms[Index], &Count);
    MPI_Allreduce(MPI_IN_PLACE, Ones, 16, MPI_INT, MPI_SUM, Comms[Index]);
    EXPECT_EQ(Ones[15], Count);
    MPI_Comm_free(Comms + Index);
  }
}

/// Every rank waits for one lock, and others run while it is held.
static void windows(void) {
  MPI_Win Wins[3];
  int Count = 0, *Allocated, *Shared, Seen;
  const size_t Before = freeHeap();
  MPI_Win_create(&Count, sizeof Count, 1, MPI_INFO_NULL, WORLD, Wins);
  MPI_Win_allocate(sizeof(int), 1, MPI_INFO_NULL, WORLD, &Allocated, Wins + 1);
  MPI_Win_allocate_shared(sizeof(int), 1, MPI_INFO_NULL, WORLD, &Shared,
                          Wins + 2);
  MPI_Win_lock_all(0, Wins[1]);
  MPI_Put(&Rank, 1, MPI_INT, Size - 1 - Rank, 0, 1, MPI_INT, Wins[1]);
  MPI_Win_flush_all(Wins[1]);
  *Shared = Rank;
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, Wins[0]);
  MPI_Get(&Seen, 1, MPI_INT, 0, 0, 1, MPI_INT, Wins[0]);
  MPI_Win_flush(0, Wins[0]);
  MPI_Put((int[]){Seen + 1}, 1, MPI_INT, 0, 0, 1, MPI_INT, Wins[0]);
  MPI_Win_unlock(0, Wins[0]);
  const size_t After = freeHeap();
  if (Rank == 0)
    printf("%zu KiB a rank\n", ((Before - After) / Size + 512) / 1024);

  MPI_Win_unlock_all(Wins[1]);
  EXPECT_EQ(Count, Rank == 0 ? Size : 0);
  EXPECT_EQ(*Allocated, Size - 1 - Rank);
  EXPECT_EQ(Shared[-Rank / 2], Rank - Rank / 2);
  for (int Index = 0; Index < 3; ++Index)
    MPI_Win_free(Wins + Index);
}

/// More ranks than a process may have descriptors.
static void file(const char *Name) {
  MPI_File File;
  int Found = -1;
  MPI_File_open(WORLD, Name,
                MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE,
                MPI_INFO_NULL, &File);
  MPI_File_write_ordered(File, &Rank, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_read_at_all(File, (Size - 1 - Rank) * sizeof Found, &Found, 1,
                       MPI_INT, MPI_STATUS_IGNORE);
  EXPECT_EQ(Found, Size - 1 - Rank);
  MPI_File_close(&File);
}

/// Each is matched from the far end, which a plain list would take 10^10 steps
/// for.
static void pending(void) {
  enum { Count = 100000 };
  int *In = malloc(Count * sizeof *In);
  MPI_Request *Requests = malloc(Count * sizeof(MPI_Request));
  for (int Tag = 0; Tag < Count; ++Tag) {
    MPI_Irecv(In + Tag, 1, MPI_INT, !Rank, Tag, WORLD, Requests + Tag);
    MPI_Send(&Tag, 1, MPI_INT, 0, Tag, MPI_COMM_SELF);
  }
  MPI_Barrier(WORLD);
  for (int Tag = Count - 1, Value; Tag >= 0; --Tag) {
    MPI_Recv(&Value, 1, MPI_INT, MPI_ANY_SOURCE, Tag, MPI_COMM_SELF,
             MPI_STATUS_IGNORE);
    MPI_Send(&Value, 1, MPI_INT, !Rank, Tag, WORLD);
  }
  MPI_Waitall(Count, Requests, MPI_STATUSES_IGNORE);
  for (int Tag = 0; Tag < Count; ++Tag)
    EXPECT_EQ(In[Tag], Tag);
  free(In);
  free(Requests);
}

/// Far more is sent than the heap holds, and half of it must stay the user's.
static void flood(void) {
  enum { Count = 200, Length = 500 };
  int Data[Length];
  for (int Index = 0; Rank > 0 && Index < Count; ++Index) {
    Data[Length - 1] = Index;
    MPI_Send(Data, Length, MPI_INT, 0, 0, WORLD);
  }
  if (Rank > 0)
    return;
  for (int Source = 1; Source < Size; ++Source)
    MPI_Probe(Source, 0, WORLD, MPI_STATUS_IGNORE);
  void *volatile Half = malloc(2 << 20);
  EXPECT(Half);
  free(Half);
  for (int Index = 0; Index < (Size - 1) * Count; ++Index) {
    MPI_Recv(Data, Length, MPI_INT, 1 + Index / Count, 0, WORLD,
             MPI_STATUS_IGNORE);
    EXPECT_EQ(Data[Length - 1], Index % Count);
  }
}

int main(int ArgumentCount, char **Arguments) {
  const char *Part = Arguments[ArgumentCount - 1];
  beginTest();
  if (strcmp(Part, "communicators") == 0)
    communicators();
  else if (strcmp(Part, "windows") == 0)
    windows();
  else if (strcmp(Part, "file") == 0)
    file(Arguments[1]);
  else if (strcmp(Part, "pending") == 0)
    pending();
  else
    flood();
  return endTest();
}
