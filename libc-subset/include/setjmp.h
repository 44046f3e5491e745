/* Non-local jumps. */

#ifndef _SETJMP_H
#define _SETJMP_H

#include <features.h>

typedef long jmp_buf[25];

__BEGIN_DECLS

int setjmp(jmp_buf) __attribute__((__returns_twice__, __nothrow__));
int _setjmp(jmp_buf) __attribute__((__returns_twice__, __nothrow__));
void longjmp(jmp_buf, int) __MPI2GPU_NORETURN;

#ifdef __USE_POSIX
typedef long sigjmp_buf[25];

long *__mpi2gpu_save_signal_mask(sigjmp_buf, int);
#define sigsetjmp(buffer, saves)                                               \
  setjmp(__mpi2gpu_save_signal_mask(buffer, saves))
void siglongjmp(sigjmp_buf, int) __MPI2GPU_NORETURN;
void _longjmp(jmp_buf, int) __MPI2GPU_NORETURN;
#endif

__END_DECLS

#endif
