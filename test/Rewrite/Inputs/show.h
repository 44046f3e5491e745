/* Prints a value with the expression that gave it. */
#ifndef SHOW_H
#define SHOW_H
#include <stdio.h>
#define SHOW(...) printf("%s = %ld\n", #__VA_ARGS__, (long)(__VA_ARGS__))
#define SHOW_REAL(...) printf("%s = %.10g\n", #__VA_ARGS__, (double)(__VA_ARGS__))
#define SHOW_TEXT(...) printf("%s = %s\n", #__VA_ARGS__, __VA_ARGS__)
#endif
