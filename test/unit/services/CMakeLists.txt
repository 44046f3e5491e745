# The tests stand in for the console.
mpi2gpu_unit_test(services-test
  SOURCES FilesTest.cpp RequestTest.cpp ServicesTest.cpp
  LIBRARIES mpi2gpu-services)
