// What <functional>, <random> and <valarray> leave out of line.

#include "support/System.h"

#include <functional>
#include <random>
#include <system_error>
#include <valarray>

_LIBCPP_BEGIN_NAMESPACE_STD

namespace placeholders {
const __ph<1> _1{};
const __ph<2> _2{};
const __ph<3> _3{};
const __ph<4> _4{};
const __ph<5> _5{};
const __ph<6> _6{};
const __ph<7> _7{};
const __ph<8> _8{};
const __ph<9> _9{};
const __ph<10> _10{};
} // namespace placeholders

// Whatever source is named, it is the host's, and holds no descriptor.
random_device::random_device(const string &) : __f_(-1) {}
random_device::~random_device() = default;
double random_device::entropy() const noexcept {
  return numeric_limits<result_type>::digits;
}

random_device::result_type random_device::operator()() {
  int64_t Bits = mpi2gpu::libc::callSystem({mpi2gpu::abi::LibcCall::Entropy});
  if (Bits < 0)
    __throw_system_error(errno, "random_device");
  return Bits;
}

template void valarray<size_t>::resize(size_t, size_t);

/// Lists the indices that the slice selects, the last dimension fastest.
void gslice::__init(size_t Start) {
  size_t Count = __size_.size() != 0;
  for (size_t Length : __size_)
    Count *= Length;
  __1d_.resize(Count, Start);
  for (size_t Element = 0; Element < Count; ++Element) {
    size_t Rest = Element;
    for (size_t Dimension = __size_.size(); Dimension--;) {
      __1d_[Element] += Rest % __size_[Dimension] * __stride_[Dimension];
      Rest /= __size_[Dimension];
    }
  }
}

_LIBCPP_END_NAMESPACE_STD
