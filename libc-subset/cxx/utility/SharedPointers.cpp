// The counts behind `shared_ptr`. They are libc++'s, one less than the number
// of owners, and only one thread ever touches them.

#include <memory>

_LIBCPP_BEGIN_NAMESPACE_STD

__shared_count::~__shared_count() = default;
__shared_weak_count::~__shared_weak_count() = default;

void __shared_weak_count::__release_weak() noexcept {
  if (__shared_weak_owners_-- == 0)
    __on_zero_shared_weak();
}

__shared_weak_count *__shared_weak_count::lock() noexcept {
  if (__shared_owners_ < 0)
    return nullptr;
  ++__shared_owners_;
  return this;
}

const void *
__shared_weak_count::__get_deleter(const type_info &) const noexcept {
  return nullptr;
}

// The lock of `atomic_load` and the like has no other thread to keep out.
constexpr __sp_mut::__sp_mut(void *State) noexcept : __lx_(State) {}
void __sp_mut::lock() noexcept {}
void __sp_mut::unlock() noexcept {}

__sp_mut &__get_sp_mut(const void *) {
  static constinit __sp_mut Only(nullptr);
  return Only;
}

_LIBCPP_END_NAMESPACE_STD
