/* Setting a file's times. */

#ifndef _UTIME_H
#define _UTIME_H

#include <bits/time.h>
#include <features.h>

struct utimbuf {
  time_t actime;
  time_t modtime;
};

__BEGIN_DECLS

int utime(const char *, const struct utimbuf *);

__END_DECLS

#endif
