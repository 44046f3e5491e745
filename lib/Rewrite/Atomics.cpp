// Clang has `_Atomic(T)` and the atomic builtins in C++ too, with the meaning
// that they have in C. nvcc has neither in device code, so for it alone they
// are defined here, over CUDA's compare-and-swap and always sequentially
// consistent.

#include "Rewrite/Port.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace mpi2gpu::rewrite {

constexpr char AtomicsForNvcc[] = R"(
#ifdef __NVCC__
// Changes *p, which may be part of a word, by `change`. Returns the old value.
template <class T, class F> __device__ T __mpi2gpu_update(const volatile T *p, F change) {
  static_assert(sizeof(T) <= 8, "CUDA has no atomics of this size");
  unsigned long long *word = (unsigned long long *)((unsigned long)p & ~7ul), seen, next;
  T old, value;
  __threadfence_system();
  do {
    seen = next = *(volatile unsigned long long *)word;
    __builtin_memcpy(&old, (char *)&seen + ((unsigned long)p & 7), sizeof(T));
    value = old;
    change(value);
    __builtin_memcpy((char *)&next + ((unsigned long)p & 7), &value, sizeof(T));
  } while (__isLocal(word) ? (*word = next, false) : atomicCAS_system(word, seen, next) != seen);
  __threadfence_system();
  return old;
}
#define __MPI2GPU_ASSIGN(op, name) \
  template <class V> __device__ T fetch_##name(V v) volatile { return __mpi2gpu_update(&value, [&](T &x) { x op v; }); } \
  template <class V> __device__ T operator op(V v) volatile { T x = fetch_##name(v); return x op v; }
template <class T> struct __mpi2gpu_atomic {
  alignas(sizeof(T) > 4 ? 8 : sizeof(T) > 2 ? 4 : sizeof(T)) T value;
  __mpi2gpu_atomic() = default;
  __device__ constexpr __mpi2gpu_atomic(T v) : value(v) {}
  __device__ operator T() const volatile { return __mpi2gpu_update(&value, [](T &) {}); }
  __device__ T exchange(T v) volatile { return __mpi2gpu_update(&value, [&](T &x) { x = v; }); }
  __device__ T store(T v) volatile { return exchange(v), v; }
  __device__ bool compare_exchange(T *expected, T v) volatile {
    bool same;
    *expected = __mpi2gpu_update(&value, [&](T &x) {
      same = true;
      for (unsigned i = 0; i < sizeof(T); i++) same &= ((char *)&x)[i] == ((char *)expected)[i];
      if (same) x = v;
    });
    return same;
  }
  __MPI2GPU_ASSIGN(+=, add) __MPI2GPU_ASSIGN(-=, sub) __MPI2GPU_ASSIGN(*=, mul) __MPI2GPU_ASSIGN(/=, div)
  __MPI2GPU_ASSIGN(%=, mod) __MPI2GPU_ASSIGN(&=, and) __MPI2GPU_ASSIGN(|=, or) __MPI2GPU_ASSIGN(^=, xor)
  __MPI2GPU_ASSIGN(<<=, shl) __MPI2GPU_ASSIGN(>>=, shr)
  __device__ T operator=(T v) volatile { return store(v); }
  __device__ T operator=(T v) { return store(v); }
  __device__ T operator++() volatile { return *this += 1; }
  __device__ T operator--() volatile { return *this -= 1; }
  __device__ T operator++(int) volatile { return fetch_add(1); }
  __device__ T operator--(int) volatile { return fetch_sub(1); }
};
#define _Atomic(...) __mpi2gpu_atomic<__VA_ARGS__>
#define __c11_atomic_init(p, v) (void)(p)->store(v)
#define __c11_atomic_store(p, v, order) (void)(p)->store(v)
#define __c11_atomic_load(p, order) (decltype((p)->value))*(p)
#define __c11_atomic_exchange(p, v, order) (p)->exchange(v)
#define __c11_atomic_compare_exchange_strong(p, expected, v, ...) (p)->compare_exchange(expected, v)
#define __c11_atomic_compare_exchange_weak __c11_atomic_compare_exchange_strong
#define __c11_atomic_fetch_add(p, v, order) (p)->fetch_add(v)
#define __c11_atomic_fetch_sub(p, v, order) (p)->fetch_sub(v)
#define __c11_atomic_fetch_and(p, v, order) (p)->fetch_and(v)
#define __c11_atomic_fetch_or(p, v, order) (p)->fetch_or(v)
#define __c11_atomic_fetch_xor(p, v, order) (p)->fetch_xor(v)
#define __c11_atomic_thread_fence(order) __threadfence_system()
#define __c11_atomic_signal_fence(order) __threadfence_block()
#define __c11_atomic_is_lock_free(size) ((size) <= 8)
#endif
)";

/// An atomic record is aligned to its size, which Clang forgets on a GPU.
static void alignAtomic(Port &P, AtomicTypeLoc L) {
  QualType T = L.getType();
  CharUnits Alignment = P.Context.getTypeAlignInChars(T);
  if (Alignment ==
      P.Context.getTypeAlignInChars(L.getTypePtr()->getValueType()))
    return;
  unsigned At = P.Tokens.at(L.getValueLoc().getBeginLoc());
  std::string Name = P.Name.fresh("atomic").str();
  unsigned End = L.getLParenLoc().isValid()
                     ? P.Tokens.at(L.getRParenLoc())
                     : P.Tokens.at(L.getValueLoc().getEndLoc());
  P.declareAhead(Range::of(P.Tokens.skipAttributes(End + 1)),
                 "typedef " + P.Type.spell(T, At, Name) +
                     " __attribute__((aligned(" +
                     llvm::itostr(Alignment.getQuantity()) + "))); ");
  P.Type.AtomicNames.push_back({T, P.anchor(At), Name});
  if (L.getLParenLoc().isValid())
    P.Edit.replace(P.Tokens.range(L.getLocalSourceRange()), Name);
}

void rewriteAtomics(Port &P) {
  for (TypeLoc L : P.WrittenTypes)
    if (auto Atomic = L.getAs<AtomicTypeLoc>())
      alignAtomic(P, Atomic);
  for (const char *Word :
       {"_Atomic", "__c11_atomic_thread_fence", "__c11_atomic_signal_fence"})
    P.Support.push_back({Word, AtomicsForNvcc});

  // Spelling these out spares the class above from being taken for its value.
  for (const auto *E : P.all<ImplicitCastExpr>()) {
    if (E->getCastKind() != CK_AtomicToNonAtomic)
      continue;
    if (E->getType()->isRecordType())
      P.Edit.wrap(P.range(E), "__c11_atomic_load(&", ", __ATOMIC_SEQ_CST)",
                  Layer::Conversion);
    else
      P.replaceOperand(E, P.castTo(E->getType(), E) + P.operand(E),
                       Layer::Conversion);
  }
}

} // namespace mpi2gpu::rewrite
