add_library(mpi2gpu-link STATIC
  Backend.cpp
  CallSignatures.cpp
  ComputedGoto.cpp
  Constructors.cpp
  Descriptor.cpp
  Escape.cpp
  GpuAtomics.cpp
  GpuMath.cpp
  GpuMemory.cpp
  IndirectCalls.cpp
  Libraries.cpp
  Linker.cpp
  Object.cpp
  Prepare.cpp
  RankGlobals.cpp
  RankStack.cpp
  StackGraph.cpp
  SymbolResolver.cpp)
target_link_libraries(mpi2gpu-link PUBLIC mpi2gpu-llvm)
