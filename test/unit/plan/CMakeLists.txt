mpi2gpu_unit_test(PlannerTests
  SOURCES AlgorithmsTest.cpp Checker.cpp CheckerTest.cpp PlannerTest.cpp
  LIBRARIES mpi2gpu-planner)
