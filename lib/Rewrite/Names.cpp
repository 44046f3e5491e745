#include "Rewrite/Names.h"
#include "abi/PortedText.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/IdentifierTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

static llvm::StringSet<> splitWords(StringRef Words) {
  SmallVector<StringRef, 0> List;
  llvm::SplitString(Words, List);
  return {llvm::from_range, List};
}

#include "Rewrite/HostNames.inc"

bool isKeyword(StringRef Word) {
  static const llvm::StringSet<> Keywords = splitWords(R"(
      alignas alignof and and_eq asm bitand bitor bool catch char8_t char16_t
      char32_t class compl concept const_cast consteval constexpr constinit
      co_await co_return co_yield decltype delete dynamic_cast explicit export
      false friend inline mutable namespace new noexcept not not_eq nullptr
      operator or or_eq private protected public reinterpret_cast requires
      static_assert static_cast template this thread_local throw true try
      typeid typename typeof using virtual wchar_t xor xor_eq
      __decltype __device__ __noinline__ __null __nullptr)");
  return Keywords.contains(Word) || Word.starts_with("__is_");
}

static bool isCudaName(StringRef Word) {
  return Word.starts_with("cuda") || Word.starts_with("CUDA") ||
         Word.starts_with("__nv") || Word.starts_with("__cuda");
}

bool isHostMacro(StringRef Word) {
  static const llvm::StringSet<> Macros = splitWords(HostMacros);
  return Macros.contains(Word) || isCudaName(Word);
}

bool isHostName(StringRef Word) {
  static const llvm::StringSet<> Taken = splitWords(HostNames);
  static const llvm::StringSet<> Math = splitWords(HostMathNames);
  if (Taken.contains(Word) || isCudaName(Word))
    return true;
  for (StringRef Suffix : {"", "f", "l", "f32", "f64", "f128", "f32x", "f64x"})
    if (Word.ends_with(Suffix) && Math.contains(Word.drop_back(Suffix.size())))
      return true;
  return false;
}

/// Whether a function of the C library has no state and needs no host.
static bool isPure(StringRef Name) {
  static const llvm::StringSet<> Strings = splitWords(R"(
      bcmp memchr memcmp memcpy memmove mempcpy memset stpcpy stpncpy strcat
      strchr strcmp strcpy strcspn strlen strncat strncmp strncpy strnlen
      strpbrk strrchr strspn strstr)");
  return Strings.contains(Name);
}

bool isPureBuiltin(const FunctionDecl *F, StringRef Name) {
  const Builtin::Context &Builtins = F->getASTContext().BuiltinInfo;
  unsigned ID = F->getBuiltinID();
  if (!ID)
    return false;
  StringRef Header =
      Builtins.getHeaderName(ID) ? Builtins.getHeaderName(ID) : "";
  return isPure(Name) || Header == "math.h" || Header == "complex.h";
}

StringRef symbolName(const NamedDecl *D) {
  static const llvm::StringSet<> Redirected = splitWords(R"(
      abort calloc exit fprintf fputc fputs free fscanf fwrite malloc printf
      putchar puts realloc scanf snprintf sprintf sscanf strcasecmp strdup
      strncasecmp strndup vfprintf vprintf vsnprintf vsprintf)");
  StringRef Name = D->getName();
  return Name.consume_front("__builtin_") && Redirected.contains(Name)
             ? Name
             : D->getName();
}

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
      (isPureBuiltin(F, Name) ||
       !P.Context.BuiltinInfo.isPredefinedLibFunction(Builtin)))
    return Name;

  bool IsLibrary = Builtin || any_of(D->redecls(), [&](const Decl *Other) {
                     return P.isInSystemHeader(Other->getLocation());
                   });
  bool IsOurs = Name.starts_with("MPI_") || Name.starts_with("PMPI_") ||
                Name.starts_with("MPIX_") || Name.starts_with("__");
  bool IsTaken = isKeyword(Name) || isHostName(Name) || Name == "main" ||
                 Name == Namespace || Name.starts_with(abi::RedirectPrefix);
  // <tgmath.h> overloads static functions, and C has chosen among them.
  if (!D->hasExternalFormalLinkage())
    return IsTaken || D->hasAttr<OverloadableAttr>() ? fresh(Name + "_") : Name;
  if (IsTaken || (IsLibrary && !IsOurs))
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
