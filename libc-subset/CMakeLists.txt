mpi2gpu_rank_sources(builtins BUILTINS SOURCES builtins/Memory.cpp)
