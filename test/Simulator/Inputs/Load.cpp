// Loads the PTX on standard input, and says what the simulator makes of it.

#include "Simulator/Driver.h"

#include <iostream>
#include <string>

using namespace mpi2gpu::cuda;

int main() {
  std::string Ptx;
  std::getline(std::cin, Ptx, '\0');
  Context Primary = nullptr;
  Module Loaded = nullptr;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&Primary, 0);
  cuCtxSetCurrent(Primary);
  Result Status = cuModuleLoadDataEx(&Loaded, Ptx.c_str(), 0, nullptr, nullptr);
  const char *Explanation = nullptr;
  cuGetErrorString(Status, &Explanation);
  std::cout << Explanation << '\n';
  return Status != Result::Success;
}
