// Replaces libc++'s header: what it needs of a C library with one locale.

#ifndef _LIBCPP___LOCALE_DIR_LOCALE_BASE_API_H
#define _LIBCPP___LOCALE_DIR_LOCALE_BASE_API_H

#include <__config>

// Programs count on getting these with <iostream>.
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <ctype.h>
#include <cwchar>
#include <stdarg.h>
#include <string.h>
#include <time.h>
#include <wctype.h>

#define _LIBCPP_CTYPE_MASK 1
#define _LIBCPP_NUMERIC_MASK 2
#define _LIBCPP_COLLATE_MASK 4
#define _LIBCPP_TIME_MASK 8
#define _LIBCPP_MONETARY_MASK 16
#define _LIBCPP_MESSAGES_MASK 32

_LIBCPP_BEGIN_NAMESPACE_STD
namespace __locale {

typedef void *__locale_t;

inline int __snprintf(char *__text, size_t __size, __locale_t,
                      const char *__format, long double __value) {
  return ::snprintf(__text, __size, __format, __value);
}

int __asprintf(char **, __locale_t, const char *__format, long double __value);

} // namespace __locale
_LIBCPP_END_NAMESPACE_STD

#endif
