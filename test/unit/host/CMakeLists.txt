mpi2gpu_unit_test(HostTests
  SOURCES FaultTextTest.cpp JobOptionsTest.cpp MemoryPlanTest.cpp PlacementTest.cpp
  LIBRARIES mpi2gpu-host)
