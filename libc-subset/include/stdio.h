/* Streams, and formatted input and output. */

#ifndef _STDIO_H
#define _STDIO_H

#include <bits/null.h>
#include <bits/seek.h>

typedef struct __mpi2gpu_file FILE;

typedef struct {
  long __offset;
  long __reserved;
} fpos_t;

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define TMP_MAX 238328
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

__BEGIN_DECLS

extern FILE *stdin;
extern FILE *stdout;
extern FILE *stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

int remove(const char *);
int rename(const char *, const char *);
FILE *tmpfile(void);
char *tmpnam(char *);

FILE *fopen(const char *, const char *);
FILE *freopen(const char *, const char *, FILE *);
int fclose(FILE *);
int fflush(FILE *);
void setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);

int printf(const char *, ...) __MPI2GPU_PRINTF(1, 2);
int fprintf(FILE *, const char *, ...) __MPI2GPU_PRINTF(2, 3);
int sprintf(char *, const char *, ...) __MPI2GPU_PRINTF(2, 3);
int vprintf(const char *, __builtin_va_list) __MPI2GPU_PRINTF(1, 0);
int vfprintf(FILE *, const char *, __builtin_va_list) __MPI2GPU_PRINTF(2, 0);
int vsprintf(char *, const char *, __builtin_va_list) __MPI2GPU_PRINTF(2, 0);
int scanf(const char *, ...) __MPI2GPU_SCANF(1, 2);
int fscanf(FILE *, const char *, ...) __MPI2GPU_SCANF(2, 3);
int sscanf(const char *, const char *, ...) __MPI2GPU_SCANF(2, 3);

int fgetc(FILE *);
int getc(FILE *);
int getchar(void);
int ungetc(int, FILE *);
char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *);
int fputc(int, FILE *);
int putc(int, FILE *);
int putchar(int);
int fputs(const char *, FILE *);
int puts(const char *);
size_t fwrite(const void *, size_t, size_t, FILE *);

int fseek(FILE *, long, int);
long ftell(FILE *);
void rewind(FILE *);
int fgetpos(FILE *, fpos_t *);
int fsetpos(FILE *, const fpos_t *);

void clearerr(FILE *);
int feof(FILE *);
int ferror(FILE *);
void perror(const char *);

#ifndef __USE_ISOC11
char *gets(char *);
#endif

#if defined __USE_ISOC99 || defined __USE_XOPEN_EXTENDED
int snprintf(char *, size_t, const char *, ...) __MPI2GPU_PRINTF(3, 4);
int vsnprintf(char *, size_t, const char *, __builtin_va_list)
    __MPI2GPU_PRINTF(3, 0);
int vscanf(const char *, __builtin_va_list) __MPI2GPU_SCANF(1, 0);
int vfscanf(FILE *, const char *, __builtin_va_list) __MPI2GPU_SCANF(2, 0);
int vsscanf(const char *, const char *, __builtin_va_list)
    __MPI2GPU_SCANF(2, 0);
#endif

#ifdef __USE_POSIX
#define P_tmpdir "/tmp"

FILE *fdopen(int, const char *);
int fileno(FILE *);
void flockfile(FILE *);
void funlockfile(FILE *);
int getc_unlocked(FILE *);
int getchar_unlocked(void);
int putc_unlocked(int, FILE *);
int putchar_unlocked(int);
FILE *popen(const char *, const char *) __MPI2GPU_NO_PROCESSES;
int pclose(FILE *);
#endif

#if defined __USE_XOPEN2K || defined __USE_XOPEN_EXTENDED ||                   \
    defined _LARGEFILE_SOURCE
typedef long off_t;

int fseeko(FILE *, off_t, int);
off_t ftello(FILE *);
#endif

#if defined __USE_XOPEN || defined __USE_XOPEN2K8
typedef __builtin_va_list va_list;
#endif

#ifdef __USE_XOPEN2K8
typedef long ssize_t;

FILE *fmemopen(void *, size_t, const char *);
FILE *open_memstream(char **, size_t *);
int dprintf(int, const char *, ...) __MPI2GPU_PRINTF(2, 3);
int vdprintf(int, const char *, __builtin_va_list) __MPI2GPU_PRINTF(2, 0);
ssize_t getdelim(char **, size_t *, int, FILE *);
ssize_t getline(char **, size_t *, FILE *);
#endif

#ifdef __USE_MISC
void setbuffer(FILE *, char *, size_t);
void setlinebuf(FILE *);
#endif

#ifdef __USE_GNU
int asprintf(char **, const char *, ...) __MPI2GPU_PRINTF(2, 3);
int vasprintf(char **, const char *, __builtin_va_list) __MPI2GPU_PRINTF(2, 0);
#endif

#if defined __USE_GNU || defined _LARGEFILE64_SOURCE
typedef long off64_t;

FILE *fopen64(const char *, const char *);
int fseeko64(FILE *, off64_t, int);
off64_t ftello64(FILE *);
#endif

__END_DECLS

#endif
