add_library(mpi2gpu-services OBJECT
  BrokenPipes.cpp Calendar.cpp Descriptors.cpp FilePool.cpp LibcServices.cpp Paths.cpp Patterns.cpp
  Pieces.cpp Printer.cpp)
target_include_directories(mpi2gpu-services PUBLIC ${PROJECT_SOURCE_DIR}/runtime)
set_target_properties(mpi2gpu-services PROPERTIES POSITION_INDEPENDENT_CODE ON)
