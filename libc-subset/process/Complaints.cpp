// The functions of err.h.

#include "platform/Platform.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

[[gnu::noinline]] static void complain(bool WithErrno, const char *Format,
                                       va_list Arguments) {
  const char *Program = mpi2gpu::platform::launch().Arguments;
  const char *Slash = strrchr(Program, '/');
  fprintf(stderr, "%s: ", Slash ? Slash + 1 : Program);
  if (Format)
    vfprintf(stderr, Format, Arguments);
  fprintf(stderr, !WithErrno ? "\n" : Format ? ": %m\n" : "%m\n");
}

#define COMPLAIN(WithErrno)                                                    \
  va_list Arguments;                                                           \
  va_start(Arguments, Format);                                                 \
  complain(WithErrno, Format, Arguments);                                      \
  va_end(Arguments)

void warn(const char *Format, ...) { COMPLAIN(true); }
void warnx(const char *Format, ...) { COMPLAIN(false); }

void err(int Status, const char *Format, ...) {
  COMPLAIN(true);
  exit(Status);
}

void errx(int Status, const char *Format, ...) {
  COMPLAIN(false);
  exit(Status);
}
