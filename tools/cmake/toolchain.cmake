# Builds a CMake project with mpi2gpu:
#
#   cmake -B build --toolchain PREFIX/lib/mpi2gpu/toolchain.cmake

get_filename_component(mpi2gpu_toolchain "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(mpi2gpu_bin "${mpi2gpu_toolchain}/../../../bin" ABSOLUTE)
set(CMAKE_C_COMPILER "${mpi2gpu_bin}/mpi2gpu")
set(CMAKE_CXX_COMPILER "${mpi2gpu_bin}/mpi2gpu++")
set(MPI_C_COMPILER "${mpi2gpu_bin}/mpi2gpu" CACHE FILEPATH "MPI compiler for C")
set(MPI_CXX_COMPILER "${mpi2gpu_bin}/mpi2gpu++" CACHE FILEPATH "MPI compiler for C++")
set(MPIEXEC_EXECUTABLE "${mpi2gpu_bin}/rv1run" CACHE FILEPATH "Runs MPI programs")
