mpi2gpu_unit_test(
  simulator-tests
  SOURCES ControlTest.cpp DriverTest.cpp Gpu.cpp InstructionTest.cpp MemoryTest.cpp PeerTest.cpp
          RaceTest.cpp TeamTest.cpp WaitTest.cpp
  LIBRARIES mpi2gpu-sim-objects)
