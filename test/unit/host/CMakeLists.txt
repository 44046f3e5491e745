mpi2gpu_unit_test(HostTests
  SOURCES JobOptionsTest.cpp MemoryPlanTest.cpp PlacementTest.cpp
  LIBRARIES mpi2gpu-host)
