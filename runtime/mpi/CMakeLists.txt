mpi2gpu_rank_sources(mpi SOURCES
  Allocation.cpp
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
  Intercommunicators.cpp Leftovers.cpp Whereabouts.cpp PROPERTIES COMPILE_OPTIONS -Oz)
