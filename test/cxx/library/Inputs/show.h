// What the tests of the library print with.

#include <cstdio>
#include <exception>
#include <iostream>
#include <sstream>

#define SHOW(...)                                                              \
  do {                                                                         \
    std::ostringstream out;                                                    \
    out << __VA_ARGS__;                                                        \
    std::printf("%s\n", out.str().c_str());                                    \
  } while (0)

#define THROWN(...)                                                            \
  do {                                                                         \
    try {                                                                      \
      (void)(__VA_ARGS__);                                                     \
      std::printf("nothing thrown\n");                                         \
    } catch (const std::exception &error) {                                    \
      std::printf("%s\n", error.what());                                       \
    }                                                                          \
  } while (0)

// A long sequence, in one number.
struct Digest {
  unsigned long value;
  Digest() : value(0) {}
  void add(unsigned long next) { value = (value ^ next) * 1099511628211UL + 1; }
};
