/* Hash tables, search trees, arrays and lists. */

#ifndef _SEARCH_H
#define _SEARCH_H

#include <bits/null.h>

typedef enum { FIND, ENTER } ACTION;
typedef enum { preorder, postorder, endorder, leaf } VISIT;
typedef int (*__compar_fn_t)(const void *, const void *);

typedef struct entry {
  char *key;
  void *data;
} ENTRY;

#ifdef __USE_GNU
typedef __compar_fn_t comparison_fn_t;

struct hsearch_data {
  ENTRY *table;
  unsigned size;
  unsigned filled;
};

struct qelem {
  struct qelem *q_forw;
  struct qelem *q_back;
  char q_data[1];
};
#endif

__BEGIN_DECLS

int hcreate(size_t);
ENTRY *hsearch(ENTRY, ACTION);
void hdestroy(void);

void *tsearch(const void *, void **, __compar_fn_t);
void *tfind(const void *, void *const *, __compar_fn_t);
void *tdelete(const void *, void **, __compar_fn_t);
void twalk(const void *, void (*)(const void *, VISIT, int));

void *lfind(const void *, const void *, size_t *, size_t, __compar_fn_t);
void *lsearch(const void *, void *, size_t *, size_t, __compar_fn_t);

#if defined __USE_MISC || defined __USE_XOPEN_EXTENDED
void insque(void *, void *);
void remque(void *);
#endif

#ifdef __USE_GNU
int hcreate_r(size_t, struct hsearch_data *);
int hsearch_r(ENTRY, ACTION, ENTRY **, struct hsearch_data *);
void hdestroy_r(struct hsearch_data *);
void twalk_r(const void *, void (*)(const void *, VISIT, void *), void *);
void tdestroy(void *, void (*)(void *));
#endif

__END_DECLS

#endif
