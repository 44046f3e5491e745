add_library(mpi2gpu-command-line INTERFACE)
target_include_directories(mpi2gpu-command-line INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(mpi2gpu-command-line INTERFACE CLI11::CLI11)
