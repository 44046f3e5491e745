/* NULL and size_t, which most headers give. */

#ifndef _BITS_NULL_H
#define _BITS_NULL_H

#include <features.h>

#define __need_NULL
#define __need_size_t
#include <stddef.h>

#endif
