mpi2gpu_rank_sources(platform
  SOURCES Job.cpp Report.cpp
  CPU cpu/Target.cpp
  GPU gpu/HostPort.cpp gpu/Kernel.cpp)
