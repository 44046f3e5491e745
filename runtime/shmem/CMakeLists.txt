mpi2gpu_rank_sources(shmem PGAS SOURCES
  Access.cpp
  Collectives.cpp
  Functions.cpp
  Locks.cpp
  Setup.cpp
  SymmetricMemory.cpp)
