/* Wide strings, in the C locale. */

#ifndef _WCHAR_H
#define _WCHAR_H

#include <bits/mbstate.h>
#include <bits/null.h>

#define __need_wchar_t
#include <stddef.h>

typedef unsigned wint_t;

#ifdef __USE_XOPEN2K
typedef struct __mpi2gpu_file FILE;
#endif

#define WEOF 0xffffffffu
#ifndef WCHAR_MAX
#define WCHAR_MAX __WCHAR_MAX__
#define WCHAR_MIN (L'\0' - 1 > 0 ? L'\0' + 0 : -WCHAR_MAX - 1)
#endif

struct __mpi2gpu_file;
struct tm;

__BEGIN_DECLS

wint_t btowc(int);
int wctob(wint_t);
int mbsinit(const mbstate_t *);
size_t mbrlen(const char *, size_t, mbstate_t *);
size_t mbrtowc(wchar_t *, const char *, size_t, mbstate_t *);
size_t wcrtomb(char *, wchar_t, mbstate_t *);
size_t mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *);
size_t wcsrtombs(char *, const wchar_t **, size_t, mbstate_t *);

long wcstol(const wchar_t *, wchar_t **, int);
unsigned long wcstoul(const wchar_t *, wchar_t **, int);
#ifdef __USE_ISOC99
long long wcstoll(const wchar_t *, wchar_t **, int);
unsigned long long wcstoull(const wchar_t *, wchar_t **, int);
float wcstof(const wchar_t *, wchar_t **);
long double wcstold(const wchar_t *, wchar_t **);
#endif
double wcstod(const wchar_t *, wchar_t **);

size_t wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *);

int wprintf(const wchar_t *, ...);
int fwprintf(struct __mpi2gpu_file *, const wchar_t *, ...);
int swprintf(wchar_t *, size_t, const wchar_t *, ...);
int vwprintf(const wchar_t *, __builtin_va_list);
int vfwprintf(struct __mpi2gpu_file *, const wchar_t *, __builtin_va_list);
int vswprintf(wchar_t *, size_t, const wchar_t *, __builtin_va_list);
int wscanf(const wchar_t *, ...);
int fwscanf(struct __mpi2gpu_file *, const wchar_t *, ...);
int swscanf(const wchar_t *, const wchar_t *, ...);
int vwscanf(const wchar_t *, __builtin_va_list);
int vfwscanf(struct __mpi2gpu_file *, const wchar_t *, __builtin_va_list);
int vswscanf(const wchar_t *, const wchar_t *, __builtin_va_list);

wint_t fgetwc(struct __mpi2gpu_file *);
wint_t getwc(struct __mpi2gpu_file *);
wint_t getwchar(void);
wint_t ungetwc(wint_t, struct __mpi2gpu_file *);
wchar_t *fgetws(wchar_t *, int, struct __mpi2gpu_file *);
wint_t fputwc(wchar_t, struct __mpi2gpu_file *);
wint_t putwc(wchar_t, struct __mpi2gpu_file *);
wint_t putwchar(wchar_t);
int fputws(const wchar_t *, struct __mpi2gpu_file *);

wchar_t *wcscat(wchar_t *, const wchar_t *);
wchar_t *wcschr(const wchar_t *, wchar_t);
int wcscmp(const wchar_t *, const wchar_t *);
wchar_t *wcscpy(wchar_t *, const wchar_t *);
size_t wcslen(const wchar_t *);
int wcsncmp(const wchar_t *, const wchar_t *, size_t);
wchar_t *wcsncpy(wchar_t *, const wchar_t *, size_t);
wchar_t *wcsrchr(const wchar_t *, wchar_t);
wchar_t *wmemchr(const wchar_t *, wchar_t, size_t);
int wmemcmp(const wchar_t *, const wchar_t *, size_t);
wchar_t *wmemcpy(wchar_t *, const wchar_t *, size_t);
wchar_t *wmemmove(wchar_t *, const wchar_t *, size_t);
wchar_t *wmemset(wchar_t *, wchar_t, size_t);

wchar_t *wcsncat(wchar_t *, const wchar_t *, size_t);
size_t wcsspn(const wchar_t *, const wchar_t *);
size_t wcscspn(const wchar_t *, const wchar_t *);
wchar_t *wcspbrk(const wchar_t *, const wchar_t *);
wchar_t *wcsstr(const wchar_t *, const wchar_t *);
wchar_t *wcstok(wchar_t *, const wchar_t *, wchar_t **);
int wcscoll(const wchar_t *, const wchar_t *);
size_t wcsxfrm(wchar_t *, const wchar_t *, size_t);

__END_DECLS

#endif
