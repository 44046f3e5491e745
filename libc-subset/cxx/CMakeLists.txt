# The C++ library of ranks: libc++'s headers, and our own code for all that they leave out of line.

file(MAKE_DIRECTORY ${MPI2GPU_RESOURCE_DIR})
file(CREATE_LINK ${LIBCXX_HEADERS} ${MPI2GPU_RESOURCE_DIR}/libc++ SYMBOLIC)
include(Amend.cmake)
include(Amendments.cmake)
write_amended_headers(${MPI2GPU_RESOURCE_DIR}/cxx)

file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include CONFIGURE_DEPENDS include/*.h)
mpi2gpu_ship_headers(mpi2gpu-cxx-headers cxx __config_site ${headers})
