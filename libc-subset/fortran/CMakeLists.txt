# What Flang's code calls. The host carries out I/O statements: see runtime/host/fortran.

mpi2gpu_rank_sources(fortran FORTRAN SOURCES
  Allocation.cpp Arrays.cpp Assignment.cpp Characters.cpp Clocks.cpp DerivedType.cpp Descriptor.cpp
  Forall.cpp Inquiries.cpp Items.cpp Line.cpp Numbers.cpp OpenMp.cpp Program.cpp Random.cpp Reductions.cpp
  Searches.cpp Statement.cpp System.cpp)

foreach(target mpi2gpu-fortran-cpu mpi2gpu-fortran-gpu)
  target_include_directories(${target} PRIVATE ..)
  # Every link compiles what its program reaches.
  target_compile_options(${target} PRIVATE -Os -fbuiltin)
endforeach()

# Flang finds this only when it compiles OpenMP's directives. Its folder cannot go on the include path, where
# the intrinsic modules would be taken for the program's own.
if(EXISTS ${LLVM_INCLUDE_DIR}/flang/omp_lib.h)
  configure_file(${LLVM_INCLUDE_DIR}/flang/omp_lib.h ${MPI2GPU_RESOURCE_DIR}/include COPYONLY)
endif()
