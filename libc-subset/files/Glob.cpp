// The host expands the pattern. The rank keeps the list, and hears of errors.

#include "files/Files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu;
using namespace mpi2gpu::libc;

/// Leaves a valid list even if it fails.
static bool append(glob_t &Found, const char *Names, const char *End) {
  size_t Used = Found.gl_offs + Found.gl_pathc;
  size_t Slots = Used + 1;
  for (const char *At = Names; At != End; ++At)
    Slots += *At == '\0';
  auto *List = static_cast<char **>(
      realloc(static_cast<void *>(Found.gl_pathv), Slots * sizeof(char *)));
  if (!List)
    return false;
  for (size_t Index = Found.gl_pathv ? Used : 0; Index < Slots; ++Index)
    List[Index] = nullptr;
  Found.gl_pathv = List;
  for (; Names != End; Names += strlen(Names) + 1) {
    auto *Copy = static_cast<char *>(malloc(strlen(Names) + 1));
    if (!Copy)
      return false;
    List[Found.gl_offs + Found.gl_pathc++] = strcpy(Copy, Names);
  }
  return true;
}

int glob(const char *Pattern, int Flags, int (*OnError)(const char *, int),
         glob_t *Found) {
  if (!(Flags & GLOB_APPEND))
    *Found = {.gl_offs = Flags & GLOB_DOOFFS ? Found->gl_offs : 0};
  Found->gl_flags = Flags;
  size_t Size;
  char *Reply =
      fetchListing({LibcCall::Glob, {{Flags}}, {textOf(Pattern)}}, Size);
  if (!Reply)
    return errno == ENOMEM ? GLOB_NOSPACE : -1;

  bool Aborted = false;
  const char *At = Reply;
  for (; *At && !Aborted; At += strlen(At) + 1)
    Aborted = (OnError && OnError(At + 1, static_cast<unsigned char>(*At))) ||
              Flags & GLOB_ERR;
  const char *Names = At + 1;
  const char *End = Reply + Size;
  int Result = Aborted                       ? GLOB_ABORTED
               : !append(*Found, Names, End) ? GLOB_NOSPACE
               : Names == End                ? GLOB_NOMATCH
                                             : 0;
  free(Reply);
  return Result;
}

void globfree(glob_t *Found) {
  for (size_t Index = 0; Index < Found->gl_pathc; ++Index)
    free(Found->gl_pathv[Found->gl_offs + Index]);
  free(static_cast<void *>(Found->gl_pathv));
  Found->gl_pathv = nullptr;
  Found->gl_pathc = 0;
}
