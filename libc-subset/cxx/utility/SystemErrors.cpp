// Error codes, and their categories.

#include <cstring>
#include <ios>
#include <system_error>

namespace {

class ErrnoCategory : public std::error_category {
public:
  constexpr explicit ErrnoCategory(const char *Name) : Name(Name) {}

  const char *name() const noexcept override { return Name; }
  std::string message(int Code) const override { return strerror(Code); }
  std::error_condition
  default_error_condition(int Code) const noexcept override {
    return {Code, std::generic_category()};
  }

private:
  const char *Name;
};

struct StreamCategory : std::error_category {
  const char *name() const noexcept override { return "iostream"; }
  std::string message(int Code) const override {
    return std::io_errc(Code) == std::io_errc::stream ? "iostream error"
                                                      : "Unknown error";
  }
};

[[clang::no_destroy]] constinit const ErrnoCategory GenericErrors("generic");
[[clang::no_destroy]] constinit const ErrnoCategory SystemErrors("system");
[[clang::no_destroy]] constinit const StreamCategory StreamErrors;

} // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

const error_category &generic_category() noexcept { return GenericErrors; }
const error_category &system_category() noexcept { return SystemErrors; }
const error_category &iostream_category() noexcept { return StreamErrors; }

error_category::~error_category() noexcept = default;

error_condition
error_category::default_error_condition(int Code) const noexcept {
  return {Code, *this};
}
bool error_category::equivalent(
    int Code, const error_condition &Condition) const noexcept {
  return default_error_condition(Code) == Condition;
}
bool error_category::equivalent(const error_code &Code,
                                int Condition) const noexcept {
  return Code.category() == *this && Code.value() == Condition;
}

string error_code::message() const { return category().message(value()); }
string error_condition::message() const { return category().message(value()); }

system_error::system_error(error_code Code)
    : runtime_error(Code.message()), __ec_(Code) {}
[[gnu::noinline]] system_error::system_error(error_code Code, const char *What)
    : runtime_error(string(What).append(": ").append(Code.message())),
      __ec_(Code) {}
system_error::system_error(error_code Code, const string &What)
    : system_error(Code, What.c_str()) {}
system_error::system_error(int Code, const error_category &Category)
    : system_error(error_code(Code, Category)) {}
system_error::system_error(int Code, const error_category &Category,
                           const char *What)
    : system_error(error_code(Code, Category), What) {}
system_error::system_error(int Code, const error_category &Category,
                           const string &What)
    : system_error(error_code(Code, Category), What) {}
system_error::~system_error() noexcept = default;

void __throw_system_error(int Code, const char *What) {
  throw system_error(Code, generic_category(), What);
}

_LIBCPP_END_NAMESPACE_STD
