// Mutexes and the like, in the states that the header's timed functions expect.

#include "cxx/threads/OnlyThread.h"

#include <barrier>
#include <condition_variable>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>
#include <utility>

using mpi2gpu::cxx::waitUnless;
using mpi2gpu::libc::waitForever;

_LIBCPP_BEGIN_NAMESPACE_STD

mutex::~mutex() noexcept = default;
bool mutex::try_lock() noexcept { return !std::exchange(__m_.__depth, 1); }
void mutex::lock() { waitUnless(try_lock(), "std::mutex::lock"); }
void mutex::unlock() noexcept { __m_.__depth = 0; }

recursive_mutex::recursive_mutex() : __m_{PTHREAD_MUTEX_RECURSIVE} {}
recursive_mutex::~recursive_mutex() = default;
bool recursive_mutex::try_lock() noexcept { return ++__m_.__depth; }
void recursive_mutex::lock() { ++__m_.__depth; }
void recursive_mutex::unlock() noexcept { --__m_.__depth; }

timed_mutex::timed_mutex() : __locked_(false) {}
timed_mutex::~timed_mutex() = default;
bool timed_mutex::try_lock() noexcept {
  return !std::exchange(__locked_, true);
}
void timed_mutex::lock() { waitUnless(try_lock(), "std::timed_mutex::lock"); }
void timed_mutex::unlock() noexcept { __locked_ = false; }

// It always counts as this thread's.
recursive_timed_mutex::recursive_timed_mutex()
    : __count_(0), __id_(this_thread::get_id()) {}
recursive_timed_mutex::~recursive_timed_mutex() = default;
bool recursive_timed_mutex::try_lock() noexcept { return ++__count_; }
void recursive_timed_mutex::lock() { ++__count_; }
void recursive_timed_mutex::unlock() noexcept { --__count_; }

__shared_mutex_base::__shared_mutex_base() : __state_(0) {}
bool __shared_mutex_base::try_lock() {
  return !__state_ && (__state_ = __write_entered_);
}
bool __shared_mutex_base::try_lock_shared() {
  bool IsOpen = __state_ < __n_readers_;
  __state_ += IsOpen;
  return IsOpen;
}
void __shared_mutex_base::lock() {
  waitUnless(try_lock(), "std::shared_mutex::lock");
}
void __shared_mutex_base::lock_shared() {
  waitUnless(try_lock_shared(), "std::shared_mutex::lock_shared");
}
void __shared_mutex_base::unlock() { __state_ = 0; }
void __shared_mutex_base::unlock_shared() { --__state_; }

shared_timed_mutex::shared_timed_mutex() = default;
bool shared_timed_mutex::try_lock() { return __base_.try_lock(); }
bool shared_timed_mutex::try_lock_shared() { return __base_.try_lock_shared(); }
void shared_timed_mutex::lock() { __base_.lock(); }
void shared_timed_mutex::lock_shared() { __base_.lock_shared(); }
void shared_timed_mutex::unlock() { __base_.unlock(); }
void shared_timed_mutex::unlock_shared() { __base_.unlock_shared(); }

condition_variable::~condition_variable() = default;
void condition_variable::notify_one() noexcept {}
void condition_variable::notify_all() noexcept {}
void condition_variable::wait(unique_lock<mutex> &) noexcept {
  waitForever("std::condition_variable::wait");
}
void condition_variable::__do_timed_wait(
    unique_lock<mutex> &, chrono::system_clock::time_point Deadline) noexcept {
  this_thread::sleep_for(Deadline - chrono::system_clock::now());
}

void notify_all_at_thread_exit(condition_variable &, unique_lock<mutex>) {}

void __call_once(volatile once_flag::_State_type &State, void *Argument,
                 void (*Run)(void *)) {
  waitUnless(State == once_flag::_Unset, "std::call_once");
  State = once_flag::_Pending;
  auto Undo = __make_exception_guard([&] { State = once_flag::_Unset; });
  Run(Argument);
  Undo.__complete();
  State = once_flag::_Complete;
}

// The header looks at the atomic again after each wait. Another rank may change
// it through a shared window, so waiting is letting the others run.
__cxx_contention_t __atomic_monitor_global(const void *) noexcept { return 0; }
void __atomic_notify_one_global_table(const void *) noexcept {}
void __atomic_notify_all_global_table(const void *) noexcept {}
void __atomic_wait_global_table(const void *, __cxx_contention_t) noexcept {
  this_thread::yield();
}
void __atomic_wait_global_table_with_timeout(const void *, __cxx_contention_t,
                                             uint64_t) noexcept {
  this_thread::yield();
}

constexpr size_t Word = sizeof(__cxx_contention_t);
template <> void __atomic_notify_one_native<Word>(const void *) noexcept {}
template <> void __atomic_notify_all_native<Word>(const void *) noexcept {}
template <>
void __atomic_wait_native<Word>(const void *, const void *) noexcept {
  this_thread::yield();
}
template <>
void __atomic_wait_native_with_timeout<Word>(const void *, const void *,
                                             uint64_t) noexcept {
  this_thread::yield();
}

class __barrier_algorithm_base {
public:
  const ptrdiff_t &Expected;
  ptrdiff_t Arrived = 0;
};

__barrier_algorithm_base *
__construct_barrier_algorithm_base(ptrdiff_t &Expected) {
  return new __barrier_algorithm_base{Expected};
}
bool __arrive_barrier_algorithm_base(
    _LIBCPP_NOESCAPE __barrier_algorithm_base *Barrier,
    __barrier_phase_t) noexcept {
  Barrier->Arrived = (Barrier->Arrived + 1) % Barrier->Expected;
  return Barrier->Arrived == 0;
}
void __destroy_barrier_algorithm_base(
    _LIBCPP_NOESCAPE __barrier_algorithm_base *Barrier) noexcept {
  delete Barrier;
}

_LIBCPP_END_NAMESPACE_STD
