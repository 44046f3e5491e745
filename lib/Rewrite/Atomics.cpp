#include "Rewrite/Port.h"
namespace mpi2gpu::rewrite {
void rewriteAtomics(Port &P) {
  for (clang::TypeLoc L : P.WrittenTypes)
    if (L.getAs<clang::AtomicTypeLoc>() && !P.isInSystemHeader(L.getBeginLoc()))
      P.refuse(L.getBeginLoc(), "_Atomic", "use the __atomic builtins");
}
} // namespace mpi2gpu::rewrite
