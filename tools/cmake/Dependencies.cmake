# What we build on. The CUDA toolkit is optional, and is looked for when the tools run.

file(REAL_PATH ${CMAKE_CXX_COMPILER} compiler)
cmake_path(GET compiler PARENT_PATH compiler_dir)
cmake_path(GET compiler_dir PARENT_PATH llvm_prefix)
find_package(LLVM 22.1 REQUIRED CONFIG HINTS ${llvm_prefix})
find_library(CLANG_CPP NAMES clang-cpp libclang-cpp.so.22.1 HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_program(LLVM_LINK llvm-link HINTS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH REQUIRED)
find_path(LIBCXX_HEADERS __config PATHS ${llvm_prefix}/include/c++/v1 NO_DEFAULT_PATH REQUIRED)

add_library(mpi2gpu-llvm INTERFACE)
target_include_directories(mpi2gpu-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(mpi2gpu-llvm INTERFACE -fno-exceptions)
target_link_libraries(mpi2gpu-llvm INTERFACE ${CLANG_CPP} LLVM)

# Static, so that users' executables need nothing installed where they run. conda-forge has no such build.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 QUIET CONFIG COMPONENTS context)
if(NOT TARGET Boost::context)
  set(Boost_USE_STATIC_LIBS OFF)
  find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS context)
  message(STATUS "Boost.Context is only here as a shared library, so programs will need it where they run")
endif()
find_package(CLI11 REQUIRED CONFIG)
find_package(Threads REQUIRED)

# Jobs of several processes need an MPI and hwloc. MPI_HOME chooses a site's own MPI.
find_package(MPI 3.0 COMPONENTS C)
find_path(HWLOC_INCLUDE_DIR hwloc.h)
find_library(HWLOC_LIBRARY hwloc)
if(MPI_C_FOUND AND HWLOC_INCLUDE_DIR AND HWLOC_LIBRARY)
  set(MPI2GPU_TRANSPORT ON)
else()
  message(WARNING "Open MPI or hwloc is missing, so jobs will be limited to one host.")
endif()

# Python writes what repeats for each MPI function.
find_package(Python3 3.10 REQUIRED)

# Fortran needs Flang with its run-time library.
find_program(FLANG flang PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)
file(GLOB flang_folders ${LLVM_LIBRARY_DIR}/clang/22/lib/*)
find_library(FLANG_RUNTIME libflang_rt.runtime.a PATHS ${flang_folders} ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
if(FLANG AND FLANG_RUNTIME)
  set(MPI2GPU_FORTRAN ON)
else()
  message(WARNING "Flang 22 is missing, so mpi2gpu-fort will not compile Fortran.")
endif()
