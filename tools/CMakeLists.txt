foreach(tool mpi2gpu mpi2gpu++ mpi2gpu-rewrite)
  add_executable(${tool} ${tool}.cpp)
  target_include_directories(${tool} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(${tool} PRIVATE mpi2gpu-driver)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MPI2GPU_BIN_DIR})
endforeach()

configure_file(cmake/toolchain.cmake ${MPI2GPU_RESOURCE_DIR}/toolchain.cmake COPYONLY)

add_executable(mpi2gpu-plan mpi2gpu-plan.cpp)
target_link_libraries(mpi2gpu-plan PRIVATE mpi2gpu-planner CLI11::CLI11)
set_target_properties(mpi2gpu-plan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MPI2GPU_BIN_DIR})
