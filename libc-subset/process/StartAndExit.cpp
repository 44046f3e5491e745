#include "platform/Heap.h"
#include "platform/Job.h"
#include "platform/Platform.h"
#include "platform/Report.h"
#include "process/Process.h"
#include "stdio/Stream.h"

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

uint64_t libc::StartTime;

int programMain(int Count, char **Arguments, char **Environment) asm("main");

namespace {

struct Handler {
  void (*Run)();
  Handler *Earlier;
};

Handler *AtExit;
Handler *AtQuickExit;

} // namespace

static int addHandler(Handler *&Latest, void (*Run)()) {
  auto *Added = static_cast<Handler *>(platform::allocate(sizeof(Handler)));
  if (!Added)
    return fail(ENOMEM);
  *Added = {Run, Latest};
  Latest = Added;
  return 0;
}

/// A handler may add another, which runs next.
static void runHandlers(Handler *&Latest) {
  while (Handler *Next = Latest) {
    Latest = Next->Earlier;
    Next->Run();
  }
}

void __mpi2gpu_start_main(int Count, char **Arguments,
                          char *const *Environment) {
  StartTime = platform::clock();
  environ = const_cast<char **>(Environment);
  __mpi2gpu_run_constructors();
  // Reports and counts then know it by its name.
  [[clang::noinline]] exit(programMain(Count, Arguments, environ));
}

int atexit(void (*Run)()) { return addHandler(AtExit, Run); }
int at_quick_exit(void (*Run)()) { return addHandler(AtQuickExit, Run); }

[[gnu::noinline]] void exit(int Status) {
  static bool HasRunDestructors;
  runHandlers(AtExit);
  if (!HasRunDestructors) {
    HasRunDestructors = true;
    __mpi2gpu_run_destructors();
    runHandlers(AtExit);
  }
  if (Stream::anyHasBuffer() && Stream::flushAll() != 0)
    platform::warn("a file left open could not be written at exit (errno %d)",
                   errno);
  platform::exitRank(Status);
}

void quick_exit(int Status) {
  runHandlers(AtQuickExit);
  platform::exitRank(Status);
}

void _Exit(int Status) { platform::exitRank(Status); }
void _exit(int Status) { platform::exitRank(Status); }

void abort() {
  deliver(SIGABRT);
  platform::abortJob(128 + SIGABRT, "called abort");
}

[[gnu::noinline, gnu::cold]] void
__mpi2gpu_assert_failed(const char *Expression, const char *File, int Line) {
  deliver(SIGABRT);
  platform::abortJob(128 + SIGABRT, "%s:%d: assertion failed: %s", File, Line,
                     Expression);
}
