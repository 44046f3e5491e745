// `std::thread`, of which none ever starts.

#include <ctime>
#include <system_error>
#include <thread>

_LIBCPP_BEGIN_NAMESPACE_STD

int __mpi2gpu::__refuse_thread() {
  __throw_system_error(ENOSYS, "a rank is a single thread, and cannot start "
                               "another; use more ranks instead");
}

thread::~thread() = default;
void thread::join() { throw system_error(EINVAL, generic_category()); }
void thread::detach() { throw system_error(EINVAL, generic_category()); }
unsigned thread::hardware_concurrency() noexcept { return 1; }

void this_thread::sleep_for(const chrono::nanoseconds &Duration) {
  if (Duration.count() <= 0)
    return;
  auto Time = __convert_to_timespec<timespec>(Duration);
  nanosleep(&Time, nullptr);
}

// What is set "at thread exit" could only be seen by another thread.
__thread_struct::__thread_struct() : __p_(nullptr) {}
__thread_struct::~__thread_struct() = default;
void __thread_struct::__make_ready_at_thread_exit(__assoc_sub_state *) {}

__thread_specific_ptr<__thread_struct> &__thread_local_data() {
  static __thread_specific_ptr<__thread_struct> *Data;
  if (!Data) {
    Data = new __thread_specific_ptr<__thread_struct>;
    Data->set_pointer(new __thread_struct);
  }
  return *Data;
}

_LIBCPP_END_NAMESPACE_STD
