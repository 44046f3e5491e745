mpi2gpu_unit_test(HostTests
  SOURCES CensusTest.cpp CopyTest.cpp FaultTextTest.cpp InboxTest.cpp JobOptionsTest.cpp
          JsonTest.cpp LaunchPlanTest.cpp MemoryPlanTest.cpp PlacementTest.cpp RankRangesTest.cpp
          RollCallerTest.cpp
  LIBRARIES mpi2gpu-host)

mpi2gpu_unit_test(NetworkTests
  SOURCES CarrierTest.cpp CoresTest.cpp HostsTest.cpp
  LIBRARIES mpi2gpu-host mpi2gpu-hosts)
