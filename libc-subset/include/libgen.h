/* Parts of paths. POSIX's basename is not the one in string.h. */

#ifndef _LIBGEN_H
#define _LIBGEN_H

#include <features.h>

__BEGIN_DECLS

char *dirname(char *);
char *__xpg_basename(char *);
#define basename __xpg_basename

__END_DECLS

#endif
