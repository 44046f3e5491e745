// The string functions that have state, use the heap or the host, or depend on
// the locale. The rest are in builtins/.

#include "support/System.h"
#include "text/Ascii.h"

#include <stdlib.h>
#include <string.h>

using namespace mpi2gpu::libc;

static char *duplicate(const char *Text, size_t Length) {
  auto *Copy = static_cast<char *>(malloc(Length + 1));
  if (!Copy)
    return nullptr;
  Copy[Length] = '\0';
  return static_cast<char *>(memcpy(Copy, Text, Length));
}

char *strdup(const char *Text) { return duplicate(Text, strlen(Text)); }

char *strndup(const char *Text, size_t Limit) {
  size_t Length = 0;
  while (Length < Limit && Text[Length])
    ++Length;
  return duplicate(Text, Length);
}

[[gnu::noinline]] static char *nextToken(char *Text, const char *Separators,
                                         char *&Rest) {
  char *Start = Text ? Text : Rest;
  if (!Start)
    return nullptr;
  Start += strspn(Start, Separators);
  Rest = Start + strcspn(Start, Separators);
  if (*Rest)
    *Rest++ = '\0';
  return *Start ? Start : nullptr;
}

char *strtok(char *Text, const char *Separators) {
  static char *Rest;
  return nextToken(Text, Separators, Rest);
}

char *strtok_r(char *Text, const char *Separators, char **Rest) {
  return nextToken(Text, Separators, *Rest);
}

char *strsep(char **Rest, const char *Separators) {
  char *Start = *Rest;
  *Rest = Start ? strpbrk(Start, Separators) : nullptr;
  if (*Rest)
    *(*Rest)++ = '\0';
  return Start;
}

[[gnu::noinline]] static int compareFolded(const char *A, const char *B,
                                           size_t Limit) {
  for (; Limit; --Limit, ++A, ++B) {
    int Difference = toLower(uint8_t(*A)) - toLower(uint8_t(*B));
    if (Difference || !*A)
      return Difference;
  }
  return 0;
}

int strcasecmp(const char *A, const char *B) {
  return compareFolded(A, B, SIZE_MAX);
}

int strncasecmp(const char *A, const char *B, size_t Limit) {
  return compareFolded(A, B, Limit);
}

char *strcasestr(const char *Text, const char *Wanted) {
  for (size_t Length = strlen(Wanted);
       compareFolded(Text, Wanted, Length) != 0;)
    if (!*Text++)
      return nullptr;
  return const_cast<char *>(Text);
}

int strcoll(const char *A, const char *B) { return strcmp(A, B); }

size_t strxfrm(char *To, const char *From, size_t Capacity) {
  size_t Length = strlen(From);
  memcpy(To, From, smaller(Length + 1, Capacity));
  return Length;
}

[[gnu::noinline]] static char *describe(LibcCall Call, int Number) {
  char Text[128] = "";
  callSystem({Call, {{Number}}, {}, {Text, sizeof Text - 1}});
  return intern(Text);
}

char *strerror(int Error) { return describe(LibcCall::DescribeError, Error); }
char *strerror_r(int Error, char *, size_t) { return strerror(Error); }
char *strsignal(int Signal) {
  return describe(LibcCall::DescribeSignal, Signal);
}

extern "C" int __xpg_strerror_r(int Error, char *Into, size_t Capacity) {
  const char *Text = strerror(Error);
  if (Capacity) {
    *Into = '\0';
    strncat(Into, Text, Capacity - 1);
  }
  if (Error < 0 || Error > EHWPOISON)
    return EINVAL;
  return strlen(Text) < Capacity ? 0 : ERANGE;
}

// Other spellings of what the builtins do.
void bcopy(const void *From, void *To, size_t Size) { memmove(To, From, Size); }
void bzero(void *Block, size_t Size) { memset(Block, 0, Size); }
char *index(const char *Text, int Wanted) { return strchr(Text, Wanted); }
char *rindex(const char *Text, int Wanted) { return strrchr(Text, Wanted); }
