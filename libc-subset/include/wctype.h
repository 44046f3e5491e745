/* Classes of wide characters, in the C locale. */

#ifndef _WCTYPE_H
#define _WCTYPE_H

#include <features.h>

typedef unsigned wint_t;
typedef unsigned long wctype_t;
typedef const int *wctrans_t;

#define WEOF 0xffffffffu

__BEGIN_DECLS

int iswalnum(wint_t);
int iswalpha(wint_t);
int iswblank(wint_t);
int iswcntrl(wint_t);
int iswdigit(wint_t);
int iswgraph(wint_t);
int iswlower(wint_t);
int iswprint(wint_t);
int iswpunct(wint_t);
int iswspace(wint_t);
int iswupper(wint_t);
int iswxdigit(wint_t);
wint_t towlower(wint_t);
wint_t towupper(wint_t);

wctype_t wctype(const char *);
int iswctype(wint_t, wctype_t);
wctrans_t wctrans(const char *);
wint_t towctrans(wint_t, wctrans_t);

__END_DECLS

#endif
