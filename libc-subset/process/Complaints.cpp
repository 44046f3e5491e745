// The functions of err.h and error.h.

#include "platform/Platform.h"

#include <err.h>
#include <errno.h>
#include <error.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char **__mpi2gpu_program_name() {
  static char *Name;
  if (!Name)
    Name = const_cast<char *>(mpi2gpu::platform::launch().Arguments);
  return &Name;
}

char **__mpi2gpu_program_short_name() {
  static char *Name;
  if (!Name) {
    const char *Program = mpi2gpu::platform::launch().Arguments;
    const char *Slash = strrchr(Program, '/');
    Name = const_cast<char *>(Slash ? Slash + 1 : Program);
  }
  return &Name;
}

[[gnu::noinline]] static void complain(bool WithErrno, const char *Format,
                                       va_list Arguments) {
  fprintf(stderr, "%s: ", program_invocation_short_name);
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

void vwarn(const char *Format, va_list Arguments) {
  complain(true, Format, Arguments);
}
void vwarnx(const char *Format, va_list Arguments) {
  complain(false, Format, Arguments);
}

void verr(int Status, const char *Format, va_list Arguments) {
  complain(true, Format, Arguments);
  exit(Status);
}

void verrx(int Status, const char *Format, va_list Arguments) {
  complain(false, Format, Arguments);
  exit(Status);
}

unsigned error_message_count;
int error_one_per_line;
void (*error_print_progname)();

static void printProgramName(const char *Separator) {
  if (error_print_progname)
    error_print_progname();
  else
    fprintf(stderr, "%s%s", program_invocation_name, Separator);
}

static void finishError(int Status, int Error, const char *Format,
                        va_list Arguments) {
  vfprintf(stderr, Format, Arguments);
  fprintf(stderr, "%s%s\n", Error ? ": " : "", Error ? strerror(Error) : "");
  ++error_message_count;
  if (Status)
    exit(Status);
}

void error(int Status, int Error, const char *Format, ...) {
  printProgramName(": ");
  va_list Arguments;
  va_start(Arguments, Format);
  finishError(Status, Error, Format, Arguments);
  va_end(Arguments);
}

static bool repeatsPlace(const char *File, unsigned Line) {
  static const char *LastFile;
  static unsigned LastLine;
  bool Repeats =
      Line == LastLine &&
      (File && LastFile ? strcmp(File, LastFile) == 0 : File == LastFile);
  LastFile = File;
  LastLine = Line;
  return Repeats;
}

void error_at_line(int Status, int Error, const char *File, unsigned Line,
                   const char *Format, ...) {
  if (error_one_per_line && repeatsPlace(File, Line))
    return;
  printProgramName(":");
  if (File)
    fprintf(stderr, "%s:%u:", File, Line);
  fputc(' ', stderr);
  va_list Arguments;
  va_start(Arguments, Format);
  finishError(Status, Error, Format, Arguments);
  va_end(Arguments);
}
