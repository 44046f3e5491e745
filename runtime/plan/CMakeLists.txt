mpi2gpu_rank_sources(plan SOURCES
  Binomial.cpp
  Direct.cpp
  Execution.cpp
  Pairwise.cpp
  RecursiveDoubling.cpp)
