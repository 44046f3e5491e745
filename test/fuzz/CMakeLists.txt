# Every build knows the fuzzers, for the linters, but only one with MPI2GPU_SANITIZE makes them.
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
include_directories(${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/runtime)

add_library(mpi2gpu-fuzzer OBJECT Fuzzer.cpp)
add_library(mpi2gpu-sandbox OBJECT Sandbox.cpp)

# mpi2gpu_fuzzer(NAME FILE LIBRARY...) makes fuzz-NAME, and a test that replays Inputs/NAME.
function(mpi2gpu_fuzzer name file)
  add_executable(fuzz-${name} ${file})
  target_link_libraries(fuzz-${name} PRIVATE mpi2gpu-fuzzer ${ARGN})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  if(MPI2GPU_SANITIZE)
    add_test(NAME fuzz-${name} COMMAND fuzz-${name} -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/${name})
  endif()
endfunction()

mpi2gpu_fuzzer(ptx Ptx.cpp mpi2gpu-sim-objects)
mpi2gpu_fuzzer(hosts Hosts.cpp mpi2gpu-hosts)
mpi2gpu_fuzzer(options Options.cpp mpi2gpu-job-options)
mpi2gpu_fuzzer(formats Formats.cpp mpi2gpu-host)
mpi2gpu_fuzzer(libc-calls LibcCalls.cpp mpi2gpu-sandbox mpi2gpu-host)
mpi2gpu_fuzzer(port Port.cpp mpi2gpu-host)
mpi2gpu_fuzzer(reports Reports.cpp mpi2gpu-host)
mpi2gpu_fuzzer(transport Transport.cpp mpi2gpu-host)

# The rest of lib/Link would take longer to build than all else here.
mpi2gpu_fuzzer(units Units.cpp mpi2gpu-llvm)
if(MPI2GPU_SANITIZE)
  target_sources(fuzz-units PRIVATE ${PROJECT_SOURCE_DIR}/lib/Link/Units.cpp)
endif()

if(MPI2GPU_FORTRAN)
  mpi2gpu_fuzzer(fortran-calls FortranCalls.cpp mpi2gpu-sandbox
                 ${MPI2GPU_RESOURCE_DIR}/fortran-host.o mpi2gpu-host)
  add_dependencies(fuzz-fortran-calls mpi2gpu-fortran-host)
endif()
