#include "Link/Prepare.h"

#include "Link/DebugInfo.h"
#include "Link/Passes.h"

using namespace llvm;

namespace mpi2gpu::link {

static void prepareC(Module &M, const Backend &For, unsigned Level) {
  restoreCommonSymbols(M);
  restoreDebugNames(M);
  restoreConstructors(M);
  zeroPadding(M);
  For.inlineAlwaysInline(M);
  lowerStackMarkers(M);
  For.simplify(M, Level);
}

static void prepareCxx(Module &M, const Backend &For, unsigned Level) {
  lowerThreadLocals(M);
  For.inlineAlwaysInline(M);
  For.lowerCoroutines(M);
  keepHandlersOutOfLine(M);
  For.simplify(M, Level);
  For.dropExternalDefinitions(M);
}

void prepareForLinking(Module &M, Dialect From, const Backend &For,
                       unsigned Level) {
  if (From != Dialect::Cxx && From != Dialect::Fortran)
    restoreCNames(M);
  if (For.target() == Target::Gpu) {
    if (From == Dialect::PortedC)
      undoCudaMode(M);
    alignLikeTheCpu(M);
    lowerComputedGoto(M);
  }
  if (Level > 0) {
    zeroScalarLocals(M);
    allowUnsetArguments(M);
  }
  if (From == Dialect::Fortran)
    return For.simplify(M, Level);
  (From == Dialect::PortedC ? prepareC : prepareCxx)(M, For, Level);
}

} // namespace mpi2gpu::link
