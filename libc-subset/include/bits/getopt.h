/* The part of getopt.h that unistd.h gives too. */

#ifndef _BITS_GETOPT_H
#define _BITS_GETOPT_H

#include <features.h>

__BEGIN_DECLS

extern char *optarg;
extern int optind;
extern int opterr;
extern int optopt;

int getopt(int, char *const *, const char *);

__END_DECLS

#endif
