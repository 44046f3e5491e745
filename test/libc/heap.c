// RUN: mpi2gpu -O1 -fno-builtin %s -o %t

// Blocks keep their content and never overlap, whichever rank releases them.
// RUN: run-everywhere -np 3 --heap-size 2M %t random 600 | FileCheck %s
// RUN: rv1run --device cpu -np 4 %t random 200000 | FileCheck %s
// With this many ranks, the arena has shards.
// RUN: run-everywhere -np 130 --heap-size 512K %t random 20 | FileCheck %s
// RUN: rv1run --device cpu -np 1000 --heap-size 512K %t random 400 | FileCheck %s

// What one rank has released, another can have in one piece.
// RUN: rv1run --device cpu -np 4 --heap-size 16M %t turns 64 | FileCheck %s
// RUN: rv1run --device cpu -np 256 --heap-size 256K %t turns 64 | FileCheck %s

// RUN: rv1run --device cpu -np 1 %t clear | FileCheck %s

// A few small blocks cost a rank little.
// RUN: rv1run --device cpu -np 4096 --heap-size 2K %t few | FileCheck %s
// CHECK: done

// RUN: run-everywhere -np 1 --heap-size 1M %t limits 2>%t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=FULL <%t.err
// FULL: rank 0{{.*}}cannot allocate 2000000 bytes{{.*}}--heap-size

// RUN: not rv1run --device cpu -np 1 %t twice 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not rv1run --device sim -np 1 %t twice 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: cannot free 0x{{.*}}: it has been freed already
// RUN: not rv1run --device cpu -np 1 %t inside 2>&1 | FileCheck %s --check-prefix=WILD
// RUN: not rv1run --device sim -np 1 %t global 2>&1 | FileCheck %s --check-prefix=WILD
// WILD: cannot free 0x{{.*}}: it is not from malloc

#include "Inputs/show.h"

#include <assert.h>
#include <malloc.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

struct Slot {
  unsigned char *block;
  size_t size;
  unsigned char mark;
};

static int rank, ranks;

/// Both ends, where a neighbour's header would land, and a sample between.
static size_t nextMarked(size_t at, size_t size) {
  return at < 24 || at + 24 >= size ? at + 1
         : at + 512 < size - 24     ? at + 512
                                    : size - 24;
}

static void mark(struct Slot *slot) {
  slot->mark = below(256);
  for (size_t at = 0; at < slot->size; at = nextMarked(at, slot->size))
    slot->block[at] = slot->mark + at;
}

static void check(const struct Slot *slot, size_t kept) {
  for (size_t at = 0; at < kept; at = nextMarked(at, slot->size))
    assert(slot->block[at] == (unsigned char)(slot->mark + at));
}

static void change(struct Slot *slot) {
  size_t size = 1 + below(1 << (below(8) ? 3 + below(8) : 11 + below(7)));
  size_t alignment = 16, kept = 0;
  check(slot, slot->size);
  int choice = below(5);
  if (choice < 2) {
    slot->block = realloc(slot->block, size);
    kept = size < slot->size ? size : slot->size;
  } else {
    free(slot->block);
    alignment <<= choice == 2 ? below(9) : 0;
    slot->block = choice == 2 ? aligned_alloc(alignment, size) : malloc(size);
  }
  assert(slot->block && (uintptr_t)slot->block % alignment == 0);
  assert(malloc_usable_size(slot->block) >= size);
  check(slot, kept);
  slot->size = size;
  mark(slot);
}

/// Ranks share an address space, so they can pass blocks round.
static void randomUse(int steps) {
  static struct Slot slots[32];
  randomState = rank + 1;
  for (int step = 0; step < steps; step++) {
    change(&slots[below(COUNT(slots))]);
    if (step % 16 == 15)
      MPI_Sendrecv_replace(slots, sizeof slots / 2, MPI_BYTE,
                           (rank + 1) % ranks, 0, MPI_ANY_SOURCE, 0,
                           MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  for (size_t i = 0; i < COUNT(slots); i++) {
    check(&slots[i], slots[i].size);
    free(slots[i].block);
  }
}

static void useMostOf(size_t heap) {
  size_t count = heap / 2 / 100;
  void **blocks = malloc(count * sizeof *blocks);
  for (size_t i = 0; i < count; i++) {
    blocks[i] = malloc(1 + below(160));
    assert(blocks[i]);
  }
  for (size_t left = count; left > 0; left--) {
    size_t chosen = below(left);
    free(blocks[chosen]);
    blocks[chosen] = blocks[left - 1];
  }
  free(blocks);

  // Two arrays that grow in turn are always in each other's way.
  void *growing[2] = {NULL, NULL};
  for (size_t size = 1, turn = 0; size < heap / 8; size += size / 16 + 1) {
    turn ^= 1;
    growing[turn] = realloc(growing[turn], size);
    assert(growing[turn]);
  }
  free(growing[0]);
  free(growing[1]);
  void *whole = malloc(heap / 3);
  assert(whole);
  free(whole);
}

/// A big block is cleared by giving its pages back.
static void clearsUsedMemory(void) {
  // Blocks that are too small to lose their pages when they are freed.
  const size_t part = 20 << 20;
  void *parts[] = {memset(malloc(part), 1, part),
                   memset(malloc(part), 1, part)};
  free(parts[0]);
  free(parts[1]);
  assert(!memchr(calloc(2, part - 99), 1, 2 * (part - 99)));
}

static int byValue(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static void limits(void) {
  char *kept = strdup("kept");
  void *block;
  assert(!malloc(2000000) && errno == ENOMEM);
  assert(!malloc(SIZE_MAX) && !calloc(SIZE_MAX / 2 + 2, 2));
  assert(!realloc(kept, SIZE_MAX - 8) && strcmp(kept, "kept") == 0);
  assert(posix_memalign(&block, 24, 8) == EINVAL);
  assert(posix_memalign(&block, 1UL << 62, 8) == ENOMEM);
  assert(malloc(0) != malloc(0));
  free(memset(malloc(100), 1, 100));
  assert(!memchr(calloc(10, 10), 1, 100));

  // With the heap full, qsort has no room for its copy.
  void *all = NULL;
  for (size_t size = 1 << 19; size >= sizeof all; size /= 2)
    for (; (block = malloc(size)); all = block)
      *(void **)block = all;
  int values[50];
  for (size_t i = 0; i < COUNT(values); i++)
    values[i] = i * 7 % COUNT(values);
  qsort(values, COUNT(values), sizeof *values, byValue);
  for (size_t i = 0; i < COUNT(values); i++)
    assert(values[i] == (int)i);
  // printf needs no heap either, unless it has more than 32 arguments.
#define SIX(x) x x x x x x
  assert(snprintf(NULL, 0, SIX(SIX("*")) "%d", 1) == 37);
  assert(snprintf(NULL, 0, SIX(SIX("%1$d")), 1) == -1 && errno == ENOMEM);
  for (; all; all = block) {
    block = *(void **)all;
    free(all);
  }
  assert(malloc(1 << 19));
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  char *volatile block = calloc(1, 64);
  if (strcmp(argv[1], "random") == 0) {
    randomUse(atoi(argv[2]));
  } else if (strcmp(argv[1], "turns") == 0) {
    for (int turn = 0; turn < 3; turn++) {
      if (turn == rank)
        useMostOf((size_t)atoi(argv[2]) << 20);
      MPI_Barrier(MPI_COMM_WORLD);
    }
  } else if (strcmp(argv[1], "clear") == 0) {
    clearsUsedMemory();
  } else if (strcmp(argv[1], "few") == 0) {
    assert(block && malloc(200) && malloc(8));
  } else if (strcmp(argv[1], "limits") == 0) {
    limits();
  } else if (strcmp(argv[1], "twice") == 0) {
    free(block);
    free(block);
  } else {
    block = strcmp(argv[1], "inside") == 0 ? block + 32 : (char *)&rank;
    free(block);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0)
    puts("done");
  MPI_Finalize();
}
