set(generator ${PROJECT_SOURCE_DIR}/tools/observed_calls.py)
set(stand_ins ${CMAKE_CURRENT_BINARY_DIR}/StandIns.cpp)
add_custom_command(OUTPUT ${stand_ins} COMMAND Python3::Interpreter ${generator} ${stand_ins}
  DEPENDS ${generator} ../include/mpi2gpu/mpi_functions.h)
add_custom_target(mpi2gpu-stand-ins DEPENDS ${stand_ins})

mpi2gpu_rank_sources(mpi SOURCES
  ${stand_ins}
  Allocation.cpp
  AttributeValues.cpp
  Attributes.cpp
  BufferedSends.cpp
  Call.cpp
  Clock.cpp
  Collective.cpp
  Communicator.cpp
  CommunicatorConstructors.cpp
  CommunicatorLabels.cpp
  Completion.cpp
  DataCollectives.cpp
  Datatype.cpp
  Environment.cpp
  ErrorCodes.cpp
  ErrorHandler.cpp
  FortranHandles.cpp
  GeneralizedRequests.cpp
  Group.cpp
  Handles.cpp
  Info.cpp
  Intercommunicators.cpp
  Leftovers.cpp
  ObservedCall.cpp
  Operator.cpp
  Partitioned.cpp
  Plans.cpp
  PointToPoint.cpp
  Probes.cpp
  Processes.cpp
  ReductionCollectives.cpp
  Request.cpp
  Status.cpp
  ToolInterface.cpp
  Whereabouts.cpp
  datatypes/Arrays.cpp
  datatypes/Constructors.cpp
  datatypes/Cursor.cpp
  datatypes/DerivedType.cpp
  datatypes/External32.cpp
  datatypes/FortranKinds.cpp
  datatypes/Labels.cpp
  datatypes/Pack.cpp
  datatypes/Signature.cpp
  datatypes/TypeBuilder.cpp
  topology/Cartesian.cpp
  topology/Dimensions.cpp
  topology/DistributedGraph.cpp
  topology/Graph.cpp
  topology/NeighbourCollectives.cpp
  topology/Topology.cpp)
add_dependencies(mpi2gpu-mpi-cpu mpi2gpu-stand-ins)
add_dependencies(mpi2gpu-mpi-gpu mpi2gpu-stand-ins)

add_subdirectory(io)
add_subdirectory(rma)
if(MPI2GPU_FORTRAN)
  add_subdirectory(fortran)
endif()

set_source_files_properties(Environment.cpp PROPERTIES
                            COMPILE_DEFINITIONS MPI2GPU_VERSION="${PROJECT_VERSION}")

# Every link compiles what its program reaches, so what is rarely called is kept small.
set_source_files_properties(
  BufferedSends.cpp CommunicatorConstructors.cpp ErrorCodes.cpp ErrorHandler.cpp Group.cpp
  Intercommunicators.cpp Leftovers.cpp ObservedCall.cpp Whereabouts.cpp PROPERTIES COMPILE_OPTIONS -Oz)
