// Strings, memory, characters and the C locale give glibc's results.
// RUN: same-as-native %s %t

#define _GNU_SOURCE
#include "Inputs/show.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <libgen.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static int sign(int value) { return (value > 0) - (value < 0); }

static long offset(const void *found, const void *start) {
  return found ? (const char *)found - (const char *)start : -1;
}

/// Every pair of alignments, with sizes around each width of access.
static void moving(void) {
  static const size_t sizes[] = {0,  1,  3,  4,  8,   15, 16,
                                 17, 24, 63, 64, 100, 150};
  static uint64_t words[48] __attribute__((aligned(16)));
  unsigned char *bytes = (unsigned char *)words;
  for (int to = 0; to < 16; to++) {
    for (int from = 0; from < 16; from++) {
      for (size_t i = 0; i < COUNT(words); i++)
        words[i] = (i + 1) * 0x9e3779b97f4a7c15;
      size_t size = sizes[below(COUNT(sizes))];
      mix(offset(memcpy(bytes + 192 + to, bytes + from, size), bytes));
      mix(memcmp(bytes + 192 + to, bytes + from, size));
      bytes[from + below(size + 1)] ^= 0x80;
      mix(sign(memcmp(bytes + 192 + to, bytes + from, size)));
      mix(offset(memmove(bytes + to, bytes + from, sizes[below(COUNT(sizes))]),
                 bytes));
      if (from % 4 == 0)
        memset(bytes + 96 + to, 0x180 + from, sizes[below(COUNT(sizes))]);
      for (size_t i = 0; i < COUNT(words); i++)
        mix(words[i] ^ words[i] >> 32);
    }
    printf("moves to offset %d: %lx\n", to, digest);
  }
}

static void compareAndSearch(const char *a, const char *b, size_t limit) {
  long results[] = {strlen(a),
                    strnlen(a, limit),
                    sign(strcmp(a, b)),
                    sign(strcoll(a, b)),
                    sign(strncmp(a, b, limit)),
                    sign(strcasecmp(a, b)),
                    sign(strncasecmp(a, b, limit)),
                    offset(strchr(a, *b), a),
                    offset(strrchr(a, *b), a),
                    offset(strchrnul(a, *b), a),
                    offset(index(a, *b), a),
                    offset(rindex(a, *b), a),
                    offset(memchr(a, *b, limit), a),
                    offset(memrchr(a, *b, limit), a),
                    offset(strstr(a, b), a),
                    offset(strcasestr(a, b), a),
                    offset(memmem(a, limit, b, strlen(b)), a),
                    strspn(a, b),
                    strcspn(a, b),
                    offset(strpbrk(a, b), a),
                    bcmp(a, b, limit) != 0};
  for (size_t i = 0; i < COUNT(results); i++)
    mix(results[i]);
}

static void copyAndSplit(char *a, const char *b, size_t limit) {
  char to[48];
  memset(to, '#', sizeof to);
  mix(offset(stpcpy(to, a), to));
  strncat(strcat(to, b), a, limit);
  mix(offset(stpncpy(to + 24, b, limit), to));
  strncpy(to + 30, a, limit);
  mix(offset(memccpy(to + 36, a, *b, limit), to));
  mix(offset(mempcpy(to + 42, b, limit), to));
  mixBytes(to, sizeof to);

  char *copy = strndup(a, limit), *rest = copy;
  for (char *field; (field = strsep(&rest, b));)
    mix(strlen(field));
  free(copy);
  copy = strdup(a);
  for (char *word = strtok(copy, b); word; word = strtok(NULL, b))
    mix(offset(word, copy) * 8 + strlen(word));
  free(copy);
  for (char *word = strtok_r(a, b, &rest); word;
       word = strtok_r(NULL, b, &rest))
    mix(offset(word, a));
}

static void randomStrings(void) {
  for (int round = 0; round < 100; round++) {
    char a[8] = "", b[8] = "";
    for (int i = below(8); i--;)
      a[i] = "aabA\xe9"[below(5)];
    for (int i = below(4); i--;)
      b[i] = "aabA\xe9"[below(5)];
    size_t limit = below(7);
    digest = 0;
    compareAndSearch(a, b, limit);
    printf("%d: <%s> <%s> %zu: %lx", round, a, b, limit, digest);
    copyAndSplit(a, b, limit);
    printf(" %lx\n", digest);
  }
}

static void characters(void) {
  static int (*const functions[])(int) = {
      isalnum, isalpha, isblank, iscntrl, isdigit,  isgraph, islower, isprint,
      ispunct, isspace, isupper, isascii, isxdigit, tolower, toupper, toascii};
  for (size_t i = 0; i < COUNT(functions); i++) {
    digest = 0;
    for (int character = -128; character < 256; character++)
      mix(functions[i](character));
    printf("ctype %zu: %lx\n", i, digest);
  }
}

static void paths(void) {
  static const char *const all[] = {"",   "/",    "///",    "a", "a/",
                                    "/a", "/a/b", "a//b//", ".."};
  for (size_t i = 0; i < COUNT(all); i++) {
    char first[8], second[8];
    printf("path <%s> <%s> <%s>\n", all[i], dirname(strcpy(first, all[i])),
           basename(strcpy(second, all[i])));
  }
}

static void wide(void) {
  wchar_t text[8];
  char narrow[8];
  SHOW(mbstowcs(text, "abca", 8));
  SHOW(wcslen(wcscat(text, L"z")));
  SHOW(wcschr(text, L'c') - text);
  SHOW(wcsrchr(text, L'a') - text);
  SHOW(sign(wcscmp(text, L"abd")) * 10 + sign(wcsncmp(text, L"abd", 2)));
  SHOW(wcstombs(narrow, wmemmove(wcsncpy(text, L"xy", 8), L"q", 1), 8));
  SHOW_TEXT(narrow);
  SHOW_ERRNO(wcstombs(narrow, L"\x20ac", 8));
  SHOW(mblen("a", 1) * 10 + mblen("", 1));
  SHOW(wctomb(narrow, L'k') + wctob(btowc('k')));
}

int main(void) {
  moving();
  randomStrings();
  characters();
  paths();
  wide();
  printf("%s; %s; %s\n", strerror(ENOENT), strerror(EDOM), strsignal(11));
  SHOW_TEXT(strerror(9999));
  SHOW_TEXT(setlocale(LC_ALL, ""));
  SHOW_TEXT(setlocale(LC_ALL, "no_SUCH"));
  SHOW_TEXT(localeconv()->decimal_point);
  SHOW(ffs(48) + htonl(0x01020304) + ntohs(0x0102));
}
