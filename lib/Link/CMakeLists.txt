add_library(mpi2gpu-link STATIC
  Backend.cpp
  CallSignatures.cpp
  CallTargets.cpp
  Cells.cpp
  ComputedGoto.cpp
  Constructors.cpp
  CudaMode.cpp
  Descriptor.cpp
  Escape.cpp
  GpuAtomics.cpp
  GpuMath.cpp
  GpuMemory.cpp
  IndirectCalls.cpp
  Libraries.cpp
  Linker.cpp
  Object.cpp
  PortedSymbols.cpp
  Prepare.cpp
  RankGlobals.cpp
  RankStack.cpp
  StackGraph.cpp
  StackMarkers.cpp
  SymbolResolver.cpp
  UnwindPaths.cpp
  Unwinding.cpp
  Variables.cpp)
target_link_libraries(mpi2gpu-link PUBLIC mpi2gpu-llvm)
