/* Reading directories. */

#ifndef _DIRENT_H
#define _DIRENT_H

#include <limits.h>

typedef struct __mpi2gpu_directory DIR;

struct dirent {
  unsigned long d_ino;
  long d_off;
  unsigned short d_reclen;
  unsigned char d_type;
  char d_name[256];
};

#ifdef __USE_MISC
#define DT_UNKNOWN 0
#define DT_FIFO 1
#define DT_CHR 2
#define DT_DIR 4
#define DT_BLK 6
#define DT_REG 8
#define DT_LNK 10
#define DT_SOCK 12
#endif

__BEGIN_DECLS

DIR *opendir(const char *);
struct dirent *readdir(DIR *);
void rewinddir(DIR *);
int closedir(DIR *);

#if defined __USE_MISC || defined __USE_XOPEN
long telldir(DIR *);
void seekdir(DIR *, long);
#endif

#ifdef __USE_XOPEN2K8
int scandir(const char *, struct dirent ***, int (*)(const struct dirent *),
            int (*)(const struct dirent **, const struct dirent **));
int alphasort(const struct dirent **, const struct dirent **);
int dirfd(DIR *) __MPI2GPU_NO_SERVICE;
#endif

__END_DECLS

#endif
