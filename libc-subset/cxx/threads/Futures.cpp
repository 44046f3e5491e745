// Futures whose value is set, or whose deferred function is run, by the thread
// that then waits for them.

#include "cxx/threads/OnlyThread.h"

#include <future>
#include <utility>

namespace {

struct FutureCategory : std::error_category {
  const char *name() const noexcept override { return "future"; }
  std::string message(int Code) const override {
    switch (std::future_errc(Code)) {
    case std::future_errc::future_already_retrieved:
      return "Future already retrieved";
    case std::future_errc::promise_already_satisfied:
      return "Promise already satisfied";
    case std::future_errc::no_state:
      return "No associated state";
    case std::future_errc::broken_promise:
      return "Broken promise";
    }
    return "Unknown error";
  }
};

[[clang::no_destroy]] constinit const FutureCategory FutureErrors;

std::__assoc_sub_state &existing(std::__assoc_sub_state *State) {
  if (!State)
    std::__throw_future_error(std::future_errc::no_state);
  return *State;
}

void checkUnsatisfied(const std::__assoc_sub_state &State) {
  if (State.__has_value())
    std::__throw_future_error(std::future_errc::promise_already_satisfied);
}

} // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

const error_category &future_category() noexcept { return FutureErrors; }

future_error::future_error(error_code Code)
    : logic_error("std::future_error: " + Code.message()), __ec_(Code) {}
future_error::~future_error() noexcept = default;

void __assoc_sub_state::__on_zero_shared() noexcept { delete this; }
void __assoc_sub_state::__make_ready() { __state_ |= ready; }
void __assoc_sub_state::__execute() {
  __throw_future_error(future_errc::no_state);
}

void __assoc_sub_state::set_value_at_thread_exit() {
  checkUnsatisfied(*this);
  __state_ |= __constructed;
}
void __assoc_sub_state::set_value() {
  set_value_at_thread_exit();
  __make_ready();
}

void __assoc_sub_state::set_exception_at_thread_exit(exception_ptr Error) {
  checkUnsatisfied(*this);
  __exception_ = Error;
}
void __assoc_sub_state::set_exception(exception_ptr Error) {
  set_exception_at_thread_exit(Error);
  __make_ready();
}

void __assoc_sub_state::__sub_wait(unique_lock<mutex> &Lock) {
  Lock.unlock();
  wait();
}

void __assoc_sub_state::wait() {
  if (__state_ & deferred) {
    __state_ &= ~deferred;
    __execute();
  }
  mpi2gpu::cxx::waitUnless(__is_ready(), "std::future");
}

void __assoc_sub_state::copy() {
  wait();
  if (__exception_)
    rethrow_exception(__exception_);
}

future<void>::future(__assoc_sub_state *State) : __state_(State) {
  State->__attach_future();
}
future<void>::~future() {
  if (__state_)
    __state_->__release_shared();
}
void future<void>::get() {
  future Spent(std::move(*this));
  existing(Spent.__state_).copy();
}

shared_future<void>::~shared_future() {
  if (__state_)
    __state_->__release_shared();
}
shared_future<void> &
shared_future<void>::operator=(const shared_future &Other) {
  shared_future(Other).swap(*this);
  return *this;
}

promise<void>::promise() : __state_(new __assoc_sub_state) {}
promise<void>::~promise() {
  if (!__state_)
    return;
  if (!__state_->__has_value() && __state_->use_count() > 1)
    __state_->set_exception(
        make_exception_ptr(future_error(future_errc::broken_promise)));
  __state_->__release_shared();
}
future<void> promise<void>::get_future() {
  return future<void>(&existing(__state_));
}
void promise<void>::set_value() { existing(__state_).set_value(); }
void promise<void>::set_value_at_thread_exit() {
  existing(__state_).set_value_at_thread_exit();
}
void promise<void>::set_exception(exception_ptr Error) {
  existing(__state_).set_exception(Error);
}
void promise<void>::set_exception_at_thread_exit(exception_ptr Error) {
  existing(__state_).set_exception_at_thread_exit(Error);
}

_LIBCPP_END_NAMESPACE_STD
