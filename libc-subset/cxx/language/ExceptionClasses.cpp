// The exceptions that carry no more than a text. The texts are libstdc++'s.

#include <any>
#include <cstdio>
#include <cstring>
#include <cxxabi.h>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <variant>

void __cxxabiv1::__cxa_bad_cast() { throw std::bad_cast(); }
void __cxxabiv1::__cxa_bad_typeid() { throw std::bad_typeid(); }
void __cxxabiv1::__cxa_throw_bad_array_new_length() {
  throw std::bad_array_new_length();
}

/// Copies of an exception share its text, which follows their count.
static size_t &sharersOf(const char *Text) {
  return reinterpret_cast<size_t *>(const_cast<char *>(Text))[-1];
}

namespace std {

#define FIXED_TEXT(CLASS, TEXT)                                                \
  CLASS::~CLASS() noexcept = default;                                          \
  const char *CLASS::what() const noexcept { return TEXT; }

FIXED_TEXT(exception, "std::exception")
FIXED_TEXT(bad_alloc, "std::bad_alloc")
FIXED_TEXT(bad_array_new_length, "std::bad_array_new_length")
FIXED_TEXT(bad_cast, "std::bad_cast")
FIXED_TEXT(bad_exception, "std::bad_exception")
FIXED_TEXT(bad_function_call, "bad_function_call")
FIXED_TEXT(bad_optional_access, "bad optional access")
FIXED_TEXT(bad_typeid, "std::bad_typeid")
FIXED_TEXT(bad_weak_ptr, "bad_weak_ptr")

const char *bad_any_cast::what() const noexcept { return "bad any_cast"; }
const char *bad_variant_access::what() const noexcept {
  return "std::get: wrong index for variant";
}

bad_alloc::bad_alloc() noexcept = default;
bad_array_new_length::bad_array_new_length() noexcept = default;
bad_cast::bad_cast() noexcept = default;
bad_typeid::bad_typeid() noexcept = default;

[[gnu::noinline]] __libcpp_refstring::__libcpp_refstring(const char *Text) {
  size_t Size = strlen(Text) + 1;
  auto *Sharers = static_cast<size_t *>(operator new(sizeof(size_t) + Size));
  *Sharers = 1;
  __imp_ = static_cast<char *>(memcpy(Sharers + 1, Text, Size));
}

__libcpp_refstring::__libcpp_refstring(const __libcpp_refstring &Other) noexcept
    : __imp_(Other.__imp_) {
  ++sharersOf(__imp_);
}

__libcpp_refstring &
__libcpp_refstring::operator=(const __libcpp_refstring &Other) noexcept {
  __libcpp_refstring Copy(Other);
  std::swap(__imp_, Copy.__imp_);
  return *this;
}

__libcpp_refstring::~__libcpp_refstring() {
  if (--sharersOf(__imp_) == 0)
    operator delete(&sharersOf(__imp_));
}

#define GIVEN_TEXT(CLASS)                                                      \
  CLASS::CLASS(const char *Text) : __imp_(Text) {}                             \
  CLASS::CLASS(const string &Text) : __imp_(Text.c_str()) {}                   \
  CLASS::CLASS(const CLASS &) noexcept = default;                              \
  auto CLASS::operator=(const CLASS &) noexcept -> CLASS & = default;          \
  FIXED_TEXT(CLASS, __imp_.c_str())

GIVEN_TEXT(logic_error)
GIVEN_TEXT(runtime_error)

domain_error::~domain_error() noexcept = default;
invalid_argument::~invalid_argument() noexcept = default;
length_error::~length_error() noexcept = default;
out_of_range::~out_of_range() noexcept = default;
overflow_error::~overflow_error() noexcept = default;
range_error::~range_error() noexcept = default;
underflow_error::~underflow_error() noexcept = default;

} // namespace std

void std::__throw_runtime_error(const char *Text) { throw runtime_error(Text); }

[[gnu::noinline]] void
std::__mpi2gpu::__throw_index(const char *Format, size_t Index, size_t Size) {
  char Text[128];
  snprintf(Text, sizeof Text, Format, Index, Size);
  throw out_of_range(Text);
}
