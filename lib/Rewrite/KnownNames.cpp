#include "Rewrite/KnownNames.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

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

bool isOwnName(StringRef Name) {
  return Name.starts_with("MPI_") || Name.starts_with("PMPI_") ||
         Name.starts_with("MPIX_") || Name.starts_with("__");
}

/// Whether a function of the C library has no state and needs no host.
static bool isPure(StringRef Name) {
  static const llvm::StringSet<> Strings = splitWords(R"(
      bcmp memchr memcmp memcpy memmove mempcpy memset stpcpy stpncpy strcat
      strchr strcmp strcpy strcspn strlen strncat strncmp strncpy strnlen
      strpbrk strrchr strspn strstr)");
  return Strings.contains(Name);
}

bool isPureBuiltin(const FunctionDecl *F) {
  const Builtin::Context &Builtins = F->getASTContext().BuiltinInfo;
  unsigned ID = F->getBuiltinID();
  if (!ID)
    return false;
  StringRef Header =
      Builtins.getHeaderName(ID) ? Builtins.getHeaderName(ID) : "";
  return isPure(F->getName()) || Header == "math.h" || Header == "complex.h";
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

} // namespace mpi2gpu::rewrite
