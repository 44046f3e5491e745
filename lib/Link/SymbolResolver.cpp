#include "Link/SymbolResolver.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace mpi2gpu::link {

/// Of two symbols with one name, the one with the higher precedence stands.
static int precedence(Symbol::Kind Kind) {
  switch (Kind) {
  case Symbol::WeakUndefined:
    return 0;
  case Symbol::Undefined:
    return 1;
  case Symbol::Weak:
    return 2;
  case Symbol::Common:
    return 3;
  default:
    return 4;
  }
}

void SymbolResolver::require(StringRef Name) {
  Symbols.try_emplace(Name, Resolution{Symbol::Undefined, 0});
}

void SymbolResolver::take(Unit Taken) {
  Taken.Yields |= AllowDuplicates;
  for (const Symbol &S : Taken.Symbols) {
    Resolution Own{S.Is, Chosen.size()};
    auto [Entry, IsNew] = Symbols.try_emplace(S.Name, Own);
    Resolution &Known = Entry->second;
    if (IsNew)
      continue;
    if (precedence(S.Is) > precedence(Known.Is)) {
      Known = Own;
    } else if (S.isStrong() && !Taken.Yields) {
      const Unit &Earlier = Chosen[Known.DefiningUnit];
      if (!Earlier.Yields)
        Duplicates.push_back(
            "'" + demangle(S.Name) + "' is defined in both " + Earlier.Origin +
            " and " + Taken.Origin +
            (S.Is == Symbol::Variable
                 ? "; declare it extern in one, or compile with -fcommon"
                 : "; remove one, or make it static"));
      Known = Own;
    }
  }
  Chosen.push_back(std::move(Taken));
}

void SymbolResolver::addObject(std::vector<Unit> Units) {
  for (Unit &U : Units)
    take(std::move(U));
}

void SymbolResolver::addSharedLibrary(std::vector<Unit> Units) {
  for (Unit &U : Units) {
    U.Yields = true;
    if (SharedUnits.insert(xxh3_64bits(U.Bitcode.Cpu + U.Bitcode.Gpu)).second)
      take(std::move(U));
  }
}

bool SymbolResolver::isWanted(const std::vector<Unit> &Member) const {
  for (const Unit &U : Member) {
    for (const Symbol &S : U.Symbols) {
      auto Known = Symbols.find(S.Name);
      if (Known == Symbols.end())
        continue;
      if (Known->second.Is == Symbol::Undefined && S.isDefined())
        return true;
      // As GNU ld does, so that a common variable gets its initial value.
      if (Known->second.Is == Symbol::Common && S.Is == Symbol::Variable)
        return true;
    }
  }
  return false;
}

void SymbolResolver::extractFrom(size_t FirstMember) {
  for (bool Extracted = true; std::exchange(Extracted, false);) {
    for (std::vector<Unit> &Member : drop_begin(Members, FirstMember)) {
      if (isWanted(Member)) {
        addObject(std::exchange(Member, {}));
        Extracted = true;
      }
    }
  }
}

void SymbolResolver::addArchive(std::vector<std::vector<Unit>> Added) {
  size_t First = Members.size();
  llvm::move(Added, std::back_inserter(Members));
  extractFrom(First);
}

Expected<std::vector<Unit>> SymbolResolver::finish() {
  extractFrom(0);
  Error All = Error::success();
  for (const std::string &Duplicate : Duplicates)
    All = joinErrors(std::move(All), createStringError(Duplicate));
  if (All)
    return All;
  return std::move(Chosen);
}

} // namespace mpi2gpu::link
