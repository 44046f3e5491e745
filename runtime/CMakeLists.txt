add_subdirectory(platform)
add_subdirectory(core)
add_subdirectory(mpi)
add_subdirectory(host)
