/* The floating-point environment. A GPU rounds to nearest, and has neither
 * flags nor traps. */

#ifndef _FENV_H
#define _FENV_H

#include <features.h>

#define FE_INVALID 0x01
#define FE_DIVBYZERO 0x04
#define FE_OVERFLOW 0x08
#define FE_UNDERFLOW 0x10
#define FE_INEXACT 0x20
#define FE_ALL_EXCEPT 0x3d

#define FE_TONEAREST 0
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00

#define __MPI2GPU_NO_FLAGS                                                     \
  __MPI2GPU_UNSUPPORTED("a GPU has no floating-point flags or traps; this "    \
                        "call will have no effect")

typedef unsigned short fexcept_t;

typedef struct {
  unsigned __reserved[8];
} fenv_t;

#define FE_DFL_ENV ((const fenv_t *)-1)

__BEGIN_DECLS

int fegetround(void);
int fesetround(int);
int fegetenv(fenv_t *);
int fesetenv(const fenv_t *);
int feholdexcept(fenv_t *);
int feupdateenv(const fenv_t *);
int fegetexceptflag(fexcept_t *, int) __MPI2GPU_NO_FLAGS;
int fesetexceptflag(const fexcept_t *, int) __MPI2GPU_NO_FLAGS;
int feclearexcept(int) __MPI2GPU_NO_FLAGS;
int feraiseexcept(int) __MPI2GPU_NO_FLAGS;
int fetestexcept(int) __MPI2GPU_NO_FLAGS;

#ifdef __USE_GNU
int fegetexcept(void);
int fedisableexcept(int);
int feenableexcept(int) __MPI2GPU_NO_FLAGS;
#endif

__END_DECLS

#endif
