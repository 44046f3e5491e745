foreach(tool mpi2gpu mpi2gpu++ mpi2gpu-rewrite)
  add_executable(${tool} ${tool}.cpp)
  target_include_directories(${tool} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(${tool} PRIVATE mpi2gpu-driver)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MPI2GPU_BIN_DIR})
endforeach()

configure_file(cmake/toolchain.cmake ${MPI2GPU_RESOURCE_DIR}/toolchain.cmake COPYONLY)
