mpi2gpu_rank_sources(mpi SOURCES
  BufferedSends.cpp
  Call.cpp
  Collective.cpp
  Communicator.cpp
  CommunicatorConstructors.cpp
  Completion.cpp
  DataCollectives.cpp
  Datatype.cpp
  Environment.cpp
  ErrorCodes.cpp
  ErrorHandler.cpp
  GeneralizedRequests.cpp
  Group.cpp
  Handles.cpp
  Intercommunicators.cpp
  Operator.cpp
  PointToPoint.cpp
  Probes.cpp
  Processes.cpp
  ReductionCollectives.cpp
  Request.cpp)

set_source_files_properties(Environment.cpp PROPERTIES
                            COMPILE_DEFINITIONS MPI2GPU_VERSION="${PROJECT_VERSION}")
