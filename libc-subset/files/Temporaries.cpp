// Files and directories under names that nothing has yet.

#include "files/Files.h"
#include "platform/Platform.h"
#include "process/Process.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

/// Tries names in place of the "XXXXXX" at the end of `Pattern`, until `Make`
/// does not fail with EEXIST.
static int tryNames(char *Pattern, auto Make) {
  constexpr char Blank[] = "XXXXXX";
  constexpr char Letters[] = "0123456789abcdefghijklmnopqrstuvwxyz"
                             "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  size_t Length = strlen(Pattern);
  if (Length < sizeof Blank - 1)
    return fail(EINVAL);
  char *Suffix = Pattern + Length - (sizeof Blank - 1);
  if (strcmp(Suffix, Blank) != 0)
    return fail(EINVAL);

  uint64_t State = platform::clock() ^ uint64_t(processId()) << 32;
  int Saved = errno;
  for (int Attempt = 0; Attempt < TMP_MAX; ++Attempt) {
    State = (State ^ State >> 32) * 0x9E3779B97F4A7C15 + 1;
    uint64_t Digits = State >> 16;
    for (char *At = Suffix; *At; ++At, Digits /= sizeof Letters - 1)
      *At = Letters[Digits % (sizeof Letters - 1)];
    int Result = Make();
    if (Result >= 0)
      errno = Saved;
    if (Result >= 0 || errno != EEXIST)
      return Result;
  }
  return -1;
}

int mkstemp(char *Pattern) {
  return tryNames(Pattern, [&] {
    return callOnPath(LibcCall::Open, Pattern, O_RDWR | O_CREAT | O_EXCL,
                      S_IRUSR | S_IWUSR);
  });
}

char *mkdtemp(char *Pattern) {
  auto Make = [&] {
    return callOnPath(LibcCall::MakeDirectory, Pattern, S_IRWXU);
  };
  return tryNames(Pattern, Make) < 0 ? nullptr : Pattern;
}

static bool chooseUnusedName(char *Pattern) {
  auto IsUnused = [&] {
    struct stat Status;
    if (statusOf(Pattern, Status, false) == 0)
      return fail(EEXIST);
    return errno == ENOENT ? 0 : -1;
  };
  return tryNames(Pattern, IsUnused) == 0;
}

char *mktemp(char *Pattern) {
  if (!chooseUnusedName(Pattern))
    *Pattern = '\0';
  return Pattern;
}

char *tmpnam(char *Name) {
  static char Shared[L_tmpnam];
  Name = strcpy(Name ? Name : Shared, P_tmpdir "/fileXXXXXX");
  return chooseUnusedName(Name) ? Name : nullptr;
}
