// Hash tables that grow as libstdc++'s do, so that a program walks through an
// unordered container in the order that it does natively.
//
// Both libraries keep all nodes in one list, and in each bucket the node before
// its first. They differ in the counts of buckets, and in where nodes go when
// that changes.

#ifndef _MPI2GPU_BUCKETS_H
#define _MPI2GPU_BUCKETS_H

#include <__config>
#include <__cstddef/size_t.h>
#include <__memory/allocator_traits.h>

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __mpi2gpu {

/// The first count of buckets that is no less than `__least`.
size_t __bucket_count_for(size_t __least) _NOEXCEPT;

struct __buckets {
  /// The least that a full table grows to. The first has room for 11 elements.
  static size_t __grown(size_t __count, float __load) {
    return __count ? 2 * __count : size_t(11 / __load) + 1;
  }

  template <bool _Unique, class _Table>
  static void __resize(_Table &__table, size_t __least) {
    if (__least == 0 && __table.bucket_count() == 0)
      return;
    size_t __needed = size_t(
        __builtin_ceil((__table.size() + 1.0) / __table.max_load_factor()));
    size_t __count =
        __mpi2gpu::__bucket_count_for(__least < __needed ? __needed : __least);
    if (__count == __table.bucket_count())
      return;
    __table.__bucket_list_.reset(_Table::__pointer_alloc_traits::allocate(
        __table.__bucket_list_.get_deleter().__alloc(), __count));
    __table.__bucket_list_.get_deleter().size() = __count;
    for (size_t __index = 0; __index < __count; ++__index)
      __table.__bucket_list_[__index] = nullptr;
    __relink<_Unique>(__table);
  }

  /// The node that a new one follows, in a container that allows equal keys:
  /// it goes before its equals, or else first in the bucket.
  template <class _Table, class _Node, class _Value>
  static _Node __place_for(_Table &__table, _Node __before_bucket,
                           size_t __hash, _Value &__value) {
    const size_t __count = __table.bucket_count();
    _Node __before = __before_bucket;
    for (_Node __node = __before->__next_;
         __node && __node->__hash() % __count == __hash % __count;
         __before = __node, __node = __node->__next_)
      if (__node->__hash() == __hash &&
          __table.key_eq()(__node->__upcast()->__get_value(), __value))
        return __before;
    return __before_bucket;
  }

private:
  /// Each node goes first in its bucket, and a new bucket first in the list.
  /// Where keys may be equal, neighbours that share a bucket stay in order.
  template <bool _Unique, class _Table> static void __relink(_Table &__table) {
    typedef typename _Table::__next_pointer _Node;
    const size_t __count = __table.bucket_count();
    const _Node __head = __table.__first_node_.__ptr();
    _Node __rest = __head->__next_;
    __head->__next_ = nullptr;
    while (_Node __first = __rest) {
      const size_t __index = __first->__hash() % __count;
      _Node __last = __first;
      while (!_Unique && __last->__next_ &&
             __last->__next_->__hash() % __count == __index)
        __last = __last->__next_;
      __rest = __last->__next_;

      _Node &__before = __table.__bucket_list_[__index];
      if (!__before) {
        if (__head->__next_)
          __table.__bucket_list_[__head->__next_->__hash() % __count] = __last;
        __before = __head;
      }
      __last->__next_ = __before->__next_;
      __before->__next_ = __first;
    }
  }
};

} // namespace __mpi2gpu
_LIBCPP_END_NAMESPACE_STD

#endif
