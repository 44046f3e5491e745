/* Included once for each type. */
static TYPE *NAME(first)(void *p) { return p; }
#undef TYPE
#undef NAME
