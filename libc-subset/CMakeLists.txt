file(GLOB_RECURSE headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/include CONFIGURE_DEPENDS include/*.h)
mpi2gpu_ship_headers(mpi2gpu-libc-headers libc ${headers})

mpi2gpu_rank_sources(builtins BUILTINS SOURCES builtins/Memory.cpp)
