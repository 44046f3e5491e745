add_library(mpi2gpu-hosts OBJECT Hosts.cpp)
target_include_directories(mpi2gpu-hosts PUBLIC . ${PROJECT_SOURCE_DIR}/runtime)

add_executable(rv1run Executable.cpp Mpirun.cpp OutputRelay.cpp PackedWords.cpp Probe.cpp Process.cpp
  Supervisor.cpp rv1run.cpp)
target_link_libraries(rv1run PRIVATE mpi2gpu-hosts mpi2gpu-job-options mpi2gpu-command-line)
target_compile_definitions(rv1run PRIVATE MPI2GPU_VERSION="${PROJECT_VERSION}"
  MPI2GPU_MPIRUN="$<$<BOOL:${MPI2GPU_TRANSPORT}>:${MPIEXEC_EXECUTABLE}>")
# It is copied to machines that have only a GPU driver.
target_link_options(rv1run PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(rv1run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${MPI2GPU_BIN_DIR})
