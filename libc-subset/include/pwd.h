/* Users. */

#ifndef _PWD_H
#define _PWD_H

#include <bits/null.h>

typedef unsigned gid_t;
typedef unsigned uid_t;

struct passwd {
  char *pw_name;
  char *pw_passwd;
  uid_t pw_uid;
  gid_t pw_gid;
  char *pw_gecos;
  char *pw_dir;
  char *pw_shell;
};

__BEGIN_DECLS

struct passwd *getpwuid(uid_t);

__END_DECLS

#endif
