/* BSD's messages, which start with the program's name. */

#ifndef _ERR_H
#define _ERR_H

#include <features.h>

__BEGIN_DECLS

void warn(const char *, ...) __MPI2GPU_PRINTF(1, 2);
void warnx(const char *, ...) __MPI2GPU_PRINTF(1, 2);
void err(int, const char *, ...) __MPI2GPU_NORETURN __MPI2GPU_PRINTF(2, 3);
void errx(int, const char *, ...) __MPI2GPU_NORETURN __MPI2GPU_PRINTF(2, 3);

void vwarn(const char *, __builtin_va_list) __MPI2GPU_PRINTF(1, 0);
void vwarnx(const char *, __builtin_va_list) __MPI2GPU_PRINTF(1, 0);
void verr(int, const char *, __builtin_va_list)
    __MPI2GPU_NORETURN __MPI2GPU_PRINTF(2, 0);
void verrx(int, const char *, __builtin_va_list)
    __MPI2GPU_NORETURN __MPI2GPU_PRINTF(2, 0);

__END_DECLS

#endif
