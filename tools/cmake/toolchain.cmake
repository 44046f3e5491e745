# Builds a CMake project with mpi2gpu:
#
#   cmake -B build --toolchain PREFIX/lib/mpi2gpu/toolchain.cmake

get_filename_component(mpi2gpu_toolchain "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(mpi2gpu_bin "${mpi2gpu_toolchain}/../../../bin" ABSOLUTE)
set(CMAKE_C_COMPILER "${mpi2gpu_bin}/mpi2gpu")
set(CMAKE_CXX_COMPILER "${mpi2gpu_bin}/mpi2gpu++")
set(MPI_C_COMPILER "${mpi2gpu_bin}/mpi2gpu" CACHE FILEPATH "MPI compiler for C")
set(MPI_CXX_COMPILER "${mpi2gpu_bin}/mpi2gpu++" CACHE FILEPATH "MPI compiler for C++")
if(EXISTS "${mpi2gpu_bin}/../lib/mpi2gpu/fortran-host.o" AND NOT DEFINED CMAKE_Fortran_COMPILER)
  set(CMAKE_Fortran_COMPILER "${mpi2gpu_bin}/mpi2gpu-fort")
  set(MPI_Fortran_COMPILER "${mpi2gpu_bin}/mpi2gpu-fort" CACHE FILEPATH "MPI compiler for Fortran")
endif()
set(MPIEXEC_EXECUTABLE "${mpi2gpu_bin}/rv1run" CACHE FILEPATH "Runs MPI programs")
