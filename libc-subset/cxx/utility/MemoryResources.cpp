// Polymorphic memory resources.

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <utility>

using std::pmr::memory_resource;

namespace {

struct NewDeleteResource : memory_resource {
  void *do_allocate(size_t Size, size_t Alignment) override {
    if (Alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__)
      return operator new(Size);
    return operator new(Size, std::align_val_t(Alignment));
  }
  void do_deallocate(void *Block, size_t, size_t Alignment) override {
    if (Alignment <= __STDCPP_DEFAULT_NEW_ALIGNMENT__)
      operator delete(Block);
    else
      operator delete(Block, std::align_val_t(Alignment));
  }
  bool do_is_equal(const memory_resource &Other) const noexcept override {
    return this == &Other;
  }
};

struct NullResource : NewDeleteResource {
  void *do_allocate(size_t, size_t) override { throw std::bad_alloc(); }
  void do_deallocate(void *, size_t, size_t) override {}
};

[[clang::no_destroy]] constinit const NewDeleteResource NewDelete;
[[clang::no_destroy]] constinit const NullResource NoResource;
memory_resource *DefaultResource;

/// Where a footer of pointers goes, after `Size` bytes.
size_t footerOffset(size_t Size) {
  if (Size > PTRDIFF_MAX)
    throw std::bad_alloc();
  return (Size + alignof(void *) - 1) & -alignof(void *);
}

} // namespace

_LIBCPP_BEGIN_NAMESPACE_STD
namespace pmr {

memory_resource::~memory_resource() = default;

memory_resource *new_delete_resource() noexcept {
  return const_cast<NewDeleteResource *>(&NewDelete);
}
memory_resource *null_memory_resource() noexcept {
  return const_cast<NullResource *>(&NoResource);
}
memory_resource *get_default_resource() noexcept {
  return DefaultResource ? DefaultResource : new_delete_resource();
}
memory_resource *set_default_resource(memory_resource *Resource) noexcept {
  memory_resource *Earlier = get_default_resource();
  DefaultResource = Resource;
  return Earlier;
}

/// The header has each buffer used from its end down.
void *monotonic_buffer_resource::do_allocate(size_t Size, size_t Alignment) {
  auto Take = [&](auto &From) -> void * {
    auto Start = reinterpret_cast<uintptr_t>(From.__start_);
    auto End = reinterpret_cast<uintptr_t>(From.__cur_);
    if (End - Start < Size || ((End - Size) & -Alignment) < Start)
      return nullptr;
    return From.__cur_ = reinterpret_cast<char *>((End - Size) & -Alignment);
  };
  if (void *Block = __chunks_ ? Take(*__chunks_) : Take(__initial_))
    return Block;

  size_t Planned = __chunks_             ? 2 * __chunks_->__allocation_size()
                   : __initial_.__start_ ? __default_buffer_capacity
                                         : __initial_.__size_;
  size_t Room = footerOffset(std::max(Planned, Size));
  size_t ChunkAlignment = std::max(Alignment, alignof(__chunk_footer));
  auto *Start = static_cast<char *>(
      __res_->allocate(Room + sizeof(__chunk_footer), ChunkAlignment));
  __chunks_ = new (Start + Room)
      __chunk_footer{__chunks_, Start, Start + Room, ChunkAlignment};
  return Take(*__chunks_);
}

// A rank's heap already keeps blocks by size. So a pool takes each block from
// upstream, and only lists them, in order to release them all.
using Pool = unsynchronized_pool_resource;

struct Pool::__adhoc_pool::__chunk_footer {
  __chunk_footer *Next, **Link;
  size_t Offset, Alignment;
};

void *Pool::__adhoc_pool::__do_allocate(memory_resource *Upstream, size_t Size,
                                        size_t Alignment) {
  size_t Offset = footerOffset(Size);
  Alignment = std::max(Alignment, alignof(__chunk_footer));
  auto *Block = static_cast<char *>(
      Upstream->allocate(Offset + sizeof(__chunk_footer), Alignment));
  __first_ = new (Block + Offset)
      __chunk_footer{__first_, &__first_, Offset, Alignment};
  if (__first_->Next)
    __first_->Next->Link = &__first_->Next;
  return Block;
}

void Pool::__adhoc_pool::__do_deallocate(memory_resource *Upstream, void *Block,
                                         size_t Size, size_t) {
  auto &Footer = *reinterpret_cast<__chunk_footer *>(
      static_cast<char *>(Block) + footerOffset(Size));
  *Footer.Link = Footer.Next;
  if (Footer.Next)
    Footer.Next->Link = Footer.Link;
  Upstream->deallocate(Block, Footer.Offset + sizeof Footer, Footer.Alignment);
}

void Pool::__adhoc_pool::__release_ptr(memory_resource *Upstream) {
  while (__first_)
    __do_deallocate(Upstream,
                    reinterpret_cast<char *>(__first_) - __first_->Offset,
                    __first_->Offset, __first_->Alignment);
}

Pool::unsynchronized_pool_resource(const pool_options &,
                                   memory_resource *Upstream)
    : __res_(Upstream), __fixed_pools_(), __num_fixed_pools_(),
      __options_max_blocks_per_chunk_(1) {}

pool_options Pool::options() const {
  return {__options_max_blocks_per_chunk_, __smallest_block_size};
}
void Pool::release() { __adhoc_pool_.__release_ptr(__res_); }
void *Pool::do_allocate(size_t Size, size_t Alignment) {
  return __adhoc_pool_.__do_allocate(__res_, Size, Alignment);
}
void Pool::do_deallocate(void *Block, size_t Size, size_t Alignment) {
  __adhoc_pool_.__do_deallocate(__res_, Block, Size, Alignment);
}

bool synchronized_pool_resource::do_is_equal(
    const memory_resource &Other) const noexcept {
  return this == &Other;
}

} // namespace pmr
_LIBCPP_END_NAMESPACE_STD
