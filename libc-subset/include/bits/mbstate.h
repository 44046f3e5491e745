/* The state of a conversion, for wchar.h and uchar.h. */

#ifndef _BITS_MBSTATE_H
#define _BITS_MBSTATE_H

typedef struct {
  unsigned __state[2];
} mbstate_t;

#endif
