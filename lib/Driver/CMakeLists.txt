add_library(mpi2gpu-driver STATIC
  Clang.cpp
  Commands.cpp
  Compile.cpp
  Driver.cpp
  Files.cpp
  Flang.cpp
  FortranOptions.cpp
  Installation.cpp
  LinkerOptions.cpp
  LinkInputs.cpp
  LinkStep.cpp
  Options.cpp
  PortProject.cpp)
target_link_libraries(mpi2gpu-driver PUBLIC mpi2gpu-link mpi2gpu-rewrite-lib)
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
  MPI2GPU_VERSION="${PROJECT_VERSION}" MPI2GPU_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")
