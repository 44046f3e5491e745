foreach(tool mpi2gpu mpi2gpu++ mpi2gpu-fort mpi2gpu-rewrite)
  add_executable(${tool} ${tool}.cpp)
  target_include_directories(${tool} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(${tool} PRIVATE mpi2gpu-driver)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MPI2GPU_BIN_DIR})
endforeach()
# Build scripts choose their options by the name of the compiler that --showme prints.
add_custom_command(TARGET mpi2gpu-fort POST_BUILD
                   COMMAND ${CMAKE_COMMAND} -E create_symlink mpi2gpu-fort ${MPI2GPU_BIN_DIR}/mpi2gpu-flang)

configure_file(cmake/toolchain.cmake ${MPI2GPU_RESOURCE_DIR}/toolchain.cmake COPYONLY)
configure_file(gdb_ranks.py ${MPI2GPU_RESOURCE_DIR}/gdb_ranks.py COPYONLY)

add_executable(mpi2gpu-plan mpi2gpu-plan.cpp)
target_link_libraries(mpi2gpu-plan PRIVATE mpi2gpu-planner mpi2gpu-command-line)
target_compile_definitions(mpi2gpu-plan PRIVATE MPI2GPU_VERSION="${PROJECT_VERSION}")
set_target_properties(mpi2gpu-plan PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MPI2GPU_BIN_DIR})

configure_file(mpi2gpu-compare.in ${MPI2GPU_BIN_DIR}/mpi2gpu-compare @ONLY)
foreach(module __init__ command files lines options runs times workspace)
  configure_file(mpi2gpu_compare/${module}.py ${MPI2GPU_RESOURCE_DIR}/python/mpi2gpu_compare/${module}.py COPYONLY)
endforeach()
