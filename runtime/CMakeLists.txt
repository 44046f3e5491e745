add_subdirectory(platform)
add_subdirectory(core)
add_subdirectory(plan)
add_subdirectory(mpi)
add_subdirectory(gaspi)
add_subdirectory(shmem)
add_subdirectory(acp)
add_subdirectory(host)
add_subdirectory(pnbc)

mpi2gpu_ship_headers(mpi2gpu-mpi-headers include mpi.h mpi2gpu/mpi_constants.h
                     mpi2gpu/mpi_functions.h)
mpi2gpu_ship_headers(mpi2gpu-gaspi-headers include GASPI.h GASPI_Ext.h GASPI_types.h)
mpi2gpu_ship_headers(mpi2gpu-shmem-headers include shmem.h shmemx.h pshmem.h mpp/shmem.h
                     mpi2gpu/shmem_functions.h mpi2gpu/shmem_generic.h mpi2gpu/shmem_types.h)
mpi2gpu_ship_headers(mpi2gpu-acp-headers include acp.h mpi2gpu/acp_containers.h)

# The profiling interface is the list of functions once more, under other names.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/mpi2gpu/mpi_functions.h)
file(READ include/mpi2gpu/mpi_functions.h functions)
string(REGEX REPLACE "^[^#]+" "/* Generated from mpi_functions.h. */\n\n" functions "${functions}")
string(REGEX REPLACE "(MPI_[A-Za-z0-9_]+\\(|MPI_FUNCTIONS_H)" "P\\1" functions "${functions}")
file(CONFIGURE OUTPUT ${MPI2GPU_RESOURCE_DIR}/include/mpi2gpu/pmpi_functions.h
     CONTENT "${functions}" @ONLY)
