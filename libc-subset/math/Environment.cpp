// <fenv.h>. A GPU rounds to nearest, and has neither flags nor traps.

#include "support/System.h"

#include <fenv.h>

using namespace mpi2gpu::libc;

int fegetround() { return FE_TONEAREST; }

int fesetround(int Mode) {
  return Mode == FE_TONEAREST ? 0 : unsupported("fesetround");
}

// There is only one environment, so nothing is left to save or to restore.
int fegetenv(fenv_t *Saved) {
  *Saved = {};
  return 0;
}
int feholdexcept(fenv_t *Saved) { return fegetenv(Saved); }
int fesetenv(const fenv_t *) { return 0; }
int feupdateenv(const fenv_t *) { return 0; }

int fegetexceptflag(fexcept_t *, int) { return unsupported("fegetexceptflag"); }
int fesetexceptflag(const fexcept_t *, int) {
  return unsupported("fesetexceptflag");
}
int feclearexcept(int) { return unsupported("feclearexcept"); }
int feraiseexcept(int) { return unsupported("feraiseexcept"); }
int feenableexcept(int) { return unsupported("feenableexcept"); }

int fetestexcept(int) {
  unsupported("fetestexcept");
  return 0;
}

// These return the traps that were on, which is none.
int fegetexcept() { return 0; }
int fedisableexcept(int) { return 0; }
