/* Mappings, which are blocks of the heap. */

#ifndef _SYS_MMAN_H
#define _SYS_MMAN_H

#include <bits/null.h>

typedef unsigned mode_t;
typedef long off_t;

#define PROT_NONE 0
#define PROT_READ 1
#define PROT_WRITE 2
#define PROT_EXEC 4

#define MAP_SHARED 0x1
#define MAP_PRIVATE 0x2
#define MAP_FIXED 0x10
#define MAP_ANONYMOUS 0x20
#define MAP_ANON MAP_ANONYMOUS
#define MAP_NORESERVE 0x4000
#define MAP_POPULATE 0x8000
#define MAP_FAILED ((void *)-1)

#define MADV_NORMAL 0
#define MADV_RANDOM 1
#define MADV_SEQUENTIAL 2
#define MADV_WILLNEED 3
#define MADV_HUGEPAGE 14
#define MADV_NOHUGEPAGE 15

#define POSIX_MADV_NORMAL 0
#define POSIX_MADV_RANDOM 1
#define POSIX_MADV_SEQUENTIAL 2
#define POSIX_MADV_WILLNEED 3
#define POSIX_MADV_DONTNEED 4

#define MS_ASYNC 1
#define MS_INVALIDATE 2
#define MS_SYNC 4
#define MCL_CURRENT 1
#define MCL_FUTURE 2

__BEGIN_DECLS

void *mmap(void *, size_t, int, int, int, off_t);
int munmap(void *, size_t);
int madvise(void *, size_t, int);
int mlock(const void *, size_t) __MPI2GPU_UNSUPPORTED(
    "a rank cannot lock pages; this call will fail with ENOSYS");
int munlock(const void *, size_t) __MPI2GPU_UNSUPPORTED(
    "a rank cannot lock pages; this call will fail with ENOSYS");

int posix_madvise(void *, size_t, int);
int msync(void *, size_t, int) __MPI2GPU_NO_SERVICE;
int mprotect(void *, size_t, int) __MPI2GPU_NO_SERVICE;
int mlockall(int) __MPI2GPU_NO_SERVICE;
int munlockall(void) __MPI2GPU_NO_SERVICE;
int shm_open(const char *, int, mode_t) __MPI2GPU_NO_IPC;
int shm_unlink(const char *) __MPI2GPU_NO_IPC;

__END_DECLS

#endif
