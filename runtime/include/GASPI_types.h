/* The types and constants of <GASPI.h>. Values and fields are those that
 * programs written for GPI-2 expect. */

#ifndef MPI2GPU_GASPI_TYPES_H
#define MPI2GPU_GASPI_TYPES_H

typedef char gaspi_char;
typedef unsigned char gaspi_uchar;
typedef short gaspi_short;
typedef unsigned short gaspi_ushort;
typedef int gaspi_int;
typedef unsigned gaspi_uint;
typedef long gaspi_long;
typedef unsigned long gaspi_ulong;
typedef float gaspi_float;
typedef double gaspi_double;

/* 32 bits, since a job may have more than 65,535 ranks. */
typedef unsigned gaspi_rank_t;
typedef unsigned char gaspi_group_t, gaspi_queue_id_t, gaspi_segment_id_t;
typedef unsigned gaspi_notification_id_t, gaspi_notification_t;
typedef unsigned gaspi_number_t, gaspi_statistic_counter_t;
typedef unsigned long gaspi_size_t, gaspi_offset_t, gaspi_atomic_value_t;
typedef void *gaspi_pointer_t, *gaspi_reduce_state_t;
typedef char *gaspi_string_t;
typedef int gaspi_memory_description_t;
typedef unsigned long gaspi_cycles_t;

/* Both are in milliseconds. */
typedef float gaspi_time_t;
typedef unsigned long gaspi_timeout_t;

#define GASPI_BLOCK (~0UL)
#define GASPI_TEST 0UL
#define GASPI_GROUP_ALL ((gaspi_group_t)0)

typedef enum {
  GASPI_ERROR = -1,
  GASPI_SUCCESS,
  GASPI_TIMEOUT,
  GASPI_ERR_EMFILE,
  GASPI_ERR_ENV,
  GASPI_ERR_SN_PORT,
  GASPI_ERR_CONFIG,
  GASPI_ERR_NOINIT,
  GASPI_ERR_INITED,
  GASPI_ERR_NULLPTR,
  GASPI_ERR_INV_SEGSIZE,
  GASPI_ERR_INV_SEG,
  GASPI_ERR_INV_GROUP,
  GASPI_ERR_INV_RANK,
  GASPI_ERR_INV_QUEUE,
  GASPI_ERR_INV_LOC_OFF,
  GASPI_ERR_INV_REM_OFF,
  GASPI_ERR_INV_COMMSIZE,
  GASPI_ERR_INV_NOTIF_VAL,
  GASPI_ERR_INV_NOTIF_ID,
  GASPI_ERR_INV_NUM,
  GASPI_ERR_INV_SIZE,
  GASPI_ERR_MANY_SEG,
  GASPI_ERR_MANY_GRP,
  GASPI_QUEUE_FULL,
  GASPI_ERR_UNALIGN_OFF,
  GASPI_ERR_ACTIVE_COLL,
  GASPI_ERR_DEVICE,
  GASPI_ERR_SN,
  GASPI_ERR_MEMALLOC
} gaspi_return_t;

typedef unsigned long gaspi_alloc_t;
enum {
  GASPI_MEM_UNINITIALIZED,
  GASPI_MEM_INITIALIZED,
  GASPI_ALLOC_DEFAULT = GASPI_MEM_UNINITIALIZED
};

typedef unsigned char gaspi_state_t, *gaspi_state_vector_t;
enum { GASPI_STATE_HEALTHY, GASPI_STATE_CORRUPT };

typedef enum { GASPI_OP_MIN, GASPI_OP_MAX, GASPI_OP_SUM } gaspi_operation_t;

typedef enum {
  GASPI_TYPE_INT,
  GASPI_TYPE_UINT,
  GASPI_TYPE_FLOAT,
  GASPI_TYPE_DOUBLE,
  GASPI_TYPE_LONG,
  GASPI_TYPE_ULONG
} gaspi_datatype_t;

typedef gaspi_return_t (*gaspi_reduce_operation_t)(
    gaspi_pointer_t left, gaspi_pointer_t right, gaspi_pointer_t result,
    gaspi_reduce_state_t state, gaspi_number_t num, gaspi_size_t element_size,
    gaspi_timeout_t timeout);

typedef enum {
  GASPI_STATISTIC_ARGUMENT_NONE,
  GASPI_STATISTIC_ARGUMENT_RANK
} gaspi_statistic_argument_t;

typedef enum {
  GASPI_IB,
  GASPI_ROCE,
  GASPI_ETHERNET,
  GASPI_GEMINI,
  GASPI_ARIES,
  GASPI_OFI
} gaspi_network_t;

typedef enum {
  GASPI_TOPOLOGY_NONE,
  GASPI_TOPOLOGY_STATIC,
  GASPI_TOPOLOGY_DYNAMIC
} gaspi_topology_t;

typedef struct {
  gaspi_network_t network_type;
  struct {
    struct {
      gaspi_int netdev_id;
      gaspi_uint mtu, port_check;
    } ib;
    struct {
      gaspi_uint port;
    } tcp;
    struct {
      int use_shm, provider_info, progress_auto;
    } ofi;
  } params;
} gaspi_dev_config_t;

typedef struct gaspi_config {
  /* Limits, which are enforced. */
  gaspi_number_t group_max, segment_max, notification_num;
  gaspi_number_t queue_num, queue_size_max, rw_list_elem_max;
  gaspi_number_t passive_queue_size_max, passive_transfer_size_max;
  gaspi_number_t allreduce_elem_max;
  gaspi_size_t allreduce_buf_size, transfer_size_max;

  /* These are kept and have no effect, since rv1run sets up the network. */
  gaspi_network_t network;
  gaspi_topology_t build_infrastructure;
  gaspi_dev_config_t dev_config;
  gaspi_uint logger, net_info, user_net, sn_port;
  gaspi_int sn_persistent;
  gaspi_timeout_t sn_timeout;
  void *user_defined;
} gaspi_config_t;

#endif
