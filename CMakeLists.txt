cmake_minimum_required(VERSION 3.25)

# The rank-side libraries are LLVM bitcode, so the compiler must be the Clang that we link with.
if(NOT CMAKE_CXX_COMPILER)
  find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++ REQUIRED)
endif()
project(mpi2gpu VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/tools/cmake)
include(BuildSettings)
include(Dependencies)
include(RankLibrary)

add_subdirectory(runtime)
add_subdirectory(libc-subset)
add_subdirectory(lib)
add_subdirectory(launcher)
add_subdirectory(tools)
mpi2gpu_link_rank_libraries()

include(Manuals)
include(Install)
include(Packages)

option(MPI2GPU_TESTS "Build the tests" ON)
if(MPI2GPU_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
