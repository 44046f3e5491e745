/* The table of OpenSHMEM's functions. It is read for <shmem.h>, for <pshmem.h>
 * and for the library's definitions, by a reader that defines
 *
 *   MPI2GPU_SHMEM_F(Result, name, (parameters), action)
 *
 * The name lacks its prefix "shmem". Only the library looks at the action. */

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
/* clang-format off */

#define MPI2GPU_SHMEM_LIST(...) __VA_ARGS__

/* A function, and its twin that takes a context first. */
#define MPI2GPU_SHMEM_C(R, NAME, PARAMETERS, ...)                              \
  MPI2GPU_SHMEM_F(R, NAME, PARAMETERS, __VA_ARGS__)                            \
  MPI2GPU_SHMEM_F(R, _ctx##NAME,                                               \
                  (shmem_ctx_t ctx, MPI2GPU_SHMEM_LIST PARAMETERS),            \
                  (checkContext(ctx), __VA_ARGS__))

/* Setup and queries */

MPI2GPU_SHMEM_F(void, _init, (void), start(SHMEM_THREAD_SINGLE, nullptr))
MPI2GPU_SHMEM_F(int, _init_thread, (int requested, int *provided), (start(requested, provided), 0))
MPI2GPU_SHMEM_F(void, _query_thread, (int *provided), queryThreadLevel(provided))
MPI2GPU_SHMEM_F(void, _finalize, (void), finish())
MPI2GPU_SHMEM_F(void, _global_exit, (int status), exitAll(status))
MPI2GPU_SHMEM_F(int, _my_pe, (void), platform::rank())
MPI2GPU_SHMEM_F(int, _n_pes, (void), platform::rankCount())
MPI2GPU_SHMEM_F(int, _pe_accessible, (int pe), isRank(pe))
MPI2GPU_SHMEM_F(int, _addr_accessible, (const void *addr, int pe), isAccessible(addr, pe))
MPI2GPU_SHMEM_F(void *, _ptr, (const void *dest, int pe), pointerTo(dest, pe))
MPI2GPU_SHMEM_F(void, _info_get_version, (int *major, int *minor), queryVersion(major, minor))
MPI2GPU_SHMEM_F(void, _info_get_name, (char *name), queryName(name))

/* The symmetric heap */

MPI2GPU_SHMEM_F(void *, _malloc, (size_t size), allocate({.Size = size}))
MPI2GPU_SHMEM_F(void *, _calloc, (size_t count, size_t size), allocateArray(count, size))
MPI2GPU_SHMEM_F(void *, _align, (size_t alignment, size_t size), allocate({.Size = size, .Alignment = alignment}))
MPI2GPU_SHMEM_F(void *, _malloc_with_hints, (size_t size, long hints), allocate({.Size = size, .Hints = hints}))
MPI2GPU_SHMEM_F(void *, _realloc, (void *ptr, size_t size), reallocate(ptr, size))
MPI2GPU_SHMEM_F(void, _free, (void *ptr), release(ptr))

/* Contexts and ordering */

MPI2GPU_SHMEM_F(int, _ctx_create, (long options, shmem_ctx_t *ctx), createContext(options, ctx))
MPI2GPU_SHMEM_F(void, _ctx_destroy, (shmem_ctx_t ctx), destroyContext(ctx))
MPI2GPU_SHMEM_F(void, _fence, (void), fence())
MPI2GPU_SHMEM_F(void, _ctx_fence, (shmem_ctx_t ctx), (checkContext(ctx), fence()))
MPI2GPU_SHMEM_F(void, _quiet, (void), quiet())
MPI2GPU_SHMEM_F(void, _ctx_quiet, (shmem_ctx_t ctx), (checkContext(ctx), quiet()))

/* Put and get */

#define MPI2GPU_SHMEM_BLOCKS(T, SIZE, PUT, GET)                                \
  MPI2GPU_SHMEM_C(void, PUT, (T *dest, const T *source, size_t nelems, int pe), put(dest, source, nelems, SIZE, pe)) \
  MPI2GPU_SHMEM_C(void, GET, (T *dest, const T *source, size_t nelems, int pe), get(dest, source, nelems, SIZE, pe))
#define MPI2GPU_SHMEM_STRIDED(T, SIZE, PUT, GET)                               \
  MPI2GPU_SHMEM_C(void, PUT, (T *dest, const T *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe), putStrided({dest, source, dst, sst, nelems, SIZE}, pe)) \
  MPI2GPU_SHMEM_C(void, GET, (T *dest, const T *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, int pe), getStrided({dest, source, dst, sst, nelems, SIZE}, pe))

#define MPI2GPU_SHMEM_X(T, N, ...)                                             \
  MPI2GPU_SHMEM_BLOCKS(T, sizeof(T), _##N##_put, _##N##_get)                   \
  MPI2GPU_SHMEM_BLOCKS(T, sizeof(T), _##N##_put_nbi, _##N##_get_nbi)           \
  MPI2GPU_SHMEM_STRIDED(T, sizeof(T), _##N##_iput, _##N##_iget)                \
  MPI2GPU_SHMEM_C(void, _##N##_p, (T *dest, T value, int pe), put(dest, &value, 1, sizeof value, pe)) \
  MPI2GPU_SHMEM_C(T, _##N##_g, (const T *source, int pe), getOne(source, pe))
MPI2GPU_SHMEM_RMA(MPI2GPU_SHMEM_X, )
#undef MPI2GPU_SHMEM_X

#define MPI2GPU_SHMEM_X(BITS, ...)                                             \
  MPI2GPU_SHMEM_BLOCKS(void, BITS / 8, _put##BITS, _get##BITS)                 \
  MPI2GPU_SHMEM_BLOCKS(void, BITS / 8, _put##BITS##_nbi, _get##BITS##_nbi)     \
  MPI2GPU_SHMEM_STRIDED(void, BITS / 8, _iput##BITS, _iget##BITS)
MPI2GPU_SHMEM_BITS(MPI2GPU_SHMEM_X, )
#undef MPI2GPU_SHMEM_X

MPI2GPU_SHMEM_BLOCKS(void, 1, _putmem, _getmem)
MPI2GPU_SHMEM_BLOCKS(void, 1, _putmem_nbi, _getmem_nbi)

/* Atomics. `F` is how each is made: the deprecated names take no context. */

#define MPI2GPU_SHMEM_UPDATES(F, T, OP, FETCHING, SILENT)                      \
  F(T, FETCHING, (T *dest, T value, int pe), fetchAndUpdate<T>(WordUpdate::OP, dest, value, pe)) \
  F(void, SILENT, (T *dest, T value, int pe), update<T>(WordUpdate::OP, dest, value, pe))
#define MPI2GPU_SHMEM_COUNTS(F, T, FETCH_INC, INC, COMPARE_SWAP)               \
  F(T, FETCH_INC, (T *dest, int pe), fetchAndUpdate<T>(WordUpdate::Add, dest, 1, pe)) \
  F(void, INC, (T *dest, int pe), update<T>(WordUpdate::Add, dest, 1, pe))     \
  F(T, COMPARE_SWAP, (T *dest, T cond, T value, int pe), fetchAndUpdate<T>(WordUpdate::CompareAndSwap, dest, value, pe, cond))
#define MPI2GPU_SHMEM_MOVES(F, T, FETCH, SWAP, SET)                            \
  F(T, FETCH, (const T *source, int pe), fetchAndUpdate<T>(WordUpdate::Load, source, 0, pe)) \
  MPI2GPU_SHMEM_UPDATES(F, T, Swap, SWAP, SET)

#define MPI2GPU_SHMEM_X(T, N, F)                                               \
  MPI2GPU_SHMEM_UPDATES(F, T, Add, _##N##_atomic_fetch_add, _##N##_atomic_add) \
  MPI2GPU_SHMEM_COUNTS(F, T, _##N##_atomic_fetch_inc, _##N##_atomic_inc, _##N##_atomic_compare_swap)
MPI2GPU_SHMEM_STANDARD(MPI2GPU_SHMEM_X, MPI2GPU_SHMEM_C)
#undef MPI2GPU_SHMEM_X

#define MPI2GPU_SHMEM_X(T, N, F)                                               \
  MPI2GPU_SHMEM_MOVES(F, T, _##N##_atomic_fetch, _##N##_atomic_swap, _##N##_atomic_set)
MPI2GPU_SHMEM_EXTENDED(MPI2GPU_SHMEM_X, MPI2GPU_SHMEM_C)
#undef MPI2GPU_SHMEM_X

#define MPI2GPU_SHMEM_X(T, N, F)                                               \
  MPI2GPU_SHMEM_UPDATES(F, T, And, _##N##_atomic_fetch_and, _##N##_atomic_and) \
  MPI2GPU_SHMEM_UPDATES(F, T, Or, _##N##_atomic_fetch_or, _##N##_atomic_or)    \
  MPI2GPU_SHMEM_UPDATES(F, T, Xor, _##N##_atomic_fetch_xor, _##N##_atomic_xor)
MPI2GPU_SHMEM_BITWISE(MPI2GPU_SHMEM_X, MPI2GPU_SHMEM_C)
#undef MPI2GPU_SHMEM_X

/* Waits and locks. Older programs pass pointers to volatile. */

#define MPI2GPU_SHMEM_X(T, N, ...)                                             \
  MPI2GPU_SHMEM_F(void, _##N##_wait_until, (volatile T *ivar, int cmp, T cmp_value), Condition(ivar, cmp, cmp_value).await()) \
  MPI2GPU_SHMEM_F(int, _##N##_test, (volatile T *ivar, int cmp, T cmp_value), Condition(ivar, cmp, cmp_value).test())
MPI2GPU_SHMEM_WAIT(MPI2GPU_SHMEM_X, )
#undef MPI2GPU_SHMEM_X

MPI2GPU_SHMEM_F(void, _set_lock, (volatile long *lock), setLock(lock))
MPI2GPU_SHMEM_F(int, _test_lock, (volatile long *lock), !tryLock(lock))
MPI2GPU_SHMEM_F(void, _clear_lock, (volatile long *lock), clearLock(lock))

/* Collectives */

#define MPI2GPU_SHMEM_SET int PE_start, int logPE_stride, int PE_size
#define MPI2GPU_SHMEM_TEAM teamOf(PE_start, logPE_stride, PE_size)

MPI2GPU_SHMEM_F(void, _barrier_all, (void), barrier(everyone()))
MPI2GPU_SHMEM_F(void, _barrier, (MPI2GPU_SHMEM_SET, long *pSync), barrier(MPI2GPU_SHMEM_TEAM))
MPI2GPU_SHMEM_F(void, _sync_all, (void), synchronize(everyone()))
MPI2GPU_SHMEM_F(void, _sync, (MPI2GPU_SHMEM_SET, long *pSync), synchronize(MPI2GPU_SHMEM_TEAM))

#define MPI2GPU_SHMEM_X(BITS)                                                  \
  MPI2GPU_SHMEM_F(void, _broadcast##BITS, (void *dest, const void *source, size_t nelems, int PE_root, MPI2GPU_SHMEM_SET, long *pSync), broadcast(MPI2GPU_SHMEM_TEAM, {dest, source, 1, 1, nelems, BITS / 8}, PE_root)) \
  MPI2GPU_SHMEM_F(void, _collect##BITS, (void *dest, const void *source, size_t nelems, MPI2GPU_SHMEM_SET, long *pSync), collect(MPI2GPU_SHMEM_TEAM, {dest, source, 1, 1, nelems, BITS / 8})) \
  MPI2GPU_SHMEM_F(void, _fcollect##BITS, (void *dest, const void *source, size_t nelems, MPI2GPU_SHMEM_SET, long *pSync), collectEqual(MPI2GPU_SHMEM_TEAM, {dest, source, 1, 1, nelems, BITS / 8})) \
  MPI2GPU_SHMEM_F(void, _alltoall##BITS, (void *dest, const void *source, size_t nelems, MPI2GPU_SHMEM_SET, long *pSync), alltoall(MPI2GPU_SHMEM_TEAM, {dest, source, 1, 1, nelems, BITS / 8})) \
  MPI2GPU_SHMEM_F(void, _alltoalls##BITS, (void *dest, const void *source, ptrdiff_t dst, ptrdiff_t sst, size_t nelems, MPI2GPU_SHMEM_SET, long *pSync), alltoall(MPI2GPU_SHMEM_TEAM, {dest, source, dst, sst, nelems, BITS / 8}))
MPI2GPU_SHMEM_X(32)
MPI2GPU_SHMEM_X(64)
#undef MPI2GPU_SHMEM_X

#define MPI2GPU_SHMEM_X(T, N, SUFFIX, OP)                                      \
  MPI2GPU_SHMEM_F(void, _##N##SUFFIX, (T *dest, const T *source, int nreduce, MPI2GPU_SHMEM_SET, T *pWrk, long *pSync), reduce(MPI2GPU_SHMEM_TEAM, Operator::OP, dest, source, nreduce))
MPI2GPU_SHMEM_INTEGER(MPI2GPU_SHMEM_X, _and_to_all, BitAnd)
MPI2GPU_SHMEM_INTEGER(MPI2GPU_SHMEM_X, _or_to_all, BitOr)
MPI2GPU_SHMEM_INTEGER(MPI2GPU_SHMEM_X, _xor_to_all, BitXor)
MPI2GPU_SHMEM_ORDERED(MPI2GPU_SHMEM_X, _min_to_all, Min)
MPI2GPU_SHMEM_ORDERED(MPI2GPU_SHMEM_X, _max_to_all, Max)
MPI2GPU_SHMEM_ARITHMETIC(MPI2GPU_SHMEM_X, _sum_to_all, Sum)
MPI2GPU_SHMEM_ARITHMETIC(MPI2GPU_SHMEM_X, _prod_to_all, Product)
#undef MPI2GPU_SHMEM_X

/* Deprecated */

#define MPI2GPU_SHMEM_X(T, N, F)                                               \
  MPI2GPU_SHMEM_UPDATES(F, T, Add, _##N##_fadd, _##N##_add)                    \
  MPI2GPU_SHMEM_COUNTS(F, T, _##N##_finc, _##N##_inc, _##N##_cswap)
MPI2GPU_SHMEM_SIGNED(MPI2GPU_SHMEM_X, MPI2GPU_SHMEM_F)
#undef MPI2GPU_SHMEM_X

#define MPI2GPU_SHMEM_X(T, N, F)                                               \
  MPI2GPU_SHMEM_MOVES(F, T, _##N##_fetch, _##N##_swap, _##N##_set)
MPI2GPU_SHMEM_OLD_EXTENDED(MPI2GPU_SHMEM_X, MPI2GPU_SHMEM_F)
#undef MPI2GPU_SHMEM_X

#define MPI2GPU_SHMEM_X(T, N, ...)                                             \
  MPI2GPU_SHMEM_F(void, _##N##_wait, (volatile T *ivar, T cmp_value), Condition(ivar, SHMEM_CMP_NE, cmp_value).await())
MPI2GPU_SHMEM_INTEGER(MPI2GPU_SHMEM_X, )
#undef MPI2GPU_SHMEM_X

MPI2GPU_SHMEM_F(void, _wait, (volatile long *ivar, long cmp_value), Condition(ivar, SHMEM_CMP_NE, cmp_value).await())
MPI2GPU_SHMEM_F(void, _wait_until, (volatile long *ivar, int cmp, long cmp_value), Condition(ivar, cmp, cmp_value).await())
MPI2GPU_SHMEM_F(long, _swap, (long *dest, long value, int pe), fetchAndUpdate<long>(WordUpdate::Swap, dest, value, pe))

/* Every device's caches are coherent, so these have nothing to do. */
MPI2GPU_SHMEM_F(void, _clear_cache_inv, (void), void())
MPI2GPU_SHMEM_F(void, _set_cache_inv, (void), void())
MPI2GPU_SHMEM_F(void, _clear_cache_line_inv, (void *dest), void())
MPI2GPU_SHMEM_F(void, _set_cache_line_inv, (void *dest), void())
MPI2GPU_SHMEM_F(void, _udcflush, (void), void())
MPI2GPU_SHMEM_F(void, _udcflush_line, (void *dest), void())

/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

#undef MPI2GPU_SHMEM_F
