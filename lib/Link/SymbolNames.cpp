#include "Link/SymbolNames.h"

#include "Link/Passes.h"
#include "abi/PortedText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace mpi2gpu::link {

bool isPgasName(StringRef Name) {
  constexpr StringLiteral Prefixes[] = {"acp_",      "shmem",     "pshmem_",
                                        "shmalloc",  "shrealloc", "shfree",
                                        "start_pes", "_num_pes",  "_my_pe"};
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

void hideLibraryNames(Module &M) {
  TargetLibraryInfoImpl Known(M.getTargetTriple());
  LibFunc Ignored;
  for (GlobalObject &Object : M.global_objects())
    if (Object.hasLocalLinkage() &&
        (Known.getLibFunc(Object.getName(), Ignored) ||
         isMathFunction(Object.getName())))
      Object.setName(abi::RedirectPrefix + Object.getName().str());
}

void avoidPtxNames(Module &M) {
  Regex Taken("^(_|A7|WARP_SZ|function_name|inlined_at|"
              "(param|retval|func_retval|prototype_|.*_param_)[0-9]+)$");
  for (GlobalObject &Object : M.global_objects())
    if (Object.hasLocalLinkage() && Taken.match(Object.getName()))
      Object.setName(Object.getName() + "_");
}

void exposePopularFunctions(Module &M) {
  constexpr unsigned ManyUses = 256;
  auto IsPlain = [](char C) { return isAlnum(C) || C == '_'; };
  for (Function &F : M)
    if (F.hasLocalLinkage() && F.hasName() && F.hasNUsesOrMore(ManyUses) &&
        all_of(F.getName(), IsPlain))
      F.setLinkage(GlobalValue::ExternalLinkage);
}

} // namespace mpi2gpu::link
