// The printf, scanf and strto families give glibc's results.
// RUN: same-as-native %s %t

#define _GNU_SOURCE
#include "Inputs/show.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define PRINT(...) print(__LINE__, __VA_ARGS__)

HELPER void print(int line, const char *format, ...) {
  char text[512];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  printf("%d: %s -> %d <%s>\n", line, format, length, length < 0 ? "" : text);
}

static void printing(void) {
  PRINT("%d %i %u %o %x %X %c %%", -1, INT_MIN, -1, 8, 255, 255, 'c');
  PRINT("%hhd %hhu %hd %hu", 300, -1, 70000, -1);
  PRINT("%ld %llu %zu %td %jx", LONG_MIN, ULLONG_MAX, SIZE_MAX, -1L, -1L);
  PRINT("%+d % d %05d %-5d| %.3d %.0d %#o %#x %'d", 1, 2, -3, 4, 5, 0, 8, 9,
        1234);
  PRINT("%*d %-*d| %*d| %.*f %.*f", 5, 1, 5, 2, -5, 3, 2, 1.005, -1, 1.5);
  PRINT("%f %e %g %a %G %E", M_PI, 1e-300, 1e5, 0.1, 1e-10, -0.0);
  PRINT("%.0f %.0f %#.0f %.17g %f", 0.5, 1.5, 2.0, DBL_MIN / 4, DBL_MAX);
  PRINT("%f %F %5g %+e %Lf", INFINITY, -INFINITY, NAN, NAN, 2.5L);
  PRINT("%d %f %ld %f %c %f %s", 1, 2.0, 3L, 4.0, '5', 6.0, "7");
  PRINT("%s|%8s|%-8s|%.2s|%*.*s|%.0s|", "", "a", "b", "cde", 4, 1, "fg", "h");
  PRINT("%s %.3s %10s", (char *)0, (char *)0, (char *)0);
  PRINT("%p %20p", (void *)0, (void *)0x1234);
  PRINT("%S %5.2ls %lc", L"wide", L"xyz", (wint_t)L'w');
  PRINT("%3$s %1$d %2$.*1$f %3$.1s", 2, 1.23456, "last");
  PRINT("%" PRId64 " %" PRIuFAST16, INT64_MAX, UINT_FAST16_MAX);
#define FOUR(x) x x x x
#define FOUR_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
  PRINT(FOUR(FOUR("%s%d")), FOUR_TIMES(FOUR_TIMES("a", 1)));
  PRINT(FOUR(FOUR("%s%*s")), FOUR_TIMES(FOUR_TIMES("a", 3, "b")));
  PRINT(FOUR(FOUR("***%%")) "%d", 1);
  PRINT("no conversion");
  PRINT("unknown %y, then %d", 1);
  PRINT("cut short %");
  PRINT("%600d", 1);
  errno = ENOENT;
  PRINT("%m");

  char unterminated[3] = {'a', 'b', 'c'}, text[16] = "old";
  PRINT("%.3s", unterminated);
  int first = 0;
  signed char second = 0;
  PRINT("%5d%n%s%hhn.", 1, &first, "abc", &second);
  SHOW(first * 100 + second);
  SHOW(snprintf(text, 0, "%d", 123));
  SHOW_TEXT(text);
  SHOW(snprintf(text, 3, "%d", 12345));
  SHOW(sprintf(text, "%s+%c%c", text, 'x', 0));
  SHOW_TEXT(text);
  SHOW(snprintf(NULL, 0, "%.5000f", 1.0));

  // Longer than a packet to the host.
  char *big;
  SHOW(asprintf(&big, "%09000d", 7));
  SHOW(printf("%s\n", big));
  SHOW(puts(big + 8990));
  free(big);
  SHOW(fputs("in ", stdout) + fwrite("parts", 1, 5, stdout) + putchar('\n'));
  fflush(stdout);
  SHOW(dprintf(1, "to a %s\n", "descriptor"));
}

static const char *const numbers[] = {"",
                                      " ",
                                      "0",
                                      "-0",
                                      " +12x",
                                      "- 1",
                                      "017",
                                      "08",
                                      "0x",
                                      "0x1fg",
                                      "0Xz",
                                      "zz",
                                      "2147483648",
                                      "9223372036854775807",
                                      "9223372036854775808",
                                      "-9223372036854775808",
                                      "-9223372036854775809",
                                      "18446744073709551616",
                                      "-1",
                                      ".",
                                      ".5",
                                      "5.",
                                      "1.5.2",
                                      "1e",
                                      "1e+",
                                      "1e5x",
                                      "1E-22",
                                      "1e23",
                                      "0.1",
                                      "16777217",
                                      "9007199254740993",
                                      "0.30000000000000004",
                                      "1e400",
                                      "1e-400",
                                      "4.9e-324",
                                      "3.5e38",
                                      "1.00000005960464477540",
                                      "0x1.8p1",
                                      "0x.8",
                                      "inf",
                                      "-Infinity",
                                      "infin",
                                      "1-2",
                                      "1d5"};

static void converting(const char *text) {
  static const int bases[] = {0, 2, 10, 16, 36};
  char *end;
  printf("strto <%s>", text);
  for (size_t i = 0; i < COUNT(bases); i++) {
    errno = 0;
    long value = strtol(text, &end, bases[i]);
    printf(" %ld/%td/%d", value, end - text, errno);
  }
  errno = 0;
  unsigned long whole = strtoul(text, &end, 0);
  printf(" %lu/%d %d", whole, errno, atoi(text));
  errno = 0;
  double real = strtod(text, &end);
  printf(" %a/%td/%d", real, end - text, errno);
  errno = 0;
  real = strtof(text, &end);
  printf(" %a/%td/%d\n", real, end - text, errno);
}

/// Shows the bytes that up to three conversions store.
HELPER void scan(const char *text, const char *format) {
  uint64_t stored[3][3] = {{0}};
  int count = sscanf(text, format, stored[0], stored[1], stored[2]);
  digest = 0;
  mixBytes(stored, 16);
  printf("scan <%s> <%s> %d: %lx %lx %lx %lx\n", text, format, count,
         stored[0][0], digest, stored[1][0], stored[2][0]);
}

static void scanning(void) {
  static const char *const numeric[] = {"%d%n",   "%li%n", "%lx%n",
                                        "%3hu%n", "%lf%n", "%4f%n"};
  for (size_t i = 0; i < COUNT(numbers); i++)
    for (size_t j = 0; j < COUNT(numeric); j++)
      scan(numbers[i], numeric[j]);

  static const char *const cases[][2] = {{"1 2 3", "%d%hhd%o"},
                                         {"1,2", "%d ,%d %d"},
                                         {"1", "%*d %d"},
                                         {"a", "b%d"},
                                         {"", "b"},
                                         {"", "%n"},
                                         {" ", " %c"},
                                         {" ab", "%c%2c"},
                                         {"ab", "%5c%n"},
                                         {"one two", "%s%2s%s"},
                                         {"5 % 6", "%d%%%d"},
                                         {"1 2", "%2$d %1$d"},
                                         {"ab", "%ls"},
                                         {"ab c", "%S %C"},
                                         {"1 2 3", "%'d %*'d %Id"},
                                         {"abc-def", "%[a-c]%[-d]%[^f]"},
                                         {"]x^", "%[]]%[^]^]%[x^]"},
                                         {"z-a", "%[z-a]"},
                                         {"1", "%[a-z]"},
                                         {"k=v", "%*[^=]=%s"},
                                         {"(nil) 0x12", "%p %p"},
                                         {"nan(1)", "%lf%n"},
                                         {"1 x", "%d %y"},
                                         {"\xe9\xff", "%[\xe0-\xff]"}};
  for (size_t i = 0; i < COUNT(cases); i++)
    scan(cases[i][0], cases[i][1]);

  char *word, digits[200];
  sprintf(digits, "0.%0180de180", 125);
  scan(digits, "%lf%n");
  SHOW(sscanf(" a_word_that_outgrows_its_first_block b", "%ms", &word));
  SHOW_TEXT(word);
  free(word);
}

/// Short numbers are converted in the rank, and must round as the host's do.
static void rounding(void) {
  digest = 0;
  for (int i = 0; i < 200; i++) {
    char text[32], *at = text;
    for (int digits = 1 + below(16), point = below(17); digits--;) {
      *at++ = '0' + below(10);
      if (digits == point)
        *at++ = '.';
    }
    sprintf(at, "e%d", (int)below(40) - 15);
    double values[] = {atof(text), strtof(text, NULL)};
    mixBytes(values, sizeof values);
  }
  SHOW(digest);
}

int main(void) {
  printing();
  for (size_t i = 0; i < COUNT(numbers); i++)
    converting(numbers[i]);
  converting("nan(1)");
  const wchar_t *wide = L" -0x1f\x141";
  wchar_t *end;
  SHOW(wcstoimax(wide, &end, 0));
  SHOW(end - wide);
  SHOW_ERRNO(strtol("1", NULL, 1));
  scanning();
  rounding();
}
