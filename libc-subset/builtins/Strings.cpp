// The stateless string functions, for the GPU. They call each other only by ISO
// C's names, which a program cannot take for its own.

#include <stdint.h>
#include <string.h>
#include <wchar.h>

static size_t boundedLength(const char *Text, size_t Limit) {
  size_t Length = 0;
  while (Length < Limit && Text[Length])
    ++Length;
  return Length;
}

/// The first `Wanted`, or the terminator.
static char *findOrEnd(const char *Text, char Wanted) {
  while (*Text && *Text != Wanted)
    ++Text;
  return const_cast<char *>(Text);
}

static char *findLast(const char *Block, char Wanted, size_t Size) {
  while (Size--)
    if (Block[Size] == Wanted)
      return const_cast<char *>(Block + Size);
  return nullptr;
}

static size_t spanOf(const char *Text, const char *Set, bool Inside) {
  size_t Length = 0;
  while (Text[Length] && (*findOrEnd(Set, Text[Length]) != '\0') == Inside)
    ++Length;
  return Length;
}

/// Returns the end of the copy.
static char *copyText(char *To, const char *From) {
  while ((*To = *From++) != '\0')
    ++To;
  return To;
}

static char *copyPadded(char *To, const char *From, size_t Size) {
  size_t Length = boundedLength(From, Size);
  memcpy(To, From, Length);
  return static_cast<char *>(memset(To + Length, 0, Size - Length));
}

size_t strlen(const char *Text) { return findOrEnd(Text, '\0') - Text; }

/// The optimiser makes calls of this out of loops.
size_t wcslen(const wchar_t *Text) {
  size_t Length = 0;
  while (Text[Length])
    ++Length;
  return Length;
}

size_t strnlen(const char *Text, size_t Limit) {
  return boundedLength(Text, Limit);
}

[[gnu::noinline]] int strncmp(const char *A, const char *B, size_t Limit) {
  for (; Limit; --Limit, ++A, ++B)
    if (*A != *B || !*A)
      return uint8_t(*A) - uint8_t(*B);
  return 0;
}

int strcmp(const char *A, const char *B) { return strncmp(A, B, SIZE_MAX); }

char *stpcpy(char *To, const char *From) { return copyText(To, From); }

char *strcpy(char *To, const char *From) {
  copyText(To, From);
  return To;
}

char *stpncpy(char *To, const char *From, size_t Size) {
  return copyPadded(To, From, Size);
}

char *strncpy(char *To, const char *From, size_t Size) {
  copyPadded(To, From, Size);
  return To;
}

char *strcat(char *To, const char *From) {
  copyText(findOrEnd(To, '\0'), From);
  return To;
}

char *strncat(char *To, const char *From, size_t Limit) {
  char *End = findOrEnd(To, '\0');
  size_t Length = boundedLength(From, Limit);
  memcpy(End, From, Length);
  End[Length] = '\0';
  return To;
}

void *memchr(const void *Block, int Wanted, size_t Size) {
  for (const auto *At = static_cast<const char *>(Block); Size; --Size, ++At)
    if (*At == char(Wanted))
      return const_cast<char *>(At);
  return nullptr;
}

void *memrchr(const void *Block, int Wanted, size_t Size) {
  return findLast(static_cast<const char *>(Block), Wanted, Size);
}

void *memccpy(void *To, const void *From, int Last, size_t Size) {
  const auto *Found = static_cast<const char *>(memchr(From, Last, Size));
  size_t Length = Found ? Found - static_cast<const char *>(From) + 1 : Size;
  memcpy(To, From, Length);
  return Found ? static_cast<char *>(To) + Length : nullptr;
}

void *memmem(const void *Block, size_t Size, const void *Wanted,
             size_t Length) {
  for (const auto *At = static_cast<const char *>(Block); Size >= Length;
       ++At) {
    if (memcmp(At, Wanted, Length) == 0)
      return const_cast<char *>(At);
    --Size;
  }
  return nullptr;
}

char *strchrnul(const char *Text, int Wanted) {
  return findOrEnd(Text, Wanted);
}

char *strchr(const char *Text, int Wanted) {
  char *Found = findOrEnd(Text, Wanted);
  return *Found == char(Wanted) ? Found : nullptr;
}

char *strrchr(const char *Text, int Wanted) {
  return findLast(Text, Wanted, strlen(Text) + 1);
}

char *strstr(const char *Text, const char *Wanted) {
  for (size_t Length = strlen(Wanted); strncmp(Text, Wanted, Length) != 0;)
    if (!*Text++)
      return nullptr;
  return const_cast<char *>(Text);
}

size_t strspn(const char *Text, const char *Set) {
  return spanOf(Text, Set, true);
}
size_t strcspn(const char *Text, const char *Set) {
  return spanOf(Text, Set, false);
}

char *strpbrk(const char *Text, const char *Set) {
  Text += spanOf(Text, Set, false);
  return *Text ? const_cast<char *>(Text) : nullptr;
}
