# The host's time dwarfs the rank's here, so this is built for size.
set(sources Access.cpp File.cpp HostFile.cpp Positions.cpp Properties.cpp View.cpp)
mpi2gpu_rank_sources(mpi-io SOURCES ${sources})
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Oz)
