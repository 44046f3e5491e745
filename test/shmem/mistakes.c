// Mistakes in OpenSHMEM and in ACP end the job, and name the rank and the call.
// Rank 1 makes the one that the argument names.
//
// RUN: mpi2gpu -O1 %s -o %t
// DEFINE: %{run} = not rv1run --device cpu -np 2 %t
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

#include <acp.h>
#include <shmem.h>
#include <string.h>

static const char *Wanted;
static int is(const char *Name) { return strcmp(Wanted, Name) == 0; }

static void misuseShmem(long *Block, long *Freed) {
  static long Lock, Sync[SHMEM_SYNC_SIZE];
  long Local[8] = {0};
  // RUN: %{run} stack %{check} STACK
  // RUN: not rv1run --device sim -np 2 %t stack %{check} STACK
  // STACK: rank 1: shmem_long_p: the 8 bytes at 0x{{.*}} are not symmetric
  if (is("stack"))
    shmem_long_p(Local, 1, 0);
  // RUN: %{run} beyond %{check} BEYOND
  // BEYOND: rank 1: shmem_long_iput: the 40 bytes at 0x{{.*}} are not symmetric
  if (is("beyond"))
    shmem_long_iput(Block, Local, 2, 1, 3, 0);
  // RUN: %{run} pe %{check} PE
  // PE: rank 1: shmem_long_get: there is no PE 2; the job has PEs 0 to 1
  if (is("pe"))
    shmem_long_get(Local, Block, 1, 2);
  // RUN: %{run} odd %{check} ODD
  // ODD: rank 1: shmem_int_atomic_inc: 0x{{.*}} is not aligned to its 4 bytes
  if (is("odd"))
    shmem_int_atomic_inc((int *)((char *)Block + 2), 0);
  // RUN: %{run} twice %{check} TWICE
  // TWICE: rank 1: shmem_free: 0x{{.*}} has been freed already
  if (is("twice"))
    shmem_free(Freed);
  // RUN: %{run} lock %{check} LOCK
  // LOCK: rank 1: shmem_clear_lock: this PE does not hold the lock
  if (is("lock"))
    shmem_clear_lock(&Lock);
  // RUN: %{run} set %{check} SET
  // SET: rank 1: shmem_barrier: this PE is not in the set
  if (is("set"))
    shmem_barrier(0, 0, 1, Sync);
  // RUN: %{run} context %{check} CONTEXT
  // CONTEXT: rank 1: shmem_ctx_quiet: the context is not from shmem_ctx_create
  if (is("context"))
    shmem_ctx_quiet(SHMEM_CTX_INVALID);
  // RUN: %{run} exit %{check} EXIT
  // EXIT: rank 1: called shmem_global_exit with status 3
  if (is("exit"))
    shmem_global_exit(3);
}

static void misuseAcp(void) {
  const acp_ga_t Own = acp_query_starter_ga(1), Block = acp_malloc(24, 0);
  // RUN: %{run} acp-beyond %{check} OUTSIDE
  // RUN: not rv1run --device sim --devices 2 -np 2 %t acp-beyond %{check} OUTSIDE
  // OUTSIDE: rank 1: acp_copy: the 9 bytes at {{.*}} that rank 0 has registered
  if (is("acp-beyond"))
    acp_copy(Block + 16, Own, 9, ACP_HANDLE_NULL);
  // RUN: %{run} acp-odd %{check} ASKEW
  // ASKEW: rank 1: acp_add8: global address {{.*}} is not aligned to its 8 bytes
  if (is("acp-odd"))
    acp_add8(Own, Block + 4, 1, ACP_HANDLE_NULL);
  // RUN: %{run} acp-rank %{check} RANK
  // RANK: rank 1: acp_malloc: there is no rank -1
  if (is("acp-rank"))
    acp_malloc(8, -1);
  // RUN: %{run} acp-dst %{check} DST
  // DST: rank 1: acp_swap4: dst belongs to rank 0
  if (is("acp-dst"))
    acp_swap4(Block, Own, 1, ACP_HANDLE_NULL);
  // RUN: %{run} acp-abort %{check} ABORT
  // ABORT: rank 1: called acp_abort: enough
  if (is("acp-abort"))
    acp_abort("enough");
  acp_free(Block);
  // RUN: %{run} acp-twice %{check} AGAIN
  // AGAIN: rank 1: acp_free: global address {{.*}} has been freed already
  if (is("acp-twice"))
    acp_free(Block);
  // RUN: %{run} acp-freed %{check} FREED
  // FREED: rank 1: acp_copy: the 8 bytes at global address
  if (is("acp-freed"))
    acp_copy(Own, Block, 8, ACP_HANDLE_NULL);
}

// RUN: %{run} early %{check} EARLY
// EARLY: shmem_malloc: called before shmem_init
// RUN: not rv1run --device cpu -np 1 -x ACP_STARTER_MEMSIZE=4k %t none %{check} STARTER
// STARTER: acp_init: ACP_STARTER_MEMSIZE=4k is wrong
// RUN: rv1run --device cpu -np 2 %t none
int main(int Count, char **Arguments) {
  Wanted = Arguments[1];
  if (!is("early"))
    shmem_init();
  long *Block = shmem_malloc(4 * sizeof *Block), *Freed = shmem_malloc(8);
  shmem_free(Freed);
  acp_init(&Count, &Arguments);
  if (shmem_my_pe() == 1) {
    misuseShmem(Block, Freed);
    misuseAcp();
  }
  acp_finalize();
  shmem_finalize();
}
