/* The Advanced Communication Primitives, as programs built with mpi2gpu see
 * them. */

#ifndef MPI2GPU_ACP_H
#define MPI2GPU_ACP_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t acp_ga_t;
typedef uint64_t acp_atkey_t;
typedef int64_t acp_handle_t;
typedef struct mpi2gpu_acp_ch *acp_ch_t;
typedef struct mpi2gpu_acp_request *acp_request_t;

#define ACP_GA_NULL 0ULL
#define ACP_ATKEY_NULL 0ULL
#define ACP_HANDLE_NULL 0LL
#define ACP_HANDLE_ALL (-1LL)
#define ACP_HANDLE_CONT (-2LL)
#define ACP_CH_NULL ((acp_ch_t)0)
#define ACP_REQUEST_NULL ((acp_request_t)0)

#ifdef __cplusplus
extern "C" {
#endif

/* Setup */

int acp_init(int *argc, char ***argv);
int acp_finalize(void);
int acp_reset(int rank);
void acp_abort(const char *message);
int acp_sync(void);
int acp_rank(void);
int acp_procs(void);

/* Global addresses */

acp_ga_t acp_query_starter_ga(int rank);
acp_atkey_t acp_register_memory(void *addr, size_t size, int color);
int acp_unregister_memory(acp_atkey_t atkey);
acp_ga_t acp_query_ga(acp_atkey_t atkey, void *addr);
void *acp_query_address(acp_ga_t ga);
int acp_query_rank(acp_ga_t ga);
int acp_query_color(acp_ga_t ga);
int acp_colors(void);
acp_ga_t acp_malloc(size_t size, int rank);
void acp_free(acp_ga_t ga);

/* Access. An atomic acts on `src`, and leaves its former value at `dst`. */

acp_handle_t acp_copy(acp_ga_t dst, acp_ga_t src, size_t size,
                      acp_handle_t order);
acp_handle_t acp_cas4(acp_ga_t dst, acp_ga_t src, uint32_t oldval,
                      uint32_t newval, acp_handle_t order);
acp_handle_t acp_cas8(acp_ga_t dst, acp_ga_t src, uint64_t oldval,
                      uint64_t newval, acp_handle_t order);
acp_handle_t acp_swap4(acp_ga_t dst, acp_ga_t src, uint32_t value,
                       acp_handle_t order);
acp_handle_t acp_swap8(acp_ga_t dst, acp_ga_t src, uint64_t value,
                       acp_handle_t order);
acp_handle_t acp_add4(acp_ga_t dst, acp_ga_t src, uint32_t value,
                      acp_handle_t order);
acp_handle_t acp_add8(acp_ga_t dst, acp_ga_t src, uint64_t value,
                      acp_handle_t order);
acp_handle_t acp_xor4(acp_ga_t dst, acp_ga_t src, uint32_t value,
                      acp_handle_t order);
acp_handle_t acp_xor8(acp_ga_t dst, acp_ga_t src, uint64_t value,
                      acp_handle_t order);
acp_handle_t acp_or4(acp_ga_t dst, acp_ga_t src, uint32_t value,
                     acp_handle_t order);
acp_handle_t acp_or8(acp_ga_t dst, acp_ga_t src, uint64_t value,
                     acp_handle_t order);
acp_handle_t acp_and4(acp_ga_t dst, acp_ga_t src, uint32_t value,
                      acp_handle_t order);
acp_handle_t acp_and8(acp_ga_t dst, acp_ga_t src, uint64_t value,
                      acp_handle_t order);
void acp_complete(acp_handle_t handle);
int acp_inquire(acp_handle_t handle);

/* Channels */

acp_ch_t acp_create_ch(int sender, int receiver);
int acp_free_ch(acp_ch_t ch);
acp_request_t acp_nbfree_ch(acp_ch_t ch);
acp_request_t acp_nbsend_ch(acp_ch_t ch, const void *buf, size_t size);
acp_request_t acp_nbrecv_ch(acp_ch_t ch, void *buf, size_t size);
size_t acp_wait_ch(acp_request_t request);
int acp_waitall_ch(acp_request_t *requests, int count, size_t *sizes);

#include "mpi2gpu/acp_containers.h"

#ifdef __cplusplus
}
#endif

#endif
