#include "Start.h"

using namespace mpi2gpu::driver;

int main(int Count, const char **Words) {
  return start(runFortranCompiler, Count, Words);
}
