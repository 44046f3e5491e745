/* Memory, numbers, sorting, the environment and the end of a rank. */

#ifndef _STDLIB_H
#define _STDLIB_H

#include <bits/null.h>

#define __need_wchar_t
#include <stddef.h>

#if defined __USE_XOPEN || defined __USE_XOPEN2K8
#include <bits/waitstatus.h>
#endif
#if defined __USE_MISC || defined __USE_XOPEN_EXTENDED
#include <sys/types.h>
#endif
#ifdef __USE_MISC
#include <alloca.h>
#endif

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define MB_CUR_MAX ((size_t)1)

typedef struct {
  int quot;
  int rem;
} div_t;

typedef struct {
  long quot;
  long rem;
} ldiv_t;

__BEGIN_DECLS

void *malloc(size_t) __MPI2GPU_MALLOC;
void *calloc(size_t, size_t) __MPI2GPU_MALLOC;
void *realloc(void *, size_t);
void free(void *);

double atof(const char *);
int atoi(const char *);
long atol(const char *);
double strtod(const char *, char **);
long strtol(const char *, char **, int);
unsigned long strtoul(const char *, char **, int);

int abs(int);
long labs(long);
div_t div(int, int);
ldiv_t ldiv(long, long);

int rand(void);
void srand(unsigned);

void *bsearch(const void *, const void *, size_t, size_t,
              int (*)(const void *, const void *));
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));

void abort(void) __MPI2GPU_NORETURN;
void exit(int) __MPI2GPU_NORETURN;
int atexit(void (*)(void));
char *getenv(const char *);
int system(const char *) __MPI2GPU_NO_PROCESSES;

int mblen(const char *, size_t);
int mbtowc(wchar_t *, const char *, size_t);
int wctomb(char *, wchar_t);
size_t mbstowcs(wchar_t *, const char *, size_t);
size_t wcstombs(char *, const wchar_t *, size_t);

#ifdef __USE_ISOC99
typedef struct {
  long long quot;
  long long rem;
} lldiv_t;

long long atoll(const char *);
float strtof(const char *, char **);
long double strtold(const char *, char **);
long long strtoll(const char *, char **, int);
unsigned long long strtoull(const char *, char **, int);
long long llabs(long long);
lldiv_t lldiv(long long, long long);
void _Exit(int) __MPI2GPU_NORETURN;
#endif

#ifdef __USE_ISOC11
void *aligned_alloc(size_t, size_t) __MPI2GPU_MALLOC;
int at_quick_exit(void (*)(void));
void quick_exit(int) __MPI2GPU_NORETURN;
#endif

#ifdef __USE_POSIX
int rand_r(unsigned *);
#endif

#ifdef __USE_XOPEN2K
int posix_memalign(void **, size_t, size_t);
int setenv(const char *, const char *, int);
int unsetenv(const char *);
#endif

#if defined __USE_XOPEN2K8 || defined __USE_XOPEN_EXTENDED
int mkstemp(char *);
char *mkdtemp(char *);
#endif

#if defined __USE_MISC || defined __USE_XOPEN
int putenv(char *);
double drand48(void);
double erand48(unsigned short[3]);
long lrand48(void);
long nrand48(unsigned short[3]);
long mrand48(void);
long jrand48(unsigned short[3]);
void srand48(long);
unsigned short *seed48(unsigned short[3]);
void lcong48(unsigned short[7]);
#endif

#if defined __USE_MISC || defined __USE_XOPEN_EXTENDED
long random(void);
void srandom(unsigned);
char *initstate(unsigned, char *, size_t);
char *setstate(char *);
char *realpath(const char *, char *);
void *valloc(size_t) __MPI2GPU_MALLOC;
#endif

#ifdef __USE_MISC
struct drand48_data {
  unsigned short __value[3];
};

int drand48_r(struct drand48_data *, double *);
int lrand48_r(struct drand48_data *, long *);
int mrand48_r(struct drand48_data *, long *);
int srand48_r(long, struct drand48_data *);

char *mktemp(char *);
int clearenv(void);
void *reallocarray(void *, size_t, size_t);
#endif

#ifdef __USE_GNU
void qsort_r(void *, size_t, size_t,
             int (*)(const void *, const void *, void *), void *);
#endif

__END_DECLS

#endif
