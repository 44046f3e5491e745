/* OpenSHMEM's type-generic names, for C11. */

#ifndef MPI2GPU_SHMEM_GENERIC_H
#define MPI2GPU_SHMEM_GENERIC_H

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
/* clang-format off */
#define MPI2GPU_SHMEM_CASE(T, N, PREFIX, SUFFIX) , T: PREFIX##N##SUFFIX

#define MPI2GPU_SHMEM_PLAIN(TYPES, SUFFIX, AT, ...)                            \
  _Generic(*(AT) MPI2GPU_SHMEM_##TYPES(MPI2GPU_SHMEM_CASE, shmem_, SUFFIX))(AT, __VA_ARGS__)
#define MPI2GPU_SHMEM_IN_CONTEXT(TYPES, SUFFIX, CTX, AT, ...)                  \
  _Generic(*(AT) MPI2GPU_SHMEM_##TYPES(MPI2GPU_SHMEM_CASE, shmem_ctx_, SUFFIX))(CTX, AT, __VA_ARGS__)

/* A call has a context if it has one argument more than the number says. */
#define MPI2GPU_SHMEM_FORM2(A, B, C, FORM, ...) FORM
#define MPI2GPU_SHMEM_FORM3(A, B, C, D, FORM, ...) FORM
#define MPI2GPU_SHMEM_FORM4(A, B, C, D, E, FORM, ...) FORM
#define MPI2GPU_SHMEM_FORM6(A, B, C, D, E, F, G, FORM, ...) FORM
#define MPI2GPU_SHMEM_CALL(COUNT, TYPES, SUFFIX, ...)                          \
  MPI2GPU_SHMEM_FORM##COUNT(__VA_ARGS__, MPI2GPU_SHMEM_IN_CONTEXT, MPI2GPU_SHMEM_PLAIN, )(TYPES##_DISTINCT, SUFFIX, __VA_ARGS__)

#define shmem_put(...) MPI2GPU_SHMEM_CALL(4, RMA, _put, __VA_ARGS__)
#define shmem_get(...) MPI2GPU_SHMEM_CALL(4, RMA, _get, __VA_ARGS__)
#define shmem_put_nbi(...) MPI2GPU_SHMEM_CALL(4, RMA, _put_nbi, __VA_ARGS__)
#define shmem_get_nbi(...) MPI2GPU_SHMEM_CALL(4, RMA, _get_nbi, __VA_ARGS__)
#define shmem_iput(...) MPI2GPU_SHMEM_CALL(6, RMA, _iput, __VA_ARGS__)
#define shmem_iget(...) MPI2GPU_SHMEM_CALL(6, RMA, _iget, __VA_ARGS__)
#define shmem_p(...) MPI2GPU_SHMEM_CALL(3, RMA, _p, __VA_ARGS__)
#define shmem_g(...) MPI2GPU_SHMEM_CALL(2, RMA, _g, __VA_ARGS__)

#define shmem_atomic_add(...) MPI2GPU_SHMEM_CALL(3, STANDARD, _atomic_add, __VA_ARGS__)
#define shmem_atomic_fetch_add(...) MPI2GPU_SHMEM_CALL(3, STANDARD, _atomic_fetch_add, __VA_ARGS__)
#define shmem_atomic_inc(...) MPI2GPU_SHMEM_CALL(2, STANDARD, _atomic_inc, __VA_ARGS__)
#define shmem_atomic_fetch_inc(...) MPI2GPU_SHMEM_CALL(2, STANDARD, _atomic_fetch_inc, __VA_ARGS__)
#define shmem_atomic_compare_swap(...) MPI2GPU_SHMEM_CALL(4, STANDARD, _atomic_compare_swap, __VA_ARGS__)

#define shmem_atomic_fetch(...) MPI2GPU_SHMEM_CALL(2, EXTENDED, _atomic_fetch, __VA_ARGS__)
#define shmem_atomic_set(...) MPI2GPU_SHMEM_CALL(3, EXTENDED, _atomic_set, __VA_ARGS__)
#define shmem_atomic_swap(...) MPI2GPU_SHMEM_CALL(3, EXTENDED, _atomic_swap, __VA_ARGS__)

#define shmem_atomic_and(...) MPI2GPU_SHMEM_CALL(3, BITWISE, _atomic_and, __VA_ARGS__)
#define shmem_atomic_fetch_and(...) MPI2GPU_SHMEM_CALL(3, BITWISE, _atomic_fetch_and, __VA_ARGS__)
#define shmem_atomic_or(...) MPI2GPU_SHMEM_CALL(3, BITWISE, _atomic_or, __VA_ARGS__)
#define shmem_atomic_fetch_or(...) MPI2GPU_SHMEM_CALL(3, BITWISE, _atomic_fetch_or, __VA_ARGS__)
#define shmem_atomic_xor(...) MPI2GPU_SHMEM_CALL(3, BITWISE, _atomic_xor, __VA_ARGS__)
#define shmem_atomic_fetch_xor(...) MPI2GPU_SHMEM_CALL(3, BITWISE, _atomic_fetch_xor, __VA_ARGS__)

#define shmem_wait_until(...) MPI2GPU_SHMEM_PLAIN(WAIT_DISTINCT, _wait_until, __VA_ARGS__)
#define shmem_test(...) MPI2GPU_SHMEM_PLAIN(WAIT_DISTINCT, _test, __VA_ARGS__)

/* Deprecated */
#define shmem_add(...) MPI2GPU_SHMEM_PLAIN(SIGNED, _add, __VA_ARGS__)
#define shmem_fadd(...) MPI2GPU_SHMEM_PLAIN(SIGNED, _fadd, __VA_ARGS__)
#define shmem_inc(...) MPI2GPU_SHMEM_PLAIN(SIGNED, _inc, __VA_ARGS__)
#define shmem_finc(...) MPI2GPU_SHMEM_PLAIN(SIGNED, _finc, __VA_ARGS__)
#define shmem_cswap(...) MPI2GPU_SHMEM_PLAIN(SIGNED, _cswap, __VA_ARGS__)
#define shmem_fetch(...) MPI2GPU_SHMEM_PLAIN(OLD_EXTENDED, _fetch, __VA_ARGS__)
#define shmem_set(...) MPI2GPU_SHMEM_PLAIN(OLD_EXTENDED, _set, __VA_ARGS__)
#define shmem_swap(...) MPI2GPU_SHMEM_PLAIN(OLD_EXTENDED, _swap, __VA_ARGS__)
#define shmem_wait(...) MPI2GPU_SHMEM_PLAIN(INTEGER, _wait, __VA_ARGS__)
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
