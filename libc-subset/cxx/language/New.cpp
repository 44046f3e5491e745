// `new` and `delete`. A program may replace any form, and each of ours calls
// the one that the standard says, so they are weak: never inlined in here.

#include <cstdlib>
#include <new>
#include <utility>

using std::align_val_t;
using std::nothrow_t;

const nothrow_t std::nothrow{};

static std::new_handler OnNoMemory;

std::new_handler std::get_new_handler() noexcept { return OnNoMemory; }
std::new_handler std::set_new_handler(new_handler Handler) noexcept {
  return std::exchange(OnNoMemory, Handler);
}

[[gnu::noinline]] void std::__throw_bad_alloc() { throw bad_alloc(); }

static void *allocateOrThrow(auto Allocate) {
  for (;;) {
    if (void *Block = Allocate())
      return Block;
    if (!OnNoMemory)
      std::__throw_bad_alloc();
    OnNoMemory();
  }
}

static void *allocateOrNull(auto Allocate) noexcept {
  try {
    return Allocate();
  } catch (...) {
    return nullptr;
  }
}

[[gnu::weak]] void *operator new(size_t Size) {
  return allocateOrThrow([=] { return malloc(Size ? Size : 1); });
}
[[gnu::weak]] void *operator new(size_t Size, align_val_t To) {
  return allocateOrThrow(
      [=] { return aligned_alloc(size_t(To), Size ? Size : 1); });
}
[[gnu::weak]] void *operator new[](size_t Size) { return operator new(Size); }
[[gnu::weak]] void *operator new[](size_t Size, align_val_t To) {
  return operator new(Size, To);
}

[[gnu::weak]] void operator delete(void *Block) noexcept { free(Block); }
[[gnu::weak]] void operator delete(void *Block, align_val_t) noexcept {
  free(Block);
}
[[gnu::weak]] void operator delete[](void *Block) noexcept {
  operator delete(Block);
}
[[gnu::weak]] void operator delete[](void *Block, align_val_t To) noexcept {
  operator delete(Block, To);
}

#define DERIVED_FORMS(NEW, DELETE)                                             \
  [[gnu::weak]] void *NEW(size_t Size, const nothrow_t &) noexcept {           \
    return allocateOrNull([=] { return NEW(Size); });                          \
  }                                                                            \
  [[gnu::weak]] void *NEW(size_t Size, align_val_t To,                         \
                          const nothrow_t &) noexcept {                        \
    return allocateOrNull([=] { return NEW(Size, To); });                      \
  }                                                                            \
  [[gnu::weak]] void DELETE(void *Block, size_t) noexcept { DELETE(Block); }   \
  [[gnu::weak]] void DELETE(void *Block, const nothrow_t &) noexcept {         \
    DELETE(Block);                                                             \
  }                                                                            \
  [[gnu::weak]] void DELETE(void *Block, size_t, align_val_t To) noexcept {    \
    DELETE(Block, To);                                                         \
  }                                                                            \
  [[gnu::weak]] void DELETE(void *Block, align_val_t To,                       \
                            const nothrow_t &) noexcept {                      \
    DELETE(Block, To);                                                         \
  }

DERIVED_FORMS(operator new, operator delete)
DERIVED_FORMS(operator new[], operator delete[])
