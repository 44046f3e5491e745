mpi2gpu_rank_sources(platform
  SOURCES Arena.cpp BlockPool.cpp Heap.cpp Job.cpp Observation.cpp Report.cpp
  CPU cpu/Errand.cpp cpu/Target.cpp
  GPU gpu/Copier.cpp gpu/Copies.cpp gpu/HostPort.cpp gpu/Kernel.cpp gpu/RollCall.cpp)
