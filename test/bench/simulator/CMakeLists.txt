add_executable(simulator-bench SimulatorBench.cpp)
target_include_directories(simulator-bench PRIVATE ${PROJECT_SOURCE_DIR}/lib
                                                   ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(simulator-bench PRIVATE mpi2gpu-sim-objects)
