// The ends of objects with static and thread storage, and calls that reach a
// function which does not exist.

#include "platform/Report.h"

#include <__verbose_abort>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <utility>

namespace {

struct Destructor {
  void (*Run)(void *);
  void *Object;
  Destructor *Earlier;
};

Destructor *LatestStatic, *LatestOfThread;

void runLatest(Destructor *&Latest) {
  Destructor *Next = std::exchange(Latest, Latest->Earlier);
  Next->Run(Next->Object);
}

void endThreadObjects() {
  while (LatestOfThread)
    runLatest(LatestOfThread);
}

void endOneStatic() {
  endThreadObjects();
  runLatest(LatestStatic);
}

/// Each has its own turn with `atexit`, so the two kinds keep one order.
int addDestructor(Destructor *&Latest, Destructor Added, void (*Turn)()) {
  auto *Kept = static_cast<Destructor *>(malloc(sizeof(Destructor)));
  if (!Kept || atexit(Turn) != 0) {
    free(Kept);
    return -1;
  }
  Added.Earlier = std::exchange(Latest, Kept);
  *Kept = Added;
  return 0;
}

} // namespace

extern "C" {

/// Only its address is used.
extern const char __dso_handle = 0;

int __cxa_atexit(void (*Run)(void *), void *Object, void *) {
  return addDestructor(LatestStatic, {Run, Object}, endOneStatic);
}

} // extern "C"

int __cxxabiv1::__cxa_thread_atexit(void (*Run)(void *), void *Object,
                                    void *) noexcept {
  return addDestructor(LatestOfThread, {Run, Object}, endThreadObjects);
}

void __cxxabiv1::__cxa_pure_virtual() {
  mpi2gpu::platform::abortJob(128 + SIGABRT, "called a pure virtual function");
}

void __cxxabiv1::__cxa_deleted_virtual() {
  mpi2gpu::platform::abortJob(128 + SIGABRT, "called a deleted function");
}

/// For failed checks of libc++'s, and errors under -fno-exceptions.
void std::__libcpp_verbose_abort(const char *Format, ...) noexcept {
  char Message[256];
  va_list Arguments;
  va_start(Arguments, Format);
  vsnprintf(Message, sizeof Message, Format, Arguments);
  va_end(Arguments);
  mpi2gpu::platform::abortJob(128 + SIGABRT, "%s", Message);
}
