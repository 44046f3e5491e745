add_executable(rv1run Executable.cpp rv1run.cpp)
target_link_libraries(rv1run PRIVATE mpi2gpu-job-options CLI11::CLI11)
target_compile_definitions(rv1run PRIVATE MPI2GPU_VERSION="${PROJECT_VERSION}")
# It is copied to machines that have only a GPU driver.
target_link_options(rv1run PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(rv1run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MPI2GPU_BIN_DIR})
