mpi2gpu_rank_sources(platform
  SOURCES Arena.cpp BlockPool.cpp Heap.cpp Job.cpp Report.cpp
  CPU cpu/Target.cpp
  GPU gpu/HostPort.cpp gpu/Kernel.cpp)
