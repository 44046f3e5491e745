mpi2gpu_unit_test(
  simulator-tests
  SOURCES ControlTest.cpp Gpu.cpp WaitTest.cpp
  LIBRARIES mpi2gpu-sim-objects)
