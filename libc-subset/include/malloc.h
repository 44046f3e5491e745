/* The heap. */

#ifndef _MALLOC_H
#define _MALLOC_H

#include <stddef.h>
#include <stdio.h>

#define M_TRIM_THRESHOLD (-1)
#define M_TOP_PAD (-2)
#define M_MMAP_THRESHOLD (-3)
#define M_MMAP_MAX (-4)

__BEGIN_DECLS

void *malloc(size_t) __MPI2GPU_MALLOC;
void *calloc(size_t, size_t) __MPI2GPU_MALLOC;
void *realloc(void *, size_t);
void free(void *);
void *memalign(size_t, size_t) __MPI2GPU_MALLOC;
void *valloc(size_t) __MPI2GPU_MALLOC;
size_t malloc_usable_size(void *);
int mallopt(int, int);

__END_DECLS

#endif
