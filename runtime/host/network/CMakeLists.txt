add_library(mpi2gpu-network OBJECT
  Batches.cpp
  BulkCopies.cpp
  Carrier.cpp
  Cores.cpp
  Lifeline.cpp
  MemoryMap.cpp
  Network.cpp
  Notes.cpp
  Pacer.cpp
  Roster.cpp)

if(MPI2GPU_TRANSPORT)
  add_library(mpi2gpu-transport SHARED MpiWire.cpp)
  target_include_directories(mpi2gpu-transport SYSTEM PRIVATE ${HWLOC_INCLUDE_DIR})
  target_compile_definitions(mpi2gpu-transport PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
  target_link_libraries(mpi2gpu-transport PRIVATE MPI::MPI_C ${HWLOC_LIBRARY})
  set_target_properties(mpi2gpu-transport PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${MPI2GPU_RESOURCE_DIR})
endif()
