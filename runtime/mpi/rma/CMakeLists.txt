mpi2gpu_rank_sources(mpi-rma SOURCES
  Accumulations.cpp
  ActiveTarget.cpp
  Copies.cpp
  Epochs.cpp
  PassiveTarget.cpp
  Properties.cpp
  Target.cpp
  Window.cpp)

set_source_files_properties(Properties.cpp Window.cpp PROPERTIES COMPILE_OPTIONS -Oz)
