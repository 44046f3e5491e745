/* Non-local jumps. A program runs as long as it does not take one. */

#ifndef _SETJMP_H
#define _SETJMP_H

#include <features.h>

typedef long jmp_buf[25];

__BEGIN_DECLS

int setjmp(jmp_buf) __attribute__((__returns_twice__));
void longjmp(jmp_buf, int) __MPI2GPU_NORETURN __MPI2GPU_UNSUPPORTED(
    "longjmp is not supported; this call will end the job");

__END_DECLS

#endif
