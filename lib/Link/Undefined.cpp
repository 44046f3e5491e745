#include "Link/Undefined.h"

#include "Link/FortranFeatures.h"
#include "Link/Passes.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace mpi2gpu::link {

static Error undefinedReference(StringRef Name, ArrayRef<Unit> Units) {
  if (Name == "main")
    return createStringError("the program has no 'main'; add the file that "
                             "defines it, or compile with -c");
  const Unit *Referrer = find_if(Units, [&](const Unit &U) {
    return any_of(U.Symbols, [&](const Symbol &S) { return S.Name == Name; });
  });
  if (auto Explained = explainFortranSymbol(Name);
      Explained && Referrer != Units.end())
    return createStringError(Referrer->Origin + " uses " + *Explained);
  StringRef Remedy =
      Name.starts_with("MPI_") || Name.starts_with("PMPI_")
          ? "mpi2gpu does not have this function (see docs/mpi.md)"
      : Name.starts_with("ompi_")
          ? "it was compiled with Open MPI's mpi.h, so remove that -I"
          : "add the file that defines it, or a library built with mpi2gpu";
  return createStringError(
      "undefined reference to '" + demangle(Name) + "' in " +
      (Referrer == Units.end() ? "the runtime" : Referrer->Origin) + "; " +
      Remedy);
}

Error checkUndefined(Module &M, ArrayRef<Unit> Units, const Libraries &From) {
  Expected<StringSet<>> Builtins = From.listBuiltins();
  if (!Builtins)
    return Builtins.takeError();
  Error All = Error::success();
  for (GlobalObject &Object : M.global_objects()) {
    StringRef Name = Object.getName();
    bool ComesLater = Name.starts_with("llvm.") ||
                      Name.starts_with("__mpi2gpu_cpu_") ||
                      Name == runtime::GlobalsImage ||
                      (isa<Function>(Object) &&
                       (isMathFunction(Name) || Builtins->contains(Name)));
    if (Object.isDeclaration() && !ComesLater)
      All = joinErrors(std::move(All), undefinedReference(Name, Units));
  }
  return All;
}

} // namespace mpi2gpu::link
