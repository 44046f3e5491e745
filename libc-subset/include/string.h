/* Strings and blocks of memory. */

#ifndef _STRING_H
#define _STRING_H

#include <bits/null.h>

#ifdef __USE_MISC
#include <strings.h>
#endif

__BEGIN_DECLS

void *memchr(const void *, int, size_t);
int memcmp(const void *, const void *, size_t);
void *memcpy(void *, const void *, size_t);
void *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);

char *strcat(char *, const char *);
char *strchr(const char *, int);
int strcmp(const char *, const char *);
int strcoll(const char *, const char *);
char *strcpy(char *, const char *);
size_t strcspn(const char *, const char *);
char *strerror(int);
size_t strlen(const char *);
char *strncat(char *, const char *, size_t);
int strncmp(const char *, const char *, size_t);
char *strncpy(char *, const char *, size_t);
char *strpbrk(const char *, const char *);
char *strrchr(const char *, int);
size_t strspn(const char *, const char *);
char *strstr(const char *, const char *);
char *strtok(char *, const char *);
size_t strxfrm(char *, const char *, size_t);

#ifdef __USE_POSIX
char *strtok_r(char *, const char *, char **);
#endif

#if defined __USE_MISC || defined __USE_XOPEN || __STDC_VERSION__ - 0 >= 202311L
void *memccpy(void *, const void *, int, size_t);
#endif

#if defined __USE_XOPEN2K8 || defined __USE_XOPEN_EXTENDED ||                  \
    __STDC_VERSION__ - 0 >= 202311L
char *strdup(const char *) __MPI2GPU_MALLOC;
char *strndup(const char *, size_t) __MPI2GPU_MALLOC;
#endif

#ifdef __USE_XOPEN2K8
char *stpcpy(char *, const char *);
char *stpncpy(char *, const char *, size_t);
size_t strnlen(const char *, size_t);
char *strsignal(int);
#endif

#ifdef __USE_MISC
char *strsep(char **, const char *);
#endif

#ifdef __USE_GNU
void *memmem(const void *, size_t, const void *, size_t);
void *mempcpy(void *, const void *, size_t);
void *memrchr(const void *, int, size_t);
char *strcasestr(const char *, const char *);
char *strchrnul(const char *, int);
char *strerror_r(int, char *, size_t);
#ifndef basename
char *basename(const char *);
#endif
#elif defined __USE_XOPEN2K
int __xpg_strerror_r(int, char *, size_t);
#define strerror_r __xpg_strerror_r
#endif

__END_DECLS

#endif
