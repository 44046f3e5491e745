#include "Rewrite/Names.h"
#include "abi/PortedText.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/IdentifierTable.h"

using namespace clang;

namespace mpi2gpu::rewrite {

Names::Names(const Program &P) : P(P) {
  for (const auto *D : P.declared<NamedDecl>()) {
    if (!D->getIdentifier() || isa<LabelDecl>(D))
      continue;
    auto &Same = Declared[D->getName()];
    const auto *Entity = cast<NamedDecl>(D->getCanonicalDecl());
    if (D == Entity || !is_contained(Same, Entity))
      Same.push_back(Entity);
  }
}

StringRef Names::fresh(const Twine &Hint) {
  std::string Name = Hint.str();
  const IdentifierTable &Used = P.Context.Idents;
  unsigned &Count = Counts.try_emplace(Name, 1).first->second;
  while (Used.find(Name) != Used.end() || Made.contains(Name) ||
         isKeyword(Name))
    Name = (Hint + Twine(++Count)).str();
  return Made.insert(Name).first->getKey();
}

StringRef Names::ofWord(StringRef Word) {
  if (!isKeyword(Word))
    return Word;
  StringRef &Spelling = Keywords[Word];
  if (Spelling.empty())
    Spelling = fresh(Word.ltrim('_') + "_");
  return Spelling;
}

StringRef Names::of(const NamedDecl *D) {
  auto [Entry, IsNew] = Chosen.try_emplace(D->getCanonicalDecl());
  if (IsNew && D->getIdentifier())
    Entry->second = choose(D);
  return Entry->second;
}

StringRef Names::require(const NamedDecl *D) {
  if (of(D).empty()) {
    const auto *Record = dyn_cast<RecordDecl>(D);
    const TypedefNameDecl *Typedef =
        Record ? Record->getTypedefNameForAnonDecl() : nullptr;
    Chosen[D->getCanonicalDecl()] =
        Typedef ? fresh(Typedef->getName() + "_tag") : fresh("unnamed");
  }
  return of(D);
}

StringRef Names::choose(const NamedDecl *D) {
  if (isa<FunctionDecl, VarDecl>(D) && D->hasLinkage())
    return chooseForSymbol(D);
  const auto *Record = dyn_cast<RecordDecl>(D);
  const auto *Field = dyn_cast<FieldDecl>(D);
  // An enumerator may move into a wider scope, with its enumeration.
  bool MayHide = isa<EnumConstantDecl>(D) && D->getParentFunctionOrMethod() &&
                 !isUnique(D);
  if ((Record && clashes(Record)) || (Field && clashes(Field)) || MayHide)
    return fresh(D->getName() + "_");
  return ofWord(D->getName());
}

StringRef Names::chooseForSymbol(const NamedDecl *D) {
  StringRef Name = symbolName(D);
  const auto *F = dyn_cast<FunctionDecl>(D);
  bool IsDefined = F ? F->isDefined() : cast<VarDecl>(D)->hasDefinition();
  unsigned Builtin = F ? F->getBuiltinID() : 0;
  if (Builtin && !IsDefined && Name == D->getName() &&
      (isPureBuiltin(F) ||
       !P.Context.BuiltinInfo.isPredefinedLibFunction(Builtin)))
    return Name;

  bool IsLibrary = Builtin || any_of(D->redecls(), [&](const Decl *Other) {
                     return P.isInSystemHeader(Other->getLocation());
                   });
  bool IsTaken = isKeyword(Name) || isHostName(Name) || Name == "main" ||
                 Name == Namespace || Name.starts_with(abi::RedirectPrefix);
  // <tgmath.h> overloads static functions, and C has chosen among them.
  if (!D->hasExternalFormalLinkage())
    return IsTaken || D->hasAttr<OverloadableAttr>() ? fresh(Name + "_") : Name;
  if (IsTaken || (IsLibrary && !isOwnName(Name)))
    return Made.insert((abi::RedirectPrefix + Name).str()).first->getKey();
  return Name;
}

/// C keeps tags apart from all other names, and in C++ each can hide the other.
/// Tags also move between scopes here, so no two may share a name.
bool Names::clashes(const RecordDecl *D) const {
  bool IsLocal = !D->getDeclContext()->getRedeclContext()->isFileContext();
  bool IsEarlier = true;
  for (const NamedDecl *Other : Declared.lookup(D->getName())) {
    if (Other == D->getCanonicalDecl()) {
      IsEarlier = false;
    } else if (const auto *Typedef = dyn_cast<TypedefNameDecl>(Other)) {
      if (Typedef->getUnderlyingType().getCanonicalType() !=
          P.Context.getCanonicalTagType(D))
        return true;
    } else if (isa<RecordDecl>(Other)) {
      if (IsEarlier)
        return true;
    } else if (const auto *Field = dyn_cast<FieldDecl>(Other)) {
      if (Field->getParent()->isAnonymousStructOrUnion())
        return true;
    } else if (!isa<EnumDecl>(Other) &&
               (IsLocal || Other->getFormalLinkage() == Linkage::Internal)) {
      return true;
    }
  }
  return false;
}

/// In C++ a member hides what its record goes on to use, as in `{ T T; T x; }`.
bool Names::clashes(const FieldDecl *D) const {
  auto Same = Declared.find(D->getName());
  if (Same == Declared.end() ||
      none_of(Same->second, [](const NamedDecl *Other) {
        return !isa<FieldDecl, TagDecl, ParmVarDecl>(Other);
      }))
    return false;
  const RecordDecl *Record = D->getParent();
  while (const auto *Outer = dyn_cast<RecordDecl>(Record->getLexicalParent()))
    Record = Outer;
  Range Body = P.Tokens.range(Record->getBraceRange());
  for (unsigned I = Body.Begin; I < Body.End; ++I)
    if (P.Tokens[I].Spelling == D->getName() &&
        !P.Tokens.is(I - 1, tok::kw_struct) &&
        none_of(Same->second, [&](const NamedDecl *Other) {
          return Other->getLocation() == P.Tokens[I].Location;
        }))
      return true;
  return false;
}

bool Names::isUnique(const NamedDecl *D) const {
  auto Same = Declared.find(D->getName());
  return Same != Declared.end() && all_of(Same->second, [&](const auto *Other) {
           return Other == D->getCanonicalDecl() ||
                  (isa<TypedefNameDecl>(D) && isa<TagDecl>(Other));
         });
}

} // namespace mpi2gpu::rewrite
