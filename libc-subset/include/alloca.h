/* Memory on the caller's stack. */

#ifndef _ALLOCA_H
#define _ALLOCA_H

#include <bits/null.h>

#undef alloca
#define alloca(size) __builtin_alloca(size)

#endif
