if(NOT MPI_C_FOUND)
  return()
endif()

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

# pnbc_library(TARGET MPI-TARGET FOLDER)
# Builds FOLDER/libpnbc.so for one MPI, and TARGET-core, which has no MPI_ functions.
function(pnbc_library target mpi folder)
  add_library(${target}-core OBJECT
    Arena.cpp
    Blocks.cpp
    Calibration.cpp
    Call.cpp
    Collective.cpp
    Communicator.cpp
    Datatype.cpp
    Engine.cpp
    LinkExecutor.cpp
    Machine.cpp
    Mail.cpp
    Neighbourhood.cpp
    Partitioned.cpp
    Program.cpp
    ProgressThread.cpp
    Reduction.cpp
    Settings.cpp
    Survey.cpp
    links/Copy.cpp
    links/Link.cpp
    links/Messages.cpp
    links/RingInlet.cpp
    links/SharedOutlet.cpp
    links/WindowOutlet.cpp)
  target_link_libraries(${target}-core PUBLIC ${mpi} mpi2gpu-planner Threads::Threads ${CMAKE_DL_LIBS})
  target_compile_definitions(${target}-core PUBLIC OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_compile_options(${target}-core PUBLIC -fno-exceptions -ffp-contract=off)

  add_library(${target} SHARED
    library/CollectiveCalls.cpp
    library/CommunicatorCalls.cpp
    library/Completion.cpp
    library/Handles.cpp
    library/PartitionedCalls.cpp
    library/Startup.cpp)
  target_link_libraries(${target} PRIVATE ${target}-core)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME pnbc LIBRARY_OUTPUT_DIRECTORY ${folder})
  # Most of the time to compile a file goes on the standard library's headers.
  set_target_properties(${target} ${target}-core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

pnbc_library(pnbc MPI::MPI_C ${PROJECT_BINARY_DIR}/lib)
foreach(header pnbc.h pnbc/collectives.h)
  configure_file(include/${header} ${PROJECT_BINARY_DIR}/include/${header} COPYONLY)
endforeach()
add_subdirectory(component)

# Debian can have MPICH beside Open MPI.
find_path(MPICH_INCLUDE_DIR mpich/mpi.h)
find_library(MPICH_LIBRARY mpich)
if(MPICH_INCLUDE_DIR AND MPICH_LIBRARY AND NOT MPICH_LIBRARY IN_LIST MPI_C_LIBRARIES)
  add_library(pnbc-mpich-mpi INTERFACE)
  target_include_directories(pnbc-mpich-mpi SYSTEM INTERFACE ${MPICH_INCLUDE_DIR}/mpich)
  target_link_libraries(pnbc-mpich-mpi INTERFACE ${MPICH_LIBRARY})
  pnbc_library(pnbc-mpich pnbc-mpich-mpi ${PROJECT_BINARY_DIR}/lib/mpich)
  set_target_properties(pnbc-mpich pnbc-mpich-core PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
