set(include ${MPI2GPU_RESOURCE_DIR}/include)
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(generator ${PROJECT_SOURCE_DIR}/tools/fortran_bindings.py)
set(headers ${PROJECT_SOURCE_DIR}/runtime/include/mpi2gpu)

add_custom_command(OUTPUT ${include}/mpif.h ${include}/mpi.mod ${here}/mpi.f90 ${here}/Bindings.cpp
  COMMAND Python3::Interpreter ${generator} ${include} ${here}
  COMMAND ${FLANG} -fsyntax-only -w -I${include} -J${include} ${here}/mpi.f90
  COMMAND ${CMAKE_COMMAND} -E touch ${include}/mpi.mod
  DEPENDS ${generator} ${headers}/mpi_constants.h ${headers}/mpi_functions.h)
add_custom_target(mpi2gpu-fortran-headers ALL DEPENDS ${include}/mpif.h)

mpi2gpu_rank_sources(bindings FORTRAN SOURCES Arguments.cpp Callbacks.cpp Irregular.cpp ${here}/Bindings.cpp)
add_dependencies(mpi2gpu-bindings-cpu mpi2gpu-fortran-headers)
add_dependencies(mpi2gpu-bindings-gpu mpi2gpu-fortran-headers)
