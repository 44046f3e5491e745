add_subdirectory(planner)

mpi2gpu_rank_sources(plan SOURCES
  Binomial.cpp
  Direct.cpp
  Execution.cpp
  Pairwise.cpp
  RecursiveDoubling.cpp)

set_source_files_properties(Binomial.cpp Direct.cpp Pairwise.cpp RecursiveDoubling.cpp
                            PROPERTIES COMPILE_OPTIONS -Oz)
