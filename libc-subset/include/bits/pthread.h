/* The types of pthread.h, which sys/types.h gives too. */

#ifndef _BITS_PTHREAD_H
#define _BITS_PTHREAD_H

typedef unsigned long pthread_t;
typedef unsigned pthread_key_t;
typedef int pthread_once_t;

typedef struct {
  int __detached;
  unsigned long __stack_size;
} pthread_attr_t;

typedef struct {
  int __type;
} pthread_mutexattr_t;

typedef struct {
  int __type;
  int __depth;
} pthread_mutex_t;

typedef struct {
  int __reserved;
} pthread_condattr_t;

typedef struct {
  int __reserved;
} pthread_cond_t;

typedef struct {
  int __reserved;
} pthread_barrierattr_t;

typedef struct {
  unsigned __count;
} pthread_barrier_t;

#endif
