# Open MPI's interface for components is private to a series, and needs its internal headers.
find_path(OPEN_MPI_INTERNALS ompi/mca/coll/coll.h HINTS ${MPI_C_INCLUDE_DIRS}
          PATH_SUFFIXES openmpi NO_DEFAULT_PATH)
file(STRINGS ${MPI_C_HEADER_DIR}/mpi.h series REGEX "define OMPI_M(AJOR_VERSION 4|INOR_VERSION 1)$")
list(LENGTH series matches)
if(NOT OPEN_MPI_INTERNALS OR NOT matches EQUAL 2)
  message(STATUS "The MPI is not Open MPI 4.1 with its internal headers: no coll component")
  return()
endif()

# Debian leaves this header out, and others want one macro of it.
set(missing ${CMAKE_CURRENT_BINARY_DIR}/missing)
file(CONFIGURE OUTPUT ${missing}/ompi/mpi/fortran/base/fint_2_int.h
     CONTENT "#define OMPI_INT_2_FINT(value) (value)\n")

add_library(mca_coll_pnbc MODULE Bridge.cpp Component.c Habits.cpp Module.c Request.c)
target_include_directories(mca_coll_pnbc SYSTEM PRIVATE ${OPEN_MPI_INTERNALS} ${missing})
# Attributes of communicators call into it after Open MPI has closed it.
target_link_options(mca_coll_pnbc PRIVATE LINKER:-z,nodelete)
target_link_libraries(mca_coll_pnbc PRIVATE pnbc-core)
set_target_properties(mca_coll_pnbc PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/openmpi)
