// Prints the values of expressions, for comparison with a native run. Every
// line names its place, since the lines are compared in sorted order.

#ifndef SHOW_H
#define SHOW_H

#include <errno.h>
#include <stdint.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define SHOW(number) showNumber(__LINE__, #number, (long)(number))
#define SHOW_TEXT(text) showText(__LINE__, #text, text)
/// For a call that is expected to set errno.
#define SHOW_ERRNO(call) (errno = 0, showErrno(__LINE__, #call, (long)(call)))

#define HELPER __attribute__((noinline, unused)) static

HELPER void showNumber(int line, const char *source, long value) {
  printf("%d: %s = %ld\n", line, source, value);
}

HELPER void showText(int line, const char *source, const char *value) {
  printf("%d: %s = <%s>\n", line, source, value ? value : "null");
}

HELPER void showErrno(int line, const char *source, long value) {
  printf("%d: %s = %ld, errno %d\n", line, source, value, errno);
}

static uint64_t randomState = 1;

/// A seeded number below `limit`, from none of the generators under test.
HELPER unsigned below(unsigned limit) {
  randomState = randomState * 6364136223846793005U + 1442695040888963407U;
  return (randomState >> 33) % limit;
}

/// A sum of results that are too many to print.
static uint64_t digest;

HELPER void mix(uint64_t value) {
  digest = (digest ^ value) * 0x100000001b3 + 1;
}

HELPER void mixBytes(const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    mix(((const unsigned char *)bytes)[i]);
}

#endif
