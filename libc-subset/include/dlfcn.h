/* Loading code while running, which a rank cannot do. */

#ifndef _DLFCN_H
#define _DLFCN_H

#include <bits/null.h>

#define RTLD_LOCAL 0
#define RTLD_LAZY 1
#define RTLD_NOW 2
#define RTLD_GLOBAL 0x100
#define RTLD_DEFAULT ((void *)0)
#define RTLD_NEXT ((void *)-1L)

#define __MPI2GPU_NO_LOADING                                                   \
  __MPI2GPU_UNSUPPORTED(                                                       \
      "a rank cannot load code; this call will fail with ENOSYS")

__BEGIN_DECLS

void *dlopen(const char *, int) __MPI2GPU_NO_LOADING;
void *dlsym(void *, const char *) __MPI2GPU_NO_LOADING;
int dlclose(void *);
char *dlerror(void);

__END_DECLS

#endif
