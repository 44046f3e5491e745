// writes FILE: as writes.c, with streams.
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>

int main(int, char **Arguments) {
  std::ofstream File(Arguments[1]);
  File << "buffered";
  File.close();
  if (File.fail())
    perror("close");
  if (!(std::cout << "line" << std::endl))
    perror("cout");
}
