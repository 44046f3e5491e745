set(sources
  Aggregated.cpp
  Binomial.cpp
  Bruck.cpp
  Direct.cpp
  Doubling.cpp
  Hierarchical.cpp
  Knomial.cpp
  Model.cpp
  Operations.cpp
  Pairwise.cpp
  Planner.cpp
  Rabenseifner.cpp
  Ring.cpp
  Schedule.cpp
  Sliced.cpp
  Tree.cpp)

# Every link compiles the algorithms of the operations that its program calls.
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Oz)

mpi2gpu_rank_sources(planner SOURCES ${sources})

add_library(mpi2gpu-planner STATIC ${sources})
target_include_directories(mpi2gpu-planner PUBLIC ${PROJECT_SOURCE_DIR}/runtime)
target_compile_options(mpi2gpu-planner PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off)
set_target_properties(mpi2gpu-planner PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden)
